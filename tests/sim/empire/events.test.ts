import { describe, expect, test } from 'vitest';
import { captureCity, placeCity } from '../../../sim/empire/cities/ownership.ts';
import { productionOf } from '../../../sim/empire/cities/training.ts';
import {
  answerEvent,
  BATTLE,
  FIGHT,
  FORTIFY,
  LIFT_CURSE,
  PACT,
  PAY,
  TRIBUTE,
} from '../../../sim/empire/endgame/answers.ts';
import { beginEvent, CURSE, DRAGON, DYNASTY, HORDE, isInPool, rollEvent } from '../../../sim/empire/endgame/events.ts';
import { checkDomination, winnerOf } from '../../../sim/empire/endgame/victory.ts';
import { Clash, forecast } from '../../../sim/empire/military/combat.ts';
import { firstUnit, typeOf } from '../../../sim/empire/military/units.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { at, board, empireData, refusalOf } from './board.ts';

const TOWNS = [
  [0, 0],
  [5, 0],
  [10, 0],
  [15, 0],
  [0, 10],
  [5, 10],
  [10, 10],
  [15, 10],
  [8, 5],
];

function realm(turn, cities = 1, knobs = {}) {
  const scene = board(knobs);
  scene.setTurn(turn);
  for (const [x, y] of TOWNS.slice(0, cities - 1)) placeCity(scene.world, 0, at(x, y), 1);
  return { ...scene, answer: (answer) => refusalOf(scene.world, () => answerEvent(scene.world, 0, answer)) };
}

function facing(event) {
  const scene = realm(40);
  beginEvent(scene.world, 0, event);
  return scene;
}

test('each player rolls 10% a turn', () => {
  const { world, players } = realm(30, 1, { 'events.chance': empireData.defaults.events.chance });
  let count = 0;
  for (let roll = 0; roll < 20_000; roll++) {
    rollEvent(world, 0);
    if (players.pendingEvent[0] === HORDE) count++;
    players.pendingEvent[0] = NONE;
  }
  expect(count / 20_000).toBeCloseTo(0.1, 2);
});

test('the pool opens at five cities or on turn 30', () => {
  const isOpen = (turn, cities) => isInPool(realm(turn, cities).world, 0, HORDE);
  expect([isOpen(29, 4), isOpen(30, 4), isOpen(29, 5)]).toEqual([false, true, true]);
});

test('with the switch off nothing happens', () => {
  const { pass, events } = realm(60, 10, { 'events.chance': 1, 'events.enabled': false });
  pass(20);
  expect(events.filter(({ kind }) => kind === 'event')).toEqual([]);
});

describe('the barbarian horde', () => {
  test('fought, takes 25% from the strongest unit and gives 800 gold and 10 morale', () => {
    const { world, put, answer, players } = facing(HORDE);
    expect(answer(FIGHT)).toBe('no_army');
    const units = [put(0, 'militia', at(3, 5)), put(0, 'knight', at(3, 5))];
    answer(FIGHT);
    expect(units.map((unit) => world.units.health[unit])).toEqual([100, 75]);
    expect([players.gold[0], players.morale[0]]).toEqual([800, 60]);
    expect(answer(FIGHT)).toBe('nothing_to_answer');
  });

  test('gives nothing for a unit that does not survive', () => {
    const { world, put, answer, players } = facing(HORDE);
    world.units.health[put(0, 'knight', at(3, 5))] = 25;
    answer(FIGHT);
    expect([players.units[0], players.gold[0], players.morale[0]]).toEqual([0, 0, 50]);
  });

  test('paid, takes 1,500 gold and 5 morale', () => {
    const { answer, players } = facing(HORDE);
    players.gold[0] = 1499;
    expect(answer(PAY)).toBe('cannot_afford');
    players.gold[0] = 1600;
    answer(PAY);
    expect([players.gold[0], players.morale[0]]).toEqual([100, 45]);
  });

  test('fortified against, takes 200 stone and gives every city 30 defence for 5 turns', () => {
    const { world, put, answer, players, pass } = realm(40, 2, { 'units.knight.strength': 30 });
    beginEvent(world, 0, HORDE);
    const raiders = [
      [put(1, 'knight', at(4, 5)), at(3, 5)],
      [put(1, 'knight', at(1, 0)), at(0, 0)],
    ];
    // Against a strength of 30, the blow that comes back equals the defence.
    const defences = () => raiders.map(([unit, tile]) => forecast(world, unit, tile, new Clash()).retaliation);
    players.stone[0] = 250;
    answer(FORTIFY);
    expect(players.stone[0]).toBe(50);
    pass(4);
    expect(defences()).toEqual([39, 39]);
    pass();
    expect(defences()).toEqual([9, 9]);
  });

  test("unanswered for 3 turns, takes 30% of the weakest city's people and stops its buildings for 3 turns", () => {
    const { world, give, home, pass, players } = realm(40, 1, {
      'cities.growth_cost': 10_000,
      'cities.food_per_citizen': 0,
    });
    const town = placeCity(world, 0, at(3, 11), 10);
    give(home, 'walls');
    give(town, 'mana_well');
    beginEvent(world, 0, HORDE);
    pass(2);
    expect(world.cities.population[town]).toBe(10);
    pass();
    expect([world.cities.population[town], players.mana[0]]).toEqual([7, 30]);
    pass(3);
    expect(players.mana[0]).toBe(30);
    pass();
    expect(players.mana[0]).toBe(40);
  });
});

describe('the dragon', () => {
  test('awakens from turn 40, once basic magic is known, and only once', () => {
    const { world, teach, setTurn, answer, players } = realm(40);
    expect(isInPool(world, 0, DRAGON)).toBe(false);
    teach(0, 'basic_magic');
    setTurn(39);
    expect(isInPool(world, 0, DRAGON)).toBe(false);
    setTurn(40);
    expect(isInPool(world, 0, DRAGON)).toBe(true);
    beginEvent(world, 0, DRAGON);
    players.gold[0] = 700;
    answer(TRIBUTE);
    expect([players.gold[0], isInPool(world, 0, DRAGON)]).toEqual([100, false]);
  });

  test('yields its hoard to a battle', () => {
    const { world, put, answer, players } = facing(DRAGON);
    const knight = put(0, 'knight', at(3, 5));
    answer(BATTLE);
    expect([world.units.health[knight], players.gold[0]]).toEqual([20, 1000]);
  });

  test('serves for a pact of mana', () => {
    const { world, answer, players } = facing(DRAGON);
    players.mana[0] = 200;
    answer(PACT);
    expect([players.mana[0], typeOf(world, firstUnit(0)).id]).toEqual([0, 'pact_dragon']);
  });
});

test("a rival dynasty rises from turn 50 against ten cities, at the map's edge, and is no player", () => {
  const rises = (turn, cities) => isInPool(realm(turn, cities).world, 0, DYNASTY);
  expect([rises(49, 10), rises(50, 9), rises(50, 10)]).toEqual([false, false, true]);
  const { world, players, abroad } = realm(50, 10);
  beginEvent(world, 0, DYNASTY);
  expect([players.cities[2], players.units[2]]).toEqual([1, 4]);
  expect(world.grid.margin(world.cities.tile[world.cityOf(2, 0)])).toBe(0);
  captureCity(world, abroad, 0);
  checkDomination(world);
  expect(winnerOf(world)).toBe(0);
});

test("an ancient curse, from turn 35, stops a temple city's production until mana is paid", () => {
  const { world, give, home, setTurn, answer, players, pass } = realm(35);
  expect(isInPool(world, 0, CURSE)).toBe(false);
  give(home, 'temple');
  setTurn(34);
  expect(isInPool(world, 0, CURSE)).toBe(false);
  setTurn(35);
  expect(isInPool(world, 0, CURSE)).toBe(true);
  beginEvent(world, 0, CURSE);
  pass(15);
  expect([players.production[0], answer(LIFT_CURSE)]).toEqual([0, 'cannot_afford']);
  pass();
  answer(LIFT_CURSE);
  expect(players.mana[0]).toBe(0);
  expect(productionOf(world, home)).toBeGreaterThan(0);
});

test('the crown gives 5,000 prestige, once, for half the land 10 turns running', () => {
  const { pass, players } = realm(1, 1, { 'cities.yields.culture': 0 });
  const hold = (tiles, turns) => {
    players.territory[0] = tiles;
    pass(turns);
    return players.prestige[0];
  };
  expect([hold(120, 9), hold(119, 1), hold(120, 9), hold(120, 1), hold(120, 20)]).toEqual([0, 0, 0, 5000, 5000]);
});
