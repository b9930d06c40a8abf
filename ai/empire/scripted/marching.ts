import type { Seat } from '../../../sim/core/rules.ts';
import { UNREACHABLE } from '../../../sim/empire/map/flood.ts';
import type { Tile } from '../../../sim/empire/map/hex-grid.ts';
import { takeStep } from '../../../sim/empire/military/movement.ts';
import { canStand, seatOf, typeOf } from '../../../sim/empire/military/units.ts';
import type { UnitType } from '../../../sim/empire/ruleset/unit-types.ts';
import { NONE, type Unit, type World } from '../../../sim/empire/world.ts';

/** Outweighs any move cost, so that terrain only breaks ties. */
const STEP = 32;

/** The neighbour that is the fewest `steps` from the goal. Sideways will do; back will not. */
function nextTile(world: World, seat: Seat, type: UnitType, from: Tile, steps: Uint8Array, cameFrom: Tile): Tile {
  const { grid } = world;
  const { around } = grid;
  const { terrain } = world.map;
  const { moveCosts } = type.class;
  let next = NONE;
  let least = STEP * (1 + steps[from]);
  for (let at = grid.first(from), end = grid.end(from, 1); at < end; at++) {
    const tile = around[at];
    if (STEP * steps[tile] >= least) continue;
    const effort = STEP * steps[tile] + moveCosts[terrain[tile]];
    if (effort >= least || tile === cameFrom || !canStand(world, seat, type, tile)) continue;
    next = tile;
    least = effort;
  }
  return next;
}

function advance(world: World, unit: Unit, goal: Tile, within: number, steps: Uint8Array): boolean {
  const { tile, moves } = world.units;
  const distances = world.grid.distancesTo(goal);
  const type = typeOf(world, unit);
  let cameFrom = NONE;
  while (moves[unit] > 0 && distances[tile[unit]] > within) {
    const from = tile[unit];
    const next = nextTile(world, seatOf(unit), type, from, steps, cameFrom);
    if (next === NONE) break;
    cameFrom = from;
    takeStep(world, unit, next);
  }
  return cameFrom !== NONE;
}

/** Moves a unit toward a city or a site until it is `within` some tiles of it, and says whether it moved. */
export function march(world: World, unit: Unit, goal: Tile, within: number): boolean {
  const from = world.units.tile[unit];
  if (world.grid.distance(goal, from) <= within) return false;
  const { flies, sails } = typeOf(world, unit).class;
  if (flies) return chase(world, unit, goal, within);
  const route = sails ? world.map.stepsBySea(goal) : world.map.stepsByLand(goal, from);
  if (route[from] === UNREACHABLE || (sails && route[from] === 1)) return false;
  return advance(world, unit, goal, within, route);
}

/** Like `march`, but in a straight line: a quarry moves every turn, and a route to each tile would cost too much. */
export function chase(world: World, unit: Unit, quarry: Tile, within: number): boolean {
  return advance(world, unit, quarry, within, world.grid.distancesTo(quarry));
}
