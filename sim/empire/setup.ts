import { ONE, toFixed } from '../core/fixed.ts';
import type { Match } from '../core/game.ts';
import { Random } from '../core/random.ts';
import type { Seat } from '../core/rules.ts';
import { placeCity } from './cities/ownership.ts';
import { FOOD, GOLD, PRODUCTION, SCIENCE, YIELDS } from './effects.ts';
import type { GameMap } from './map/game-map.ts';
import { chooseStarts, generateMap } from './map/generate.ts';
import type { Tile } from './map/hex-grid.ts';
import { musterUnit } from './military/units.ts';
import { offerTech } from './research.ts';
import { bansByFaction } from './ruleset/bans.ts';
import type { Ruleset } from './ruleset/ruleset.ts';
import { NEUTRAL_MORALE } from './stocks.ts';
import { type Chronicle, NONE, World } from './world.ts';

/** Turn 1 on a map where nobody has anything yet. */
export function emptyWorld(
  rules: Ruleset,
  map: GameMap,
  seats: number,
  seed: number,
  banned: Match['banned'] = [],
): World {
  const dice = { combat: new Random(seed, 'combat'), events: new Random(seed, 'events') };
  const world = new World(rules, map, seats, dice, bansByFaction(rules, seats, banned));
  const { match, tiles, players, stacks } = world;
  const unset = [match.winner, tiles.city, tiles.holder, stacks.top];
  for (const column of [...unset, players.researching, players.pendingEvent, players.cursedCity]) column.fill(NONE);
  for (const column of [match.turn, players.tier]) column.fill(1);
  for (const column of [players.yieldFactors, players.traitStrength]) column.fill(ONE);
  players.morale.fill(NEUTRAL_MORALE);
  for (let seat = 0; seat <= seats; seat++) {
    players.known[world.knownRow(seat) + NONE] = 1;
    for (const tech of rules.techs) offerTech(world, seat, tech);
  }
  return world;
}

function settleSeat(world: World, seat: Seat, tile: Tile): void {
  const { gold, yieldFactors } = world.players;
  const handicap = world.rules.data.handicap[`seat_${seat}`];
  gold[seat] = world.rules.data.start.gold;
  yieldFactors[seat * YIELDS + FOOD] = toFixed(handicap.food);
  yieldFactors[seat * YIELDS + PRODUCTION] = toFixed(handicap.production);
  yieldFactors[seat * YIELDS + GOLD] = toFixed(handicap.gold);
  yieldFactors[seat * YIELDS + SCIENCE] = toFixed(handicap.science);
  placeCity(world, seat, tile, 1);
}

function musterSeat(world: World, seat: Seat, tile: Tile): void {
  const { data, escort, settler } = world.rules;
  const handicap = data.handicap[`seat_${seat}`];
  for (let count = 0; count < data.start.escorts + handicap.units; count++) musterUnit(world, seat, escort, tile);
  for (let count = 0; count < data.start.settlers + handicap.settlers; count++) musterUnit(world, seat, settler, tile);
}

/** A new game: the seed's map, and for each seat a capital and its starting units. */
export function createWorld(
  rules: Ruleset,
  seats: number,
  seed: number,
  chronicle?: Chronicle,
  banned?: Match['banned'],
): World {
  const mapDice = new Random(seed, 'map');
  const world = emptyWorld(rules, generateMap(rules.data.map, mapDice), seats, seed, banned);
  world.chronicle = chronicle;
  const starts = chooseStarts(world.map, seats, mapDice);
  for (let seat = 0; seat < seats; seat++) settleSeat(world, seat, starts[seat]);
  for (let seat = 0; seat < seats; seat++) musterSeat(world, seat, starts[seat]);
  return world;
}
