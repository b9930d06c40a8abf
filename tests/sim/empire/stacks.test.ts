import { describe, expect, test } from 'vitest';
import { buildCost, missingChainCost, startBuilding } from '../../../sim/empire/cities/construction.ts';
import { levelUp } from '../../../sim/empire/cities/levels.ts';
import { outputOf, wallsOf } from '../../../sim/empire/cities/output.ts';
import { captureCity, placeCity } from '../../../sim/empire/cities/ownership.ts';
import { isStanding, queueCount, topOf } from '../../../sim/empire/cities/stacking.ts';
import { productionOf, startTraining } from '../../../sim/empire/cities/training.ts';
import { FOOD, GOLD, MANA, SCIENCE } from '../../../sim/empire/effects.ts';
import { loadEmpireData } from '../../../sim/empire/ruleset/load-data.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { at, board, refusalOf } from './board.ts';

function workshop(knobs, options) {
  const scene = board(knobs, options);
  scene.teachAll(0);
  scene.players.gold[0] = 100_000;
  const { world, home, building, unitType } = scene;
  return {
    ...scene,
    build: (id, city = home) => refusalOf(world, () => startBuilding(world, city, building(id))),
    train: (from, id) => refusalOf(world, () => startTraining(world, home, building(from).stack, unitType(id))),
    costOf: (id) => buildCost(world, home, building(id)),
  };
}

const withOverlay = (buildings) => ({ data: loadEmpireData([scratchFolder({ 'mod.json': { buildings } })]) });

test('an upper building needs its predecessor, its tech, and for a harbour a coast', () => {
  expect(workshop().build('infantry')).toBe('predecessor_missing');
  expect(workshop().build('harbour')).toBe('not_coastal');
  expect(workshop({}, { terrain: { [at(4, 5)]: 'water' } }).build('harbour')).toBeUndefined();
  const { build, abroad } = workshop();
  expect(build('library', abroad)).toBe('tech_missing');
});

test('an upgrade costs the difference plus a fee of 15% of its cost, rounded', () => {
  const { give, home, costOf } = workshop({ 'buildings.library.cost': 100, 'buildings.scriptorium.cost': 250 });
  give(home, 'library');
  expect(costOf('scriptorium')).toBe(150 + 38);
});

test('the difference is never negative, and a building may state its own fee', () => {
  const { give, home, costOf } = workshop({}, withOverlay([{ id: 'scriptorium', cost: 10, upgrade_fee: 7 }]));
  give(home, 'library');
  expect(costOf('scriptorium')).toBe(7);
});

test('with direct_build a city may skip the predecessor, and pays in full', () => {
  const { build, costOf, building, give, home } = workshop();
  expect(costOf('armory')).toBe(building('armory').cost);
  expect(build('armory')).toBeUndefined();
  give(home, 'barracks', 'infantry');
  expect(costOf('armory')).toBeLessThan(building('armory').cost);
});

test('the queue charges the upgrade cost, turn by turn', () => {
  const { world, build, give, home, pass, events } = workshop({
    'cities.max_population': 1,
    'buildings.scriptorium.cost': 200,
  });
  give(home, 'library');
  build('scriptorium');
  expect(build('farm')).toBe('queue_busy');
  pass(Math.ceil((50 + 30) / productionOf(world, home)) - 1);
  expect(events.at(-1).kind).not.toBe('built');
  pass();
  expect(events.at(-1)).toEqual({ kind: 'built', seat: 0, name: 'scriptorium' });
});

test("only the top's effects count, whether or not it consumed its predecessor", () => {
  const { world, give, home, building } = workshop();
  const bare = outputOf(world, home, SCIENCE);
  give(home, 'library', 'scriptorium', 'university');
  const standing = ['library', 'scriptorium', 'university'].map((id) => isStanding(world, home, building(id)));
  expect(standing).toEqual([false, true, true]);
  expect(outputOf(world, home, SCIENCE) - bare).toBe(building('university').effects[SCIENCE]);
});

test('single is the default mode, and refuses a second copy', () => {
  const { build, give, home } = workshop({}, withOverlay([{ id: 'gazebo', category: 'culture', tier: 1, cost: 10 }]));
  give(home, 'gazebo');
  expect(build('gazebo')).toBe('already_built');
});

test('a national wonder stands once in an empire, and is lost with its city', () => {
  const { world, build, give, home, building } = workshop();
  const town = placeCity(world, 0, at(3, 11), 1);
  give(home, 'royal_archive');
  expect(build('royal_archive', town)).toBe('already_built');
  captureCity(world, home, 1);
  expect(topOf(world, home, building('royal_archive').stack)).toBeUndefined();
  expect(build('royal_archive', town)).toBeUndefined();
});

test('a parallel stack trains one unit for each of its tiers at once', () => {
  const { give, home, train, pass, players } = workshop({ 'army.supply': 10, 'units.spearman.cost': 1 });
  give(home, 'barracks');
  expect([train('barracks', 'spearman'), train('barracks', 'spearman')]).toEqual([undefined, 'queue_busy']);
  give(home, 'infantry', 'armory');
  expect([0, 1, 2].map(() => train('barracks', 'spearman'))).toEqual([undefined, undefined, 'queue_busy']);
  pass();
  expect(players.units[0]).toBe(3);
});

test("an amplify stack has one queue, whose rate grows with the stack's depth", () => {
  const turnsToTrain = (...stack) => {
    const { give, home, train, pass, players } = workshop({
      'cities.max_population': 1,
      'cities.yields.production': 17,
      'units.sage.cost': 180,
    });
    give(home, ...stack);
    expect([train('library', 'sage'), train('library', 'sage')]).toEqual([undefined, 'queue_busy']);
    let turns = 0;
    for (; players.jobs[0] > 0 && turns < 100; turns++) pass();
    return turns;
  };
  expect(turnsToTrain('library')).toBe(180 / 12);
  expect(turnsToTrain('library', 'scriptorium')).toBe(180 / 15);
  expect(turnsToTrain('library', 'scriptorium', 'university')).toBe(180 / 18);
});

test('a second copy deepens a stack without doubling its effects, up to a limit', () => {
  const { world, give, home, building, build } = workshop();
  give(home, 'walls');
  const walls = wallsOf(world, home);
  give(home, 'walls');
  expect([queueCount(world, home, building('walls')), wallsOf(world, home)]).toEqual([2, walls]);
  expect(build('walls')).toBe('stack_full');
  give(home, 'watchtower');
  expect(build('walls')).toBe('superseded');
});

test('a higher tier widens the roster', () => {
  const { give, home, train, building } = workshop();
  give(home, 'barracks');
  expect(train('barracks', 'swordsman')).toBe('not_on_roster');
  give(home, 'infantry');
  expect(train('barracks', 'swordsman')).toBeUndefined();
  expect(building('armory').roster.map(({ id }) => id)).toEqual(['spearman', 'swordsman', 'man_at_arms']);
});

test('a city has no slot limit', () => {
  const { world, rules, give, home } = workshop();
  give(home, ...rules.buildings.map(({ id }) => id));
  expect(rules.stacks.map((_, stack) => topOf(world, home, stack))).toEqual(
    rules.stacks.map(({ members }) => members.at(-1)),
  );
});

test('the registry says what a building can be upgraded to, and what its missing chain costs', () => {
  const fork = {
    id: 'monastery',
    category: 'science',
    tier: 2,
    cost: 200,
    requires_existing: 'library',
    effects: { science: 20 },
  };
  const { building } = workshop({}, withOverlay([fork]));
  expect(building('library').upgradesTo.map(({ id }) => id)).toEqual(['scriptorium', 'monastery']);
  expect(missingChainCost(undefined, building('university'))).toBe(150 + (250 + 60) + (800 + 180));
  expect(missingChainCost(building('scriptorium'), building('university'))).toBe(800 + 180);
});

describe('levels', () => {
  const toTheTop = (id, effect) => {
    const { world, give, home, building, players } = workshop();
    const bare = outputOf(world, home, effect);
    give(home, id);
    const outputs = [outputOf(world, home, effect) - bare];
    const prices = [];
    for (let level = 1; level < 5; level++) {
      const gold = players.gold[0];
      levelUp(world, home, building(id));
      prices.push(gold - players.gold[0]);
      outputs.push(outputOf(world, home, effect) - bare);
    }
    const refusal = refusalOf(world, () => levelUp(world, home, building(id)));
    return { cost: building(id).cost, prices, outputs, refusal, spent: 100_000 - players.gold[0] };
  };

  test('a farm costs 100 and yields 25, and 1,000 gold takes it to 125, where an upgrade is refused free of charge', () => {
    expect(toTheTop('farm', FOOD)).toEqual({
      cost: 100,
      prices: [100, 200, 300, 400],
      outputs: [25, 50, 75, 100, 125],
      refusal: 'top_level',
      spent: 1000,
    });
  });

  test('a market yields 20 gold, a mana well 10 mana, and a mage tower costs 500 and 5,000 to the top', () => {
    expect(toTheTop('market', GOLD).outputs).toEqual([20, 40, 60, 80, 100]);
    expect(toTheTop('mana_well', MANA).outputs).toEqual([10, 20, 30, 40, 50]);
    expect(toTheTop('mage_tower', MANA)).toMatchObject({ cost: 500, spent: 5000 });
  });

  test('need the gold, a resource building and the switch', () => {
    const refusal = (id, gold, knobs) => {
      const { world, give, home, building, players } = workshop(knobs);
      give(home, id);
      players.gold[0] = gold;
      return refusalOf(world, () => levelUp(world, home, building(id)));
    };
    expect([refusal('farm', 99), refusal('library', 1000), refusal('farm', 100, { 'levels.enabled': false })]).toEqual([
      'cannot_afford',
      'no_levels',
      'no_levels',
    ]);
  });
});
