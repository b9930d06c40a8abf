import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { leveredScience, lossTolerance, techPickFactor } from '../../../sim/empire/catch-up.ts';
import { outputOf } from '../../../sim/empire/cities/output.ts';
import { foundCity, placeCity } from '../../../sim/empire/cities/ownership.ts';
import { PRODUCTION, SCIENCE } from '../../../sim/empire/effects.ts';
import { flood, UNREACHABLE } from '../../../sim/empire/map/flood.ts';
import { firstUnit, typeOf } from '../../../sim/empire/military/units.ts';
import { MetricReader } from '../../../sim/empire/records/metrics.ts';
import { startResearch } from '../../../sim/empire/research.ts';
import { createWorld } from '../../../sim/empire/setup.ts';
import { at, board, refusalOf, rulesWith } from './board.ts';

test('every start is apart from the others, and joined to them by land', () => {
  const rulesets = [1, 2, 3].map((size) => rulesWith({ 'map.size': size }));
  const holds = (seed, seats, rules) => {
    const { map, cities, grid } = createWorld(rules, seats, seed);
    const starts = [...cities.tile.subarray(0, seats)];
    for (const [a, b] of starts.flatMap((a, index) => starts.slice(index + 1).map((b) => [a, b]))) {
      expect(grid.distance(a, b)).toBeGreaterThanOrEqual(seats === 2 ? 7 : 3);
      expect(map.stepsByLand(a, b)[b]).toBeLessThan(UNREACHABLE);
    }
    expect(new Set(map.terrain).size).toBe(5);
  };
  fc.assert(fc.property(fc.nat(), fc.integer({ min: 2, max: 8 }), fc.constantFrom(...rulesets), holds));
});

test('a route is the same up to where it is asked from, whatever was asked before', () => {
  const rules = rulesWith();
  const holds = (seed, goalPick, picks) => {
    const { map, grid } = createWorld(rules, 2, seed);
    const goal = map.land[goalPick % map.land.length];
    const whole = flood(grid, map.dry, goal, 1);
    for (const from of picks.map((pick) => map.land[pick % map.land.length])) {
      const nearer = (route) => route.map((steps) => (steps <= whole[from] ? steps : UNREACHABLE));
      expect(nearer(map.stepsByLand(goal, from)).join()).toBe(nearer(whole).join());
    }
  };
  fc.assert(fc.property(fc.nat(), fc.nat(), fc.array(fc.nat(), { minLength: 3, maxLength: 3 }), holds));
});

test('a handicap changes what a seat starts with and yields, and not the map', () => {
  const fair = createWorld(rulesWith(), 2, 5);
  const tilted = createWorld(rulesWith({ 'handicap.seat_0.units': 3, 'handicap.seat_1.science': 0.5 }), 2, 5);
  expect(tilted.map.terrain).toEqual(fair.map.terrain);
  expect(tilted.players.units[0] - fair.players.units[0]).toBe(3);
  expect(outputOf(tilted, 1, SCIENCE)).toBe(outputOf(fair, 1, SCIENCE) / 2);
});

test('a settler founds a city, but not near another', () => {
  const { world, put, players } = board();
  const near = put(0, 'settler', at(7, 5));
  expect(refusalOf(world, () => foundCity(world, near))).toBe('bad_site');
  foundCity(world, put(0, 'settler', at(3, 11)));
  expect([players.cities[0], players.units[0]]).toEqual([2, 1]);
});

test('a city grows on food, works more tiles, and spreads its borders by culture', () => {
  const { world, home, pass, players } = board();
  const production = outputOf(world, home, PRODUCTION);
  pass(10);
  expect([world.cities.population[home], players.territory[0]]).toEqual([2, 8]);
  expect(outputOf(world, home, PRODUCTION)).toBe(production + 3);
});

test('a tech needs its prerequisites, and raises the tier', () => {
  const { world, tech, teach, pass, players } = board();
  expect(refusalOf(world, () => startResearch(world, 0, tech('drill')))).toBe('tech_unavailable');
  teach(0, 'spearcraft', 'masonry');
  expect(players.tier[0]).toBe(1);
  startResearch(world, 0, tech('drill'));
  pass(50);
  expect(players.tier[0]).toBe(2);
});

test('a treasury that cannot pay its upkeep loses its dearest unit, and owes nothing', () => {
  const { world, put, pass, players } = board();
  put(0, 'militia', at(3, 5));
  put(0, 'war_titan', at(3, 5));
  pass();
  expect([players.gold[0], players.units[0], typeOf(world, firstUnit(0)).id]).toEqual([0, 1, 'militia']);
});

describe('the catch-up levers', () => {
  const behindByTwo = (knobs) => {
    const scene = board(
      Object.fromEntries(Object.entries(knobs).map(([name, value]) => [`ai_modifiers.${name}`, value])),
    );
    scene.teach(1, 'iron_working');
    return scene.world;
  };

  test('give more science by tiers behind, multiplying the sole-city floor', () => {
    const world = behindByTwo({ catch_up_research_per_tier: 0.25, sole_city_science_floor: 40 });
    expect([100, 10].map((science) => leveredScience(world, 0, science))).toEqual([150, 60]);
    expect(leveredScience(world, 1, 10)).toBe(10);
    placeCity(world, 0, at(3, 11), 1);
    expect(leveredScience(world, 0, 10)).toBe(15);
  });

  test('brake the leader by tiers ahead, without helping the loser', () => {
    const world = behindByTwo({ leader_research_brake: 0.5, catch_up_research_per_tier: 0 });
    expect([0, 1].map((seat) => leveredScience(world, seat, 100))).toEqual([100, 50]);
    expect(leveredScience(behindByTwo({}), 1, 100)).toBe(100);
  });

  test('do nothing at their neutral values', () => {
    const neutral = {
      catch_up_research_per_tier: 0,
      sole_city_science_floor: 0,
      catch_up_tech_pick: 1,
      catch_up_loss_tolerance: 1,
    };
    const world = behindByTwo(neutral);
    expect([leveredScience(world, 0, 10), techPickFactor(world, 0), lossTolerance(world, 0)]).toEqual([10, 1000, 1000]);
  });
});

test('the metrics of a hollow endgame follow gold, options and novelty', () => {
  const { world, home, give, players, pass, teach } = board();
  const reader = new MetricReader(world, ['a', 'b']);
  const read = () => ({ ...reader.read()[0] });
  // Five techs, and the barracks, archery range, monument, walls and farm.
  expect(read().affordable_options).toBe(10);
  give(home, 'farm');
  expect(read().affordable_options).toBe(9);
  players.gold[0] = 100;
  expect(read().affordable_options).toBe(10);
  pass();
  expect(read()).toMatchObject({ unspent_gold: 100, gold: 110 });
  teach(0, 'writing');
  pass(7);
  expect(read().turns_since_novelty).toBe(7);
});
