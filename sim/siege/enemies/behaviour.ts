import type { Fixed } from '../../core/fixed.ts';
import { length, resized } from '../geometry.ts';
import { GONE, LUNGING, NOBODY, RESTING, STAGGERED, WALKING, WINDING_UP } from '../layout.ts';
import { CHARGER, SPITTER, SWARMER } from '../ruleset/ruleset.ts';
import { ENEMY_KINDS } from '../ruleset/schema.ts';
import type { World } from '../world.ts';
import { spit } from './bolts.ts';
import { firstImpact, harm } from './impact.ts';
import { chooseTarget, gapToTarget, preyOf, towardX, towardY, withAura } from './targeting.ts';
import { removeEnemy } from './wounds.ts';

/** A walker picks its target and heading, and makes room, once in this many ticks. */
const STEERING_TICKS = 8;

function enter({ enemies, tick }: World, enemy: number, state: number, ticks: number): void {
  enemies.state[enemy] = state;
  enemies.stateUntil[enemy] = tick + ticks;
  enemies.stepsLeft[enemy] = 0;
}

function headForTarget(world: World, enemy: number, speed: Fixed, distance: Fixed): void {
  const { enemies } = world;
  const x = towardX(world, enemy);
  const y = towardY(world, enemy);
  const away = length(x, y);
  enemies.stepX[enemy] = resized(x, away, speed);
  enemies.stepY[enemy] = resized(y, away, speed);
  enemies.stepsLeft[enemy] = Math.ceil(distance / speed);
}

/** Steps half-way out of the first body that it overlaps, so that a pack does not fold into one point. */
function makeRoom({ enemies }: World, enemy: number): void {
  const { x, y, radius, state, end } = enemies;
  const ownX = x[enemy];
  const ownY = y[enemy];
  const ownRadius = radius[enemy];
  for (let other = 0; other < end; other++) {
    const room = ownRadius + radius[other];
    const awayX = ownX - x[other];
    if (Math.abs(awayX) >= room) continue;
    const awayY = ownY - y[other];
    if (Math.abs(awayY) >= room || other === enemy || state[other] === GONE) continue;
    const distance = length(awayX, awayY);
    if (distance >= room) continue;
    const shift = (room - distance) >> 1;
    x[enemy] += distance === 0 ? shift : resized(awayX, distance, shift);
    y[enemy] += resized(awayY, distance, shift);
    return;
  }
}

function steer(world: World, enemy: number): void {
  const { range, speed, wind_up } = world.rules.enemies[world.enemies.kind[enemy]];
  makeRoom(world, enemy);
  chooseTarget(world, enemy);
  const gap = gapToTarget(world, enemy);
  if (gap <= range) enter(world, enemy, WINDING_UP, wind_up);
  // It closes in a little further than it must, so that jostling does not put it out of range again.
  else headForTarget(world, enemy, withAura(world, enemy, speed), gap - range + Math.min(range, speed * 4) / 2);
}

function walk(world: World, enemy: number): void {
  const { enemies } = world;
  if (enemies.stepsLeft[enemy] === 0 || (world.tick + enemy) % STEERING_TICKS === 0) steer(world, enemy);
  if (enemies.state[enemy] !== WALKING) return;
  enemies.x[enemy] += enemies.stepX[enemy];
  enemies.y[enemy] += enemies.stepY[enemy];
  enemies.stepsLeft[enemy]--;
}

function attack(world: World, enemy: number): void {
  const { enemies, rules } = world;
  const kind = enemies.kind[enemy];
  const { damage, range, rest } = rules.enemies[kind];
  if (kind === CHARGER) {
    enter(world, enemy, LUNGING, 0);
    headForTarget(world, enemy, rules.lunge.speed, rules.lunge.distance);
    enemies.pushLeft[enemy] = 0;
    if (preyOf(world, enemy) !== NOBODY) world.players.counts.lunges_faced[enemies.target[enemy]]++;
    return;
  }
  enter(world, enemy, RESTING, rest);
  if (kind === SPITTER) spit(world, enemy, withAura(world, enemy, damage));
  else if (gapToTarget(world, enemy) <= range) {
    harm(world, enemies.targetKind[enemy], enemies.target[enemy], withAura(world, enemy, damage), ENEMY_KINDS[kind]);
  }
}

function lunge(world: World, enemy: number): void {
  const { enemies, rules } = world;
  const { x, y, stepX, stepY } = enemies;
  const { kind, target } = firstImpact(world, x[enemy], y[enemy], stepX[enemy], stepY[enemy], enemies.radius[enemy]);
  if (kind !== NOBODY) {
    harm(world, kind, target, withAura(world, enemy, rules.enemies[CHARGER].damage), 'charger');
    enter(world, enemy, RESTING, rules.enemies[CHARGER].rest);
    return;
  }
  x[enemy] += stepX[enemy];
  y[enemy] += stepY[enemy];
  if (--enemies.stepsLeft[enemy] > 0) return;
  enter(world, enemy, STAGGERED, rules.lunge.stagger);
  enemies.openedBy[enemy] = preyOf(world, enemy);
  if (enemies.openedBy[enemy] !== NOBODY) world.players.counts.windows_opened[enemies.target[enemy]]++;
}

function finishWaiting(world: World, enemy: number): void {
  const { enemies, rules } = world;
  if (enemies.state[enemy] === WINDING_UP) attack(world, enemy);
  else if (rules.isSparring && enemies.kind[enemy] !== SWARMER) removeEnemy(world, enemy);
  else enter(world, enemy, WALKING, 0);
}

export function moveEnemies(world: World): void {
  const { enemies, tick } = world;
  for (let enemy = 0; enemy < enemies.end; enemy++) {
    const state = enemies.state[enemy];
    if (state === GONE) continue;
    const isPushed = enemies.pushLeft[enemy] > 0;
    if (isPushed) {
      enemies.pushLeft[enemy]--;
      enemies.x[enemy] += enemies.pushX[enemy];
      enemies.y[enemy] += enemies.pushY[enemy];
    }
    if (state === WALKING) {
      if (!isPushed) walk(world, enemy);
    } else if (state === LUNGING) lunge(world, enemy);
    else if (tick >= enemies.stateUntil[enemy]) finishWaiting(world, enemy);
  }
}
