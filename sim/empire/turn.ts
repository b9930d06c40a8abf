import type { Seat } from '../core/rules.ts';
import { runEconomy } from './cities/economy.ts';
import { isEmperor, reign } from './endgame/empire-tier.ts';
import { closeEvents, rollEvent } from './endgame/events.ts';
import { checkPeacefulVictory } from './endgame/victory.ts';
import { trackLastStand } from './military/last-stand.ts';
import { restUnits } from './military/units.ts';
import type { World } from './world.ts';

/** What happens before a living faction gives its commands. */
export function beginTurn(world: World, seat: Seat): void {
  trackLastStand(world, seat);
  if (seat === world.seats) return;
  if (isEmperor(world, seat)) reign(world, seat);
  rollEvent(world, seat);
}

/** What happens after a faction has given its commands. */
export function endTurn(world: World, seat: Seat): void {
  restUnits(world, seat);
  runEconomy(world, seat);
  if (seat === world.seats) return;
  closeEvents(world, seat);
  checkPeacefulVictory(world, seat);
}

export function nextRound(world: World): void {
  world.match.turn[0]++;
}
