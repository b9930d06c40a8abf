import { type Fixed, scale } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { isWithin } from '../geometry.ts';
import { DOWNED, NOBODY, OUT, UP } from '../layout.ts';
import type { World } from '../world.ts';

export function isVulnerable({ players, tick }: World, seat: Seat): boolean {
  return players.state[seat] === UP && tick >= players.safeUntil[seat];
}

/** Nobody is hurt in sparring, so that each player faces the whole drill. */
export function hurtPlayer(world: World, seat: Seat, damage: Fixed, cause: string): void {
  const { players, rules } = world;
  if (rules.isSparring) return;
  players.health[seat] = Math.max(0, players.health[seat] - damage);
  if (players.health[seat] > 0) return;
  players.state[seat] = DOWNED;
  players.stateUntil[seat] = world.tick + rules.downed.bleed_out;
  players.revival[seat] = 0;
  players.dashLeft[seat] = 0;
  players.counts.downs[seat]++;
  world.report('downed', cause, players.x[seat], players.y[seat], seat);
}

export function hitPlayer(world: World, seat: Seat, damage: Fixed, cause: string): void {
  const { players, rules } = world;
  players.counts.hits_taken[seat]++;
  if (rules.isSparring) world.report('hit', cause, players.x[seat], players.y[seat], seat);
  world.witness.flash?.({ shape: 'burst', name: 'player hit', x: players.x[seat], y: players.y[seat] });
  hurtPlayer(world, seat, damage, cause);
}

function rescuerOf({ players, rules, seats }: World, seat: Seat): Seat {
  const { x, y, state } = players;
  for (let ally = 0; ally < seats; ally++) {
    if (state[ally] === UP && isWithin(x[ally] - x[seat], y[ally] - y[seat], rules.downed.revive_range)) return ally;
  }
  return NOBODY;
}

function bleed(world: World, seat: Seat): void {
  const { players, rules, tick } = world;
  const rescuer = rescuerOf(world, seat);
  players.revival[seat] = rescuer === NOBODY ? 0 : players.revival[seat] + 1;
  if (players.revival[seat] >= rules.downed.revive_ticks) {
    players.state[seat] = UP;
    players.health[seat] = scale(rules.player.health, rules.downed.revived_health);
    players.counts.revives[rescuer]++;
    world.report('revived', 'ally', players.x[seat], players.y[seat], rescuer);
  } else if (tick >= players.stateUntil[seat]) {
    players.state[seat] = OUT;
    players.stateUntil[seat] = tick + rules.downed.respawn;
  }
}

/** Regenerates, bleeds or respawns, as the player's state asks. */
export function recover(world: World, seat: Seat): void {
  const { players, rules } = world;
  if (players.state[seat] === UP) {
    players.health[seat] = Math.min(rules.player.health, players.health[seat] + rules.player.regeneration);
  } else if (players.state[seat] === DOWNED) {
    bleed(world, seat);
  } else if (world.tick >= players.stateUntil[seat]) {
    players.state[seat] = UP;
    world.placeAtCore(seat);
  }
}
