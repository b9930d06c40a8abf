import { type Fixed, ONE } from '../../core/fixed.ts';
import { GONE, MOST_ENEMIES, NOBODY, WALKING } from '../layout.ts';
import { ELITE, HUSK } from '../ruleset/ruleset.ts';
import type { World } from '../world.ts';
import { chooseTarget } from './targeting.ts';

/** The most that one pack can hold: 32 elites and 16 escorts. */
const LARGEST_PACK = 48;
const SCATTER = 3 * ONE;

export function hasRoomForPack({ enemies }: World): boolean {
  return enemies.live + LARGEST_PACK <= MOST_ENEMIES;
}

export function spawnEnemy(world: World, kind: number, x: Fixed, y: Fixed, leader = NOBODY): number {
  const { enemies, rules } = world;
  const enemy = enemies.state.indexOf(GONE);
  enemies.clear(enemy);
  enemies.state[enemy] = WALKING;
  enemies.kind[enemy] = kind;
  enemies.x[enemy] = x;
  enemies.y[enemy] = y;
  enemies.radius[enemy] = rules.enemies[kind].radius;
  enemies.health[enemy] = rules.enemies[kind].health;
  enemies.leader[enemy] = leader;
  enemies.openedBy[enemy] = NOBODY;
  enemies.end = Math.max(enemies.end, enemy + 1);
  enemies.live++;
  chooseTarget(world, enemy);
  return enemy;
}

export function spawnPack(world: World, kind: number, x: Fixed, y: Fixed): void {
  const { rules, arrivals } = world;
  const near = (centre: Fixed): Fixed => centre + arrivals.int(SCATTER) - SCATTER / 2;
  const first = spawnEnemy(world, kind, x, y);
  for (let more = 1; more < rules.enemies[kind].pack; more++) spawnEnemy(world, kind, near(x), near(y));
  if (kind !== ELITE) return;
  for (let escort = 0; escort < rules.aura.escorts; escort++) spawnEnemy(world, HUSK, near(x), near(y), first);
}

export function drawKind({ rules, arrivals }: World): number {
  let roll = arrivals.int(rules.enemies.reduce((sum, { weight }) => sum + weight, 0));
  let kind = 0;
  while (roll >= rules.enemies[kind].weight) roll -= rules.enemies[kind++].weight;
  return kind;
}
