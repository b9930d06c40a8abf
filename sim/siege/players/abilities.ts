import { type Fixed, scale } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { damageEnemy, knockBack } from '../enemies/wounds.ts';
import { isInCone, isWithin, length, MISS, resized, sweep } from '../geometry.ts';
import { GONE, NOBODY } from '../layout.ts';
import type { Ability } from '../ruleset/ruleset.ts';
import { SLOTS } from '../ruleset/schema.ts';
import type { World } from '../world.ts';

export function isReady({ players, tick }: World, seat: Seat, slot: number): boolean {
  return tick >= players.attackReadyAt[seat] && tick >= players.slotReadyAt[seat * SLOTS + slot];
}

function strike(world: World, seat: Seat, ability: Ability, enemy: number): void {
  const { enemies, players, rules } = world;
  if (ability.knocksBack) knockBack(world, enemy, players.x[seat], players.y[seat]);
  damageEnemy(world, enemy, scale(ability.damage, rules.tiers.weapon[players.weapon[seat]].power), seat);
  if (ability.marks) enemies.markedUntil[enemy] = world.tick + rules.mark.ticks;
}

function firstEnemyOnPath({ enemies }: World, x: Fixed, y: Fixed, stepX: Fixed, stepY: Fixed): number {
  let first = NOBODY;
  let nearest = 0;
  for (let enemy = 0; enemy < enemies.end; enemy++) {
    if (enemies.state[enemy] === GONE) continue;
    const entry = sweep(stepX, stepY, enemies.x[enemy] - x, enemies.y[enemy] - y, enemies.radius[enemy]);
    if (entry !== MISS && (first === NOBODY || entry < nearest)) {
      first = enemy;
      nearest = entry;
    }
  }
  return first;
}

function fireHitscan(world: World, seat: Seat, ability: Ability, pathX: Fixed, pathY: Fixed): void {
  const { players, enemies } = world;
  const x = players.x[seat];
  const y = players.y[seat];
  const enemy = firstEnemyOnPath(world, x, y, pathX, pathY);
  world.witness.flash?.({
    shape: 'line',
    name: ability.id,
    seat,
    x,
    y,
    to: enemy === NOBODY ? { x: x + pathX, y: y + pathY } : { x: enemies.x[enemy], y: enemies.y[enemy] },
  });
  if (enemy !== NOBODY) strike(world, seat, ability, enemy);
}

/** Strikes every enemy whose centre is in the cone or the area, and says how many. */
function strikeAround(world: World, seat: Seat, ability: Ability, aimX: Fixed, aimY: Fixed): number {
  const { players, enemies } = world;
  let struck = 0;
  for (let enemy = 0; enemy < enemies.end; enemy++) {
    const x = enemies.x[enemy] - players.x[seat];
    const y = enemies.y[enemy] - players.y[seat];
    if (enemies.state[enemy] === GONE || !isWithin(x, y, ability.range)) continue;
    if (ability.shape === 'cone' && !isInCone(aimX, aimY, x, y, ability.cosine)) continue;
    strike(world, seat, ability, enemy);
    struck++;
  }
  return struck;
}

function swing(world: World, seat: Seat, ability: Ability, pathX: Fixed, pathY: Fixed): void {
  const { x, y, counts } = world.players;
  counts.swings[seat]++;
  counts.swing_targets[seat] += strikeAround(world, seat, ability, pathX, pathY);
  world.witness.flash?.({
    shape: 'area',
    name: ability.id,
    seat,
    x: x[seat] + pathX / 2,
    y: y[seat] + pathY / 2,
    radius: ability.range / 2,
  });
}

function launch({ shots, players, rules }: World, seat: Seat, index: number, pathX: Fixed, pathY: Fixed): void {
  const shot = shots.add();
  if (shot === NOBODY) return;
  const { range, speed } = rules.abilities[index];
  shots.x[shot] = players.x[seat];
  shots.y[shot] = players.y[seat];
  shots.stepX[shot] = resized(pathX, range, Math.min(speed, range));
  shots.stepY[shot] = resized(pathY, range, Math.min(speed, range));
  shots.stepsLeft[shot] = Math.ceil(range / speed);
  shots.seat[shot] = seat;
  shots.payload[shot] = index;
}

export function useAbility(world: World, seat: Seat, slot: number, aimX: Fixed, aimY: Fixed): void {
  const { players, rules, tick } = world;
  const index = world.loadouts[seat][slot];
  const ability = rules.abilities[index];
  players.slotReadyAt[seat * SLOTS + slot] = tick + ability.cooldown;
  players.attackReadyAt[seat] = tick + rules.player.attack_gap;

  const aim = length(aimX, aimY);
  const pathX = aim === 0 ? ability.range : resized(aimX, aim, ability.range);
  const pathY = resized(aimY, aim, ability.range);
  if (ability.shape === 'projectile') launch(world, seat, index, pathX, pathY);
  else if (ability.shape === 'hitscan') fireHitscan(world, seat, ability, pathX, pathY);
  else if (ability.shape === 'cone') swing(world, seat, ability, pathX, pathY);
  else {
    strikeAround(world, seat, ability, pathX, pathY);
    const { id: name, range: radius } = ability;
    world.witness.flash?.({ shape: 'ring', name, seat, x: players.x[seat], y: players.y[seat], radius });
  }
}

export function flyProjectiles(world: World): void {
  const { shots, rules } = world;
  for (let shot = shots.count - 1; shot >= 0; shot--) {
    const enemy = firstEnemyOnPath(world, shots.x[shot], shots.y[shot], shots.stepX[shot], shots.stepY[shot]);
    if (enemy !== NOBODY) strike(world, shots.seat[shot], rules.abilities[shots.payload[shot]], enemy);
    shots.x[shot] += shots.stepX[shot];
    shots.y[shot] += shots.stepY[shot];
    if (enemy !== NOBODY || --shots.stepsLeft[shot] === 0) shots.remove(shot);
  }
}
