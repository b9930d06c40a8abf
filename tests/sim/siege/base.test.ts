import { expect, test } from 'vitest';
import { drainCore } from '../../../sim/siege/base/core.ts';
import { BUILD, CRAFT_TOOL, CRAFT_WEAPON, HARVEST, REPAIR } from '../../../sim/siege/players/command.ts';
import { HUSK } from '../../../sim/siege/ruleset/ruleset.ts';
import { arena } from '../../support/siege.ts';

test('a turret has 200 HP, a machine 120 and a wall 400', () => {
  const world = arena();
  const ids = ['north_west_turret', 'first_fabricator', 'first_extractor', 'north_wall'];
  expect(ids.map((id) => world.sites.health[world.raise(id)])).toEqual([200_000, 120_000, 120_000, 400_000]);
});

test('a fabricator turns 2 aether into 1 charge', () => {
  const world = arena({ 'ledger.aether': 7, 'ledger.charges': 0 });
  world.raise('first_fabricator');
  world.run(600);
  expect(world.ledger).toMatchObject({ aether: 1, charges: 3 });
});

test.each([
  [120_000, 29],
  [1, 28],
])('a structure destroyed in a tick produces nothing in it (health %d)', (health, charges) => {
  const world = arena({ 'fabricator.ticks': 1, 'ledger.aether': 999, 'ledger.charges': 0 });
  world.sites.health[world.raise('first_fabricator')] = health;
  world.spawn(HUSK, 0, -4.5);
  world.run(29);
  expect(world.ledger.charges).toBe(charges);
});

test('a turret reloads 10, holds 30, spends 1 a shot, and is silent when empty', () => {
  const world = arena({ 'ledger.charges': 35, 'turret.damage': 1, 'enemies.husk.damage': 0 });
  const turret = world.raise('south_east_turret');
  world.run(1);
  expect(world.sites.charges[turret]).toBe(10);
  world.run(600);
  expect([world.sites.charges[turret], world.ledger.charges]).toEqual([30, 5]);
  const husk = world.spawn(HUSK, 6, 6);
  world.run(3000);
  expect([world.enemies.health[husk], world.tally.turretShots, world.tally.ranDry]).toEqual([25_000, 35, 1]);
});

test('building costs ore, and a repair 1 ore for 5 HP', () => {
  const world = arena({ 'ledger.ore': 44 });
  world.standAt(world.rules.sites[1]);
  world.run(120, { job: BUILD, jobTarget: 1 });
  expect([world.sites.health[1], world.ledger.ore]).toEqual([200_000, 4]);
  world.sites.health[1] = 100_000;
  world.run(600, { job: REPAIR, jobTarget: 1 });
  expect([world.sites.health[1], world.ledger.ore]).toEqual([120_000, 0]);
});

test('tools from the fabricator harvest 1, 1.75 and 3 times as much', () => {
  const world = arena({ 'ledger.ore': 500 });
  const fabricator = world.raise('first_fabricator');
  const gains = [0, 1, 2, 3].map(() => {
    const before = world.ledger.ore;
    world.standAt(world.rules.deposits[0]);
    world.run(600, { job: HARVEST });
    const gain = world.ledger.ore - before;
    world.standAt(world.rules.sites[fabricator]);
    world.run(90, { job: CRAFT_TOOL, jobTarget: fabricator });
    return gain;
  });
  expect(gains).toEqual([20, 35, 60, 60]);
});

test('a crafted weapon hits harder, and needs a fabricator within reach', () => {
  const world = arena();
  const input = { job: CRAFT_WEAPON, jobTarget: world.raise('first_fabricator') };
  world.run(90, input);
  expect(world.players.weapon[0]).toBe(0);
  world.standAt(world.rules.sites[input.jobTarget]);
  world.run(90, input);
  const husk = world.spawn(HUSK, 3, -3);
  world.run(1, { slot: 2, aimX: 1000 });
  expect(world.enemies.health[husk]).toBe(60_000 - 39_000);
});

test('an enemy that reaches the core drains its 100 integrity, and one calm refills it', () => {
  const besieged = arena();
  besieged.spawn(HUSK, 0, -4);
  besieged.until(() => besieged.integrity < 100_000);
  expect(besieged.integrity).toBeLessThan(97_010);

  const world = arena({ 'waves.calm': 1000 });
  world.integrity = 0;
  expect(world.until(() => world.integrity === 100_000)).toBe(1000);
});

test.each([
  ['a soft breach drains the ledger, and play goes on', {}, undefined, 0],
  ['a hard breach ends the run', { 'core.hard_breach': true }, 'breach', 40],
  ['a breach in the final siege always loses', { 'goal.sieges': 0 }, 'final breach', 40],
])('%s', (_, knobs, reason, ore) => {
  const world = arena({ 'waves.calm': 1, ...knobs });
  world.run(1);
  drainCore(world, 400_000);
  expect([world.ending, world.ledger.ore]).toEqual([reason && { won: false, reason }, ore]);
});
