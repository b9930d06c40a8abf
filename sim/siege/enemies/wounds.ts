import { type Fixed, ONE, scale } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { length, resized } from '../geometry.ts';
import { GONE, LUNGING, NOBODY, STAGGERED } from '../layout.ts';
import { ELITE, SWARMER } from '../ruleset/ruleset.ts';
import type { World } from '../world.ts';

export function removeEnemy({ enemies }: World, enemy: number): void {
  enemies.state[enemy] = GONE;
  enemies.live--;
  if (enemies.kind[enemy] === ELITE) {
    for (let other = 0; other < enemies.end; other++) {
      if (enemies.leader[other] === enemy) enemies.leader[other] = NOBODY;
    }
  }
  while (enemies.end > 0 && enemies.state[enemies.end - 1] === GONE) enemies.end--;
}

/** `seat` is NOBODY for a turret. */
export function damageEnemy(world: World, enemy: number, damage: Fixed, seat: Seat): void {
  const { enemies, players, rules } = world;
  let dealt = world.tick < enemies.markedUntil[enemy] ? scale(damage, ONE + rules.mark.bonus) : damage;
  if (enemies.state[enemy] === STAGGERED) {
    dealt = scale(dealt, ONE + rules.lunge.punish_bonus);
    if (seat !== NOBODY && enemies.openedBy[enemy] !== NOBODY) {
      players.counts.punishes[seat]++;
      enemies.openedBy[enemy] = NOBODY;
    }
  }
  // A sparring partner has to live to make its attack.
  if (rules.isSparring && enemies.kind[enemy] !== SWARMER) return;
  enemies.health[enemy] -= dealt;
  if (enemies.health[enemy] > 0) return;
  world.tally.kills++;
  if (seat !== NOBODY) players.counts.kills[seat]++;
  removeEnemy(world, enemy);
}

/** Pushes an enemy away from a place. A lunge cannot be turned. */
export function knockBack({ enemies, rules }: World, enemy: number, fromX: Fixed, fromY: Fixed): void {
  if (enemies.state[enemy] === LUNGING) return;
  const x = enemies.x[enemy] - fromX;
  const y = enemies.y[enemy] - fromY;
  const distance = length(x, y);
  enemies.pushX[enemy] = resized(x, distance, rules.knockback.speed);
  enemies.pushY[enemy] = resized(y, distance, rules.knockback.speed);
  enemies.pushLeft[enemy] = rules.knockback.ticks;
}
