import { expect } from 'vitest';
import { placeCity } from '../../../sim/empire/cities/ownership.ts';
import { addBuilding } from '../../../sim/empire/cities/stacking.ts';
import { GameMap } from '../../../sim/empire/map/game-map.ts';
import { hexGrid } from '../../../sim/empire/map/hex-grid.ts';
import { musterUnit } from '../../../sim/empire/military/units.ts';
import { learn } from '../../../sim/empire/research.ts';
import { RuleError } from '../../../sim/empire/rule-error.ts';
import { loadEmpireData } from '../../../sim/empire/ruleset/load-data.ts';
import { compileRuleset } from '../../../sim/empire/ruleset/ruleset.ts';
import { TERRAIN_NAMES } from '../../../sim/empire/schema/core-rules.ts';
import { emptyWorld } from '../../../sim/empire/setup.ts';
import { beginTurn, endTurn, nextRound } from '../../../sim/empire/turn.ts';

export const empireData = loadEmpireData();
const WIDTH = 20;
const HEIGHT = 12;

export const at = (x, y) => y * WIDTH + x;

export function rulesWith(knobs = {}, data = empireData) {
  for (const name of Object.keys(knobs)) {
    if (!data.knobs.some((knob) => knob.name === name)) throw new Error(`There is no knob ${name}.`);
  }
  return compileRuleset(data.withKnobs(knobs));
}

/** Plains, with a capital for seat 0 at (3, 5) and one for seat 1 at (12, 5), and no events unless a test asks. */
export function board(knobs = {}, { seats = 2, terrain = {}, data = empireData, seed = 1, banned } = {}) {
  const rules = rulesWith({ 'events.chance': 0, ...knobs }, data);
  const ground = new Uint8Array(WIDTH * HEIGHT);
  for (const [tile, name] of Object.entries(terrain)) ground[tile] = TERRAIN_NAMES.indexOf(name);
  const world = emptyWorld(rules, new GameMap(hexGrid(WIDTH, HEIGHT), ground), seats, seed, banned);
  const events = [];
  world.chronicle = { event: (kind, seat, name) => events.push({ kind, seat, name }), battle() {} };
  const find = (list) => (id) => list.find((entry) => entry.id === id);
  const [building, unitType, tech] = [rules.buildings, rules.unitTypes, rules.techs].map(find);
  return {
    world,
    rules,
    events,
    players: world.players,
    home: placeCity(world, 0, at(3, 5), 1),
    abroad: placeCity(world, 1, at(12, 5), 1),
    building,
    unitType,
    tech,
    put: (seat, id, tile) => musterUnit(world, seat, unitType(id), tile),
    give(city, ...ids) {
      for (const id of ids) addBuilding(world, city, building(id));
    },
    teach(seat, ...ids) {
      for (const id of ids) learn(world, seat, tech(id));
    },
    teachAll(seat) {
      for (const each of rules.techs) learn(world, seat, each);
    },
    setTurn(turn) {
      world.match.turn[0] = turn;
    },
    /** Plays turns in which one seat gives no commands and the others stand still. */
    pass(turns = 1, seat = 0) {
      for (let turn = 0; turn < turns; turn++) {
        beginTurn(world, seat);
        endTurn(world, seat);
        nextRound(world);
      }
    },
  };
}

/** The code of the typed error that a command throws, having checked that it changed nothing. */
export function refusalOf(world, command) {
  const before = world.cells.slice();
  try {
    command();
  } catch (error) {
    expect(error).toBeInstanceOf(RuleError);
    expect(world.cells).toEqual(before);
    return error.code;
  }
  return undefined;
}
