import { UNREACHABLE } from '../../../sim/empire/map/flood.ts';
import type { Tile } from '../../../sim/empire/map/hex-grid.ts';
import { takeStep } from '../../../sim/empire/military/movement.ts';
import { canStand, seatOf, typeOf } from '../../../sim/empire/military/units.ts';
import { NONE, type Unit, type World } from '../../../sim/empire/world.ts';

/** Outweighs any move cost, so that terrain only breaks ties. */
const STEP = 32;

/** The neighbour that is the fewest `steps` from the goal. Sideways will do; back will not. */
function nextTile(world: World, unit: Unit, steps: Uint8Array, cameFrom: Tile): Tile {
  const { grid } = world;
  const { around } = grid;
  const { terrain } = world.map;
  const type = typeOf(world, unit);
  const { moveCosts } = type.class;
  const from = world.units.tile[unit];
  let next = NONE;
  const stepsLeft = steps[from];
  let least = STEP * (1 + stepsLeft);
  for (let at = grid.first(from), end = grid.end(from, 1); at < end; at++) {
    const tile = around[at];
    if (steps[tile] > stepsLeft) continue;
    const effort = STEP * steps[tile] + moveCosts[terrain[tile]];
    if (effort >= least || tile === cameFrom || !canStand(world, seatOf(unit), type, tile)) continue;
    next = tile;
    least = effort;
  }
  return next;
}

function advance(world: World, unit: Unit, goal: Tile, within: number, steps: Uint8Array): boolean {
  const { tile, moves } = world.units;
  let cameFrom = NONE;
  while (moves[unit] > 0 && world.grid.distance(goal, tile[unit]) > within) {
    const next = nextTile(world, unit, steps, cameFrom);
    if (next === NONE) break;
    cameFrom = tile[unit];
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
  const route = sails ? world.map.stepsBySea(goal) : world.map.stepsByLand(goal);
  if (route[from] === UNREACHABLE || (sails && route[from] === 1)) return false;
  return advance(world, unit, goal, within, route);
}

/** Like `march`, but in a straight line: a quarry moves every turn, and a route to each tile would cost too much. */
export function chase(world: World, unit: Unit, quarry: Tile, within: number): boolean {
  return advance(world, unit, quarry, within, world.grid.distancesTo(quarry));
}
