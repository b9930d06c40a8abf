import { expect, test } from 'vitest';
import { wallsOf } from '../../../sim/empire/cities/output.ts';
import { captureCity, placeCity } from '../../../sim/empire/cities/ownership.ts';
import { Clash, forecast } from '../../../sim/empire/military/combat.ts';
import { lastStandMultiplier } from '../../../sim/empire/military/last-stand.ts';
import { at, board } from './board.ts';

/** Seat 0's swordsman at the gates of seat 1's only city. */
function siege(citiesLost, knobs = {}) {
  const scene = board({ 'units.swordsman.strength': 18, ...knobs });
  scene.setTurn(30);
  scene.players.citiesLost[1] = citiesLost;
  const unit = scene.put(0, 'swordsman', at(11, 5));
  return { ...scene, unit, clash: () => forecast(scene.world, unit, at(12, 5), new Clash()) };
}

test.each([
  [0, 1],
  [1, 1.5],
  [2, 2],
  [3, 2.5],
  [4, 3],
  [7, 3],
])('%i cities lost give a multiplier of %f', (lost, multiplier) => {
  expect(lastStandMultiplier(siege(lost).world, 1)).toBe(1000 * multiplier);
});

test('two cities held give 1', () => {
  const { world } = siege(3);
  placeCity(world, 1, at(17, 5), 1);
  expect(lastStandMultiplier(world, 1)).toBe(1000);
});

test('a player must have been alive for the least number of turns', () => {
  const { world, setTurn } = siege(3);
  setTurn(29);
  expect(lastStandMultiplier(world, 1)).toBe(1000);
});

test('the gain for each loss and the cap are knobs', () => {
  expect(lastStandMultiplier(siege(4, { 'ai_modifiers.last_stand_defense_per_loss': 0 }).world, 1)).toBe(1000);
  expect(lastStandMultiplier(siege(9, { 'ai_modifiers.last_stand_defense_cap': 4 }).world, 1)).toBe(4000);
});

test('two cities lost halve the damage taken and double the walls, which are stored as before', () => {
  const [plain, cornered] = [siege(0), siege(2)];
  expect(plain.clash()).toMatchObject({ damage: 60, effectiveWalls: 80, wallLoss: 60 });
  expect(cornered.clash()).toMatchObject({ damage: 30, effectiveWalls: 160, wallLoss: 15 });
  expect(wallsOf(cornered.world, cornered.abroad)).toBe(80);
});

test('it shields the garrison once the walls are down, but not units in the field', () => {
  const damageTo = (tile, lost) => {
    const { world, put, abroad, unit } = siege(lost, { 'units.spearman.strength': 9 });
    world.cities.wallDamage[abroad] = 80;
    put(1, 'spearman', tile);
    return forecast(world, unit, tile, new Clash()).damage;
  };
  expect([damageTo(at(12, 5), 0), damageTo(at(12, 5), 2), damageTo(at(10, 5), 2)]).toEqual([60, 30, 60]);
});

test('the forecast damage falls at each step to the cap, by over 40% in all, while retaliation rises', () => {
  const steps = [0, 1, 2, 3, 4].map((lost) => siege(lost).clash());
  for (let lost = 1; lost <= 4; lost++) {
    expect(steps[lost].damage).toBeLessThan(steps[lost - 1].damage);
    expect(steps[lost].retaliation).toBeGreaterThan(steps[lost - 1].retaliation);
  }
  expect(steps[4].damage).toBeLessThan(0.6 * steps[0].damage);
});

test('each capture counts, and winning the city back does not undo it', () => {
  const { world, players, events, pass } = siege(0);
  const town = placeCity(world, 1, at(17, 5), 1);
  captureCity(world, town, 0);
  captureCity(world, town, 1);
  captureCity(world, town, 0);
  expect([...players.citiesLost.subarray(0, 2)]).toEqual([1, 2]);
  pass(3, 1);
  expect(players.lastStandTurns[1]).toBe(3);
  expect(events.filter(({ kind }) => kind === 'last_stand_began')).toHaveLength(1);
});
