import { type Fixed, ONE, toFixed } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import type { World } from '../world.ts';

/** Scales a defender's strength and walls once it is down to its last city. The hostile kingdom has none. */
export function lastStandMultiplier(world: World, seat: Seat): Fixed {
  const { players } = world;
  const rule = world.rules.data.ai_modifiers;
  const cornered = players.cities[seat] === 1 && world.turn - players.aliveSince[seat] >= rule.last_stand_min_turns;
  if (!cornered || seat === world.seats) return ONE;
  const earned = ONE + toFixed(rule.last_stand_defense_per_loss) * players.citiesLost[seat];
  return Math.min(toFixed(rule.last_stand_defense_cap), earned);
}

/** Counts a turn that a seat begins with the multiplier in force. */
export function trackLastStand(world: World, seat: Seat): void {
  const { inLastStand, lastStandTurns } = world.players;
  const standing = lastStandMultiplier(world, seat) > ONE ? 1 : 0;
  if (standing > inLastStand[seat]) {
    world.chronicle?.event('last_stand_began', seat, undefined, world.cities.tile[world.cityOf(seat, 0)]);
  }
  inLastStand[seat] = standing;
  lastStandTurns[seat] += standing;
}
