import type { Tile } from '../map/hex-grid.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import type { Unit, World } from '../world.ts';
import { canStand, enterTile, leaveTile, seatOf, typeOf } from './units.ts';

export function stepRefusal(world: World, unit: Unit, tile: Tile): Refusal | undefined {
  if (world.units.moves[unit] === 0) return 'no_moves';
  if (world.grid.distance(world.units.tile[unit], tile) !== 1) return 'out_of_reach';
  return canStand(world, seatOf(unit), typeOf(world, unit), tile) ? undefined : 'tile_blocked';
}

/** Takes a step that the caller knows `stepRefusal` to allow. */
export function takeStep(world: World, unit: Unit, tile: Tile): void {
  const { moves } = world.units;
  moves[unit] = Math.max(0, moves[unit] - typeOf(world, unit).class.moveCosts[world.map.terrain[tile]]);
  leaveTile(world, unit);
  enterTile(world, unit, tile);
}

/** Moves a unit to a neighbouring tile. Its last movement point is always enough, whatever the terrain costs. */
export function step(world: World, unit: Unit, tile: Tile): void {
  refuseIf(stepRefusal(world, unit, tile), typeOf(world, unit).id);
  takeStep(world, unit, tile);
}
