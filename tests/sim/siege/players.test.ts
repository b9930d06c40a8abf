import { expect, test } from 'vitest';
import { damageEnemy } from '../../../sim/siege/enemies/wounds.ts';
import { DOWNED, OUT, UP } from '../../../sim/siege/layout.ts';
import { hurtPlayer, isVulnerable } from '../../../sim/siege/players/health.ts';
import { HUSK } from '../../../sim/siege/ruleset/ruleset.ts';
import { arena } from '../../support/siege.ts';

const [CLEAVE, NOVA, RAIL, SHOT] = [0, 1, 2, 3];
const BLIND = { 'enemies.husk.sight': 0, 'enemies.husk.speed': 0.5 };

test('a dash goes 4 units, is safe for 12 ticks, recovers for 9, and is ready again after 45', () => {
  const world = arena();
  world.run(1, { dash: true, moveX: 1 });
  expect(1 + world.until(() => isVulnerable(world, 0))).toBe(12);
  world.run(9, { moveX: 1000, slot: SHOT });
  expect([world.players.x[0], world.shots.count]).toEqual([4000, 0]);
  world.run(1, { moveX: 1000 });
  expect(world.players.x[0]).toBeGreaterThan(4000);
  world.until(() => world.players.counts.dashes[0] === 2, { dash: true });
  expect(world.tick - 1).toBe(45);
});

test.each([
  [2, 1.95, 16_000],
  [2, 2.1, 0],
  [2.99, 0, 16_000],
  [3.01, 0, 0],
  [-1, 0, 0],
])('a cleave reaches 3 units and 45 degrees, for 1.6 times the damage: (%d, %d)', (x, y, damage) => {
  const world = arena();
  const husk = world.spawn(HUSK, x, 10 + y);
  world.run(1, { slot: CLEAVE, aimX: 1000 });
  expect(60_000 - world.enemies.health[husk]).toBe(damage);
});

test('a cleave knocks back at 8 units a second for 8 ticks, and is ready again after 36', () => {
  const world = arena();
  const husk = world.spawn(HUSK, 2);
  world.run(8, { slot: CLEAVE, aimX: 1000 });
  expect([world.enemies.x[husk], world.enemies.pushLeft[husk]]).toEqual([2000 + 8 * 133, 0]);
  world.until(() => world.players.counts.swings[0] === 2, { slot: CLEAVE });
  expect(world.tick - 1).toBe(36);
});

test.each([
  ['a hitscan strikes the first enemy at once', RAIL, 1, [30_000, 60_000]],
  ['a projectile takes time', SHOT, 1, [60_000, 60_000]],
  ['a projectile strikes the first enemy', SHOT, 10, [50_000, 60_000]],
  ['an area strikes all around', NOVA, 1, [40_000, 40_000]],
])('%s', (_, slot, ticks, health) => {
  const world = arena(BLIND);
  const husks = [world.spawn(HUSK, 2), world.spawn(HUSK, 3.2)];
  world.run(ticks, { slot, aimX: 1000 });
  expect(husks.map((husk) => world.enemies.health[husk])).toEqual(health);
});

test('a projectile that crosses its whole range in one tick still hits', () => {
  const world = arena({ 'abilities.shot.speed': 600 });
  const husk = world.spawn(HUSK, 4);
  world.run(1, { slot: SHOT, aimX: 1000 });
  expect(world.enemies.health[husk]).toBe(50_000);
});

test('a marked enemy takes 30% more, until the mark fades', () => {
  const world = arena(BLIND, { loadout: 'spotter' });
  const husk = world.spawn(HUSK, 5);
  world.run(1, { slot: 1, aimX: 1000 });
  damageEnemy(world, husk, 10_000, 0);
  expect(world.enemies.health[husk]).toBe(60_000 - 5000 - 13_000);
  world.run(240);
  damageEnemy(world, husk, 10_000, 0);
  expect(world.enemies.health[husk]).toBe(32_000);
});

test.each([
  [2500, 120, UP],
  [2501, 601, OUT],
])('with an ally %d thousandths away, a player is down for %d ticks', (away, ticks, state) => {
  const world = arena({}, { seats: 2 });
  world.players.x[1] = away;
  hurtPlayer(world, 0, 100_000, 'husk');
  expect(world.until(() => world.players.state[0] !== DOWNED)).toBe(ticks);
  expect(world.players.state[0]).toBe(state);
});
