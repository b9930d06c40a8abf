import { expect, test } from 'vitest';
import { drawKind } from '../../../sim/siege/enemies/spawning.ts';
import { removeEnemy } from '../../../sim/siege/enemies/wounds.ts';
import { OUT } from '../../../sim/siege/layout.ts';
import { siegeSize } from '../../../sim/siege/waves.ts';
import { arena } from '../../support/siege.ts';

function slayAll(world) {
  while (world.enemies.live > 0) removeEnemy(world, world.enemies.end - 1);
}

test('ten sieges alternate with calms, and then one final siege of 2 to 3 times the size wins', () => {
  const world = arena({ 'waves.calm': 60 });
  const sizes = [];
  while (!world.ending) {
    expect(world.until(() => world.wave.isSiege)).toBe(60);
    sizes.push(world.wave.size);
    world.until(() => slayAll(world) || !world.wave.isSiege);
  }
  const names = world.events.filter(({ kind }) => kind === 'stage').map(({ name }) => name);
  expect(names.slice(8)).toEqual(['siege 9', 'siege 10', 'final siege']);
  expect(sizes[10] / sizes[9]).toBeGreaterThanOrEqual(2);
  expect(sizes[10] / sizes[9]).toBeLessThanOrEqual(3);
  expect(world.ending.won).toBe(true);
});

test('enemies arrive 1.5 times as fast in a spike, and 0.4 times in a lull', () => {
  const world = arena({ 'waves.calm': 1, 'waves.first_size': 2000 });
  world.run(1);
  const [steady, spike, lull] = world.rules.data.waves.beats.map(({ ticks }) => {
    const [before, end] = [world.wave.spent, world.tick + ticks];
    world.until(() => slayAll(world) || world.tick === end);
    return (world.wave.spent - before) / ticks;
  });
  expect(spike / steady).toBeCloseTo(1.5, 1);
  expect(lull / steady).toBeCloseTo(0.4, 1);
});

test('the mix follows the weights', () => {
  const world = arena();
  const drawn = Array.from({ length: 10_000 }, () => drawKind(world));
  const total = world.rules.enemies.reduce((sum, { weight }) => sum + weight, 0);
  world.rules.enemies.forEach(({ weight }, kind) => {
    expect(Math.abs(drawn.filter((one) => one === kind).length / 10_000 - weight / total)).toBeLessThan(0.015);
  });
});

test('size grows less than linearly with the players, counted once as a siege arms', () => {
  const world = arena({ 'waves.calm': 1 }, { seats: 3 });
  const size = (players) => siegeSize(world.rules, 0, players);
  for (const players of [2, 3, 4]) {
    expect(size(players)).toBeGreaterThan(size(players - 1));
    expect(size(players) / players).toBeLessThan(size(players - 1) / (players - 1));
  }
  world.players.state[2] = OUT;
  world.players.stateUntil[2] = 10;
  world.run(20);
  expect([world.players.state.includes(OUT), world.wave.size]).toEqual([false, size(2)]);
});

test('each tier of new game plus adds 50% to the goal and 15% to difficulty', () => {
  const { goal, enemies } = arena({ 'new_game_plus.tier': 2 }).rules;
  expect([goal, enemies[0].health, enemies[0].damage]).toEqual([20, 78_000, 15_600]);
});
