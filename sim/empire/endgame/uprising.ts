import type { Seat } from '../../core/rules.ts';
import { hasRoomForCity, placeCity, transferCity } from '../cities/ownership.ts';
import type { Tile } from '../map/hex-grid.ts';
import { musterUnit, strongestUnit, typeOf } from '../military/units.ts';
import { learn } from '../research.ts';
import { NONE, type World } from '../world.ts';

const POPULATION = 4;
const LEAST_GAP = 2;

function gapToNearestCity(world: World, tile: Tile): number {
  let gap = world.grid.size;
  for (let city = 0; city < world.match.cities[0]; city++) {
    gap = Math.min(gap, world.grid.distance(tile, world.cities.tile[city]));
  }
  return gap;
}

/** The empty land nearest the map's edge, and of that, the farthest from any city. Or NONE. */
function edgeSite(world: World): Tile {
  if (!hasRoomForCity(world)) return NONE;
  const { grid } = world;
  let site = NONE;
  let best = -Infinity;
  let margin = grid.size;
  for (const tile of world.map.land) {
    if (grid.margin(tile) > margin) continue;
    const gap = world.tiles.holder[tile] === NONE ? gapToNearestCity(world, tile) : 0;
    const appeal = gap - grid.margin(tile) * grid.size;
    if (gap < LEAST_GAP || appeal <= best) continue;
    best = appeal;
    site = tile;
    margin = grid.margin(tile);
  }
  return site;
}

/** With no room for a new city, the ruler's newest one without a garrison revolts, though never its last. */
function revolt(world: World, seat: Seat, ruler: Seat): Tile {
  for (let nth = world.players.cities[ruler] - 1; nth > 0; nth--) {
    const city = world.cityOf(ruler, nth);
    if (world.tiles.units[world.cities.tile[city]] > 0) continue;
    transferCity(world, city, seat);
    return world.cities.tile[city];
  }
  return NONE;
}

function arm(world: World, seat: Seat, ruler: Seat, tile: Tile, units: number): void {
  const model = strongestUnit(world, ruler);
  const usable = model !== NONE && !typeOf(world, model).class.sails && !typeOf(world, model).legendary;
  const type =
    usable && world.bans[seat].units[typeOf(world, model).index] === 0 ? typeOf(world, model) : world.rules.escort;
  for (let count = 0; count < units; count++) musterUnit(world, seat, type, tile);
  for (const tech of world.rules.techs) {
    if (!tech.legendary && world.knows(ruler, tech.index) && !world.knows(seat, tech.index)) learn(world, seat, tech);
  }
  world.players.researching[seat] = NONE;
}

/** Raises a faction against a ruler, with a city, the ruler's techs and copies of its best unit. Gives the place, or NONE. */
export function raiseUprising(world: World, seat: Seat, ruler: Seat, units: number): Tile {
  if (!world.isAlive(seat)) world.players.aliveSince[seat] = world.turn;
  let tile = edgeSite(world);
  if (tile === NONE) tile = revolt(world, seat, ruler);
  else placeCity(world, seat, tile, POPULATION);
  if (tile !== NONE) arm(world, seat, ruler, tile, units);
  return tile;
}
