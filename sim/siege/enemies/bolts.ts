import type { Fixed } from '../../core/fixed.ts';
import { isWithin, length, resized } from '../geometry.ts';
import { AT_PLAYER, NOBODY } from '../layout.ts';
import { hurtPlayer, isVulnerable } from '../players/health.ts';
import type { World } from '../world.ts';
import { firstImpact, harm } from './impact.ts';
import { preyOf, towardX, towardY } from './targeting.ts';

/** A bolt flies to where its target stands now. */
export function spit(world: World, enemy: number, damage: Fixed): void {
  const { bolts, enemies, rules } = world;
  const bolt = bolts.add();
  if (bolt === NOBODY) return;
  const x = towardX(world, enemy);
  const y = towardY(world, enemy);
  const distance = length(x, y);
  bolts.x[bolt] = enemies.x[enemy];
  bolts.y[bolt] = enemies.y[enemy];
  bolts.stepX[bolt] = resized(x, distance, rules.bolt.speed);
  bolts.stepY[bolt] = resized(y, distance, rules.bolt.speed);
  bolts.stepsLeft[bolt] = Math.max(1, Math.ceil(distance / rules.bolt.speed));
  bolts.seat[bolt] = preyOf(world, enemy);
  bolts.payload[bolt] = damage;
}

function land({ bolts, puddles, players, rules, tick }: World, bolt: number, struckSeat: number): void {
  const aimedAt = bolts.seat[bolt];
  if (aimedAt !== NOBODY) {
    players.counts.bolts_faced[aimedAt]++;
    if (struckSeat !== aimedAt) players.counts.bolts_dodged[aimedAt]++;
  }
  const puddle = puddles.add();
  if (puddle !== NOBODY) {
    puddles.x[puddle] = bolts.x[bolt];
    puddles.y[puddle] = bolts.y[bolt];
    puddles.until[puddle] = tick + rules.puddle.ticks;
  }
  bolts.remove(bolt);
}

export function flyBolts(world: World): void {
  const { bolts, rules } = world;
  const { x, y, stepX, stepY } = bolts;
  for (let bolt = bolts.count - 1; bolt >= 0; bolt--) {
    const { kind, target, distance } = firstImpact(
      world,
      x[bolt],
      y[bolt],
      stepX[bolt],
      stepY[bolt],
      rules.bolt.radius,
    );
    const flown = kind === NOBODY ? rules.bolt.speed : distance;
    x[bolt] += resized(stepX[bolt], rules.bolt.speed, flown);
    y[bolt] += resized(stepY[bolt], rules.bolt.speed, flown);
    if (kind !== NOBODY) harm(world, kind, target, bolts.payload[bolt], 'spitter');
    if (kind !== NOBODY || --bolts.stepsLeft[bolt] === 0) land(world, bolt, kind === AT_PLAYER ? target : NOBODY);
  }
}

/** The first puddle that covers a place, or NOBODY. */
export function puddleAt({ puddles, rules }: World, x: Fixed, y: Fixed): number {
  for (let puddle = 0; puddle < puddles.count; puddle++) {
    if (isWithin(puddles.x[puddle] - x, puddles.y[puddle] - y, rules.puddle.radius)) return puddle;
  }
  return NOBODY;
}

/** Puddles that overlap burn no more than one does. */
export function burnInPuddles(world: World): void {
  const { puddles, players, rules } = world;
  if (puddles.count === 0) return;
  for (let puddle = puddles.count - 1; puddle >= 0; puddle--) {
    if (world.tick >= puddles.until[puddle]) puddles.remove(puddle);
  }
  for (let seat = 0; seat < world.seats; seat++) {
    if (isVulnerable(world, seat) && puddleAt(world, players.x[seat], players.y[seat]) !== NOBODY) {
      hurtPlayer(world, seat, rules.puddle.damage, 'puddle');
    }
  }
}
