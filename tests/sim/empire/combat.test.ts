import { expect, test } from 'vitest';
import { wallsOf } from '../../../sim/empire/cities/output.ts';
import { attack, Clash, forecast } from '../../../sim/empire/military/combat.ts';
import { step } from '../../../sim/empire/military/movement.ts';
import { typeOf } from '../../../sim/empire/military/units.ts';
import { at, board, refusalOf } from './board.ts';

const FIELD = at(8, 5);

function duel(knobs = {}, options = {}, [attacker, defender] = ['spearman', 'spearman'], from = at(7, 5)) {
  const scene = board(knobs, options);
  const units = { attacker: scene.put(0, attacker, from), defender: scene.put(1, defender, FIELD) };
  return { ...scene, ...units, clash: () => forecast(scene.world, units.attacker, FIELD, new Clash()) };
}

test("damage is inversely proportional to the defender's strength, and the defender hits back", () => {
  const against = (strength) => duel({ 'units.militia.strength': strength }, {}, ['spearman', 'militia']).clash();
  expect([4, 8, 16].map((strength) => against(strength).damage)).toEqual([60, 30, 15]);
  expect([4, 8, 16].map((strength) => against(strength).retaliation)).toEqual([15, 30, 60]);
});

test('terrain, fortifying and promotions multiply, each once', () => {
  const { world, defender, clash } = duel({ 'combat.damage': 90 }, { terrain: { [FIELD]: 'hills' } });
  expect(clash().damage).toBe(90 / 1.25);
  world.units.fortified[defender] = 1;
  expect(clash().damage).toBe(90 / 1.25 / 1.2);
  world.units.experience[defender] = 20;
  expect(clash().damage).toBe(90 / 1.25 / 1.2 / 1.2);
});

test('a class is stronger against one that it counters', () => {
  const { clash } = duel({ 'units.horseman.strength': 8 }, {}, ['spearman', 'horseman']);
  expect(clash().damage).toBe(42);
});

test('a real attack is the forecast with a seeded roll', () => {
  const damageOn = (seed, knobs) => {
    const { world, attacker, defender } = duel(knobs, { seed });
    attack(world, attacker, FIELD);
    return 100 - world.units.health[defender];
  };
  expect(damageOn(1, { 'combat.roll_spread': 0 })).toBe(30);
  const rolls = Array.from({ length: 30 }, (_, seed) => damageOn(seed));
  expect(Math.min(...rolls)).toBeGreaterThanOrEqual(24);
  expect(Math.max(...rolls)).toBeLessThanOrEqual(36);
  expect(new Set(rolls).size).toBeGreaterThan(5);
  expect(damageOn(7)).toBe(rolls[7]);
});

test('a ranged unit strikes from afar, where melee cannot answer or attack', () => {
  const { world, defender, clash } = duel({}, {}, ['archer', 'spearman'], at(6, 5));
  expect(clash().retaliation).toBe(0);
  expect(refusalOf(world, () => attack(world, defender, at(6, 5)))).toBe('out_of_reach');
});

test('a unit that rests heals and fortifies, and one that fights does neither', () => {
  const { world, attacker, pass } = duel({ 'combat.roll_spread': 0 });
  attack(world, attacker, FIELD);
  expect(refusalOf(world, () => attack(world, attacker, FIELD))).toBe('no_moves');
  pass();
  expect([world.units.health[attacker], world.units.fortified[attacker]]).toEqual([70, 0]);
  pass();
  expect([world.units.health[attacker], world.units.fortified[attacker]]).toEqual([78, 1]);
});

test('a city falls once its walls and then its garrison have, and its last owner is out', () => {
  const { world, put, abroad, events, players } = board({ 'units.legionary.strength': 1000 });
  put(1, 'militia', at(12, 5));
  const [first, second, third] = [0, 1, 2].map(() => put(0, 'legionary', at(11, 5)));
  attack(world, first, at(12, 5));
  expect([wallsOf(world, abroad), players.units[1]]).toEqual([0, 1]);
  attack(world, second, at(12, 5));
  expect([world.cities.owner[abroad], players.units[1]]).toEqual([1, 0]);
  const flyer = put(0, 'biplane', at(13, 5));
  expect(refusalOf(world, () => attack(world, flyer, at(12, 5)))).toBe('no_target');
  attack(world, third, at(12, 5));
  expect(world.cities.owner[abroad]).toBe(0);
  expect(events.slice(-3).map(({ kind }) => kind)).toEqual(['captured', 'eliminated', 'victory']);
});

test('ships sail, aircraft fly, and rough ground slows riders more than walkers', () => {
  const terrain = { [at(8, 5)]: 'water', [at(9, 5)]: 'water', [at(7, 4)]: 'forest' };
  const { world, put } = board({ 'army.per_tile': 8 }, { terrain });
  const movesAfter = (id, from, to) => {
    const unit = put(0, id, from);
    return refusalOf(world, () => step(world, unit, to)) ?? typeOf(world, unit).moves - world.units.moves[unit];
  };
  expect(movesAfter('galley', at(8, 5), at(9, 5))).toBe(1);
  expect(movesAfter('galley', at(8, 5), at(7, 5))).toBe('tile_blocked');
  expect(movesAfter('spearman', at(7, 5), at(8, 5))).toBe('tile_blocked');
  expect(movesAfter('biplane', at(7, 5), at(8, 5))).toBe(1);
  expect(['clay_golem', 'spearman', 'horseman'].map((id) => movesAfter(id, at(7, 5), at(7, 4)))).toEqual([1, 2, 3]);
});
