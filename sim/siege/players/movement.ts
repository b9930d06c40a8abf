import type { Fixed } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { isWithin, length, resized } from '../geometry.ts';
import type { World } from '../world.ts';

function moveBy({ players, rules }: World, seat: Seat, stepX: Fixed, stepY: Fixed): void {
  const x = players.x[seat] + stepX;
  const y = players.y[seat] + stepY;
  const isInside = isWithin(x, y, rules.arenaRadius);
  players.x[seat] = isInside ? x : resized(x, length(x, y), rules.arenaRadius);
  players.y[seat] = isInside ? y : resized(y, length(x, y), rules.arenaRadius);
}

export function walk(world: World, seat: Seat, x: Fixed, y: Fixed): void {
  if (x === 0 && y === 0) return;
  const distance = length(x, y);
  const step = Math.min(distance, world.rules.player.speed);
  moveBy(world, seat, resized(x, distance, step), resized(y, distance, step));
}

export function startDash({ players, rules: { dash }, tick }: World, seat: Seat, x: Fixed, y: Fixed): void {
  const distance = length(x, y);
  players.dashX[seat] = resized(x, distance, dash.distance);
  players.dashY[seat] = resized(y, distance, dash.distance);
  players.dashLeft[seat] = dash.ticks;
  players.safeUntil[seat] = tick + dash.invulnerable;
  players.busyUntil[seat] = tick + dash.ticks + dash.recovery;
  players.dashReadyAt[seat] = tick + dash.cooldown;
  players.counts.dashes[seat]++;
}

/** Each tick takes an even share of what is left, so that rounding loses no distance. */
export function continueDash(world: World, seat: Seat): void {
  const { dashX, dashY, dashLeft } = world.players;
  const stepX = (dashX[seat] / dashLeft[seat]) | 0;
  const stepY = (dashY[seat] / dashLeft[seat]) | 0;
  dashX[seat] -= stepX;
  dashY[seat] -= stepY;
  dashLeft[seat]--;
  moveBy(world, seat, stepX, stepY);
}
