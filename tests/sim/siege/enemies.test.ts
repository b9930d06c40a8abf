import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spawnPack } from '../../../sim/siege/enemies/spawning.ts';
import { chooseTarget, withAura } from '../../../sim/siege/enemies/targeting.ts';
import { damageEnemy } from '../../../sim/siege/enemies/wounds.ts';
import { cosine, MISS, sweep } from '../../../sim/siege/geometry.ts';
import { AT_CORE, AT_PLAYER, AT_SITE, LUNGING, STAGGERED, WINDING_UP } from '../../../sim/siege/layout.ts';
import { CHARGER, ELITE, HUSK, SPITTER, SWARMER } from '../../../sim/siege/ruleset/ruleset.ts';
import { arena } from '../../support/siege.ts';

test.each([
  ['husk', HUSK, 28],
  ['charger', CHARGER, 30],
  ['swarmer', SWARMER, 3],
])('a %s walks up, winds up for its time, and hits', (_, kind, ticks) => {
  const world = arena();
  const enemy = world.spawn(kind, 4.9);
  world.until(() => world.enemies.state[enemy] === WINDING_UP);
  expect(world.until(() => world.enemies.state[enemy] !== WINDING_UP)).toBe(ticks);
  world.run(20);
  expect(world.players.counts.hits_taken[0]).toBe(1);
});

test('a lunge keeps its direction at 16 units a second, and a miss opens one window of 36 ticks', () => {
  const world = arena();
  const { enemies, players } = world;
  const charger = world.spawn(CHARGER, 3.5);
  world.until(() => enemies.state[charger] === LUNGING);
  world.run(6, { dash: true, moveY: 1 });
  expect([enemies.x[charger], enemies.y[charger]]).toEqual([3500 - 6 * 267, 10_000]);
  world.until(() => enemies.state[charger] === STAGGERED);
  for (const _ of [1, 2]) damageEnemy(world, charger, 10_000, 0);
  expect(world.until(() => enemies.state[charger] !== STAGGERED)).toBe(36);
  const { hits_taken, windows_opened, punishes } = players.counts;
  expect([hits_taken[0], windows_opened[0], punishes[0], enemies.health[charger]]).toEqual([0, 1, 1, 60_000]);
});

test('a bolt flies at 9 units a second, and leaves a puddle of radius 2.5 for 90 ticks', () => {
  const world = arena({ 'enemies.spitter.rest': 1000 });
  world.spawn(SPITTER, 6);
  world.until(() => world.bolts.count === 1);
  expect(world.bolts.stepX[0]).toBe(-150);
  world.until(() => world.puddles.count === 1);
  const burnAt = (away) => {
    world.standAt({ x: world.puddles.x[0] - away, y: 10_000 });
    const before = world.players.health[0];
    world.run(1);
    return before - world.players.health[0];
  };
  expect([burnAt(2500), burnAt(2501)]).toEqual([133, 0]);
  expect(2 + world.until(() => world.puddles.count === 0)).toBe(90);
});

test.each([
  ['lunge', CHARGER],
  ['bolt', SPITTER],
])('a %s of 10 units a tick does not pass through a player', (attack, kind) => {
  const world = arena({ [`${attack}.speed`]: 600 });
  world.spawn(kind, 3.5);
  world.run(35);
  expect(world.players.counts.hits_taken[0]).toBe(1);
});

test('swarmers come in packs of 8', () => {
  const world = arena();
  spawnPack(world, SWARMER, 15_000, 0);
  expect(world.enemies.live).toBe(8);
});

test("an elite's aura gives 25% to its own pack, nearby, while it lives", () => {
  const world = arena();
  const elite = world.spawn(ELITE, 10);
  const husks = [world.spawn(HUSK, 12, 10, elite), world.spawn(HUSK, 17, 10, elite), world.spawn(HUSK, 12)];
  expect(husks.map((husk) => withAura(world, husk, 100))).toEqual([125, 100, 100]);
  damageEnemy(world, elite, 1_000_000, 0);
  expect(withAura(world, husks[0], 100)).toBe(100);
});

test('an enemy goes for the nearest structure, then a player, then the core', () => {
  const world = arena();
  const { targetKind, target } = world.enemies;
  expect(targetKind[world.spawn(HUSK, 15, 0)]).toBe(AT_CORE);
  const husk = world.spawn(HUSK, 2, 9.5);
  expect(targetKind[husk]).toBe(AT_PLAYER);
  world.raise('north_wall');
  const wall = world.raise('south_wall');
  chooseTarget(world, husk);
  expect([targetKind[husk], target[husk]]).toEqual([AT_SITE, wall]);
});

test('a sweep hits whatever lies on its path, and nothing well off it', () => {
  const step = fc.integer({ min: -20_000, max: 20_000 });
  fc.assert(
    fc.property(step, step, fc.integer({ min: 0, max: 100 }), (stepX, stepY, percent) => {
      const [x, y] = [stepX, stepY].map((whole) => Math.round((whole * percent) / 100));
      const length = Math.hypot(stepX, stepY);
      fc.pre(length > 0);
      expect(sweep(stepX, stepY, x, y, 100)).not.toBe(MISS);
      expect(sweep(stepX, stepY, x - (110 * stepY) / length, y + (110 * stepX) / length, 100)).toBe(MISS);
    }),
  );
});

test('the cosine is right to a thousandth', () => {
  for (let degrees = -90; degrees <= 760; degrees++) {
    expect(Math.abs(cosine(degrees) - 1000 * Math.cos((degrees * Math.PI) / 180))).toBeLessThan(0.6);
  }
});
