import { TERRAIN_NAMES } from '../schema/core-rules.ts';
import type { HexGrid, Tile } from './hex-grid.ts';

export const WATER: number = TERRAIN_NAMES.indexOf('water');
export const UNREACHABLE = 255;

/** How near a ship must come to a place on land to have reached it. */
const SHORE_REACH = 2;

/** The ground that a match is played on. It never changes, so every copy of a world shares it. */
export class GameMap {
  declare readonly grid: HexGrid;
  declare readonly terrain: Uint8Array;
  readonly land: Tile[] = [];
  declare private readonly landRoutes: (Uint8Array | undefined)[];
  declare private readonly seaRoutes: (Uint8Array | undefined)[];
  declare private readonly frontier: Int16Array;

  constructor(grid: HexGrid, terrain: Uint8Array) {
    this.grid = grid;
    this.terrain = terrain;
    for (let tile = 0; tile < grid.size; tile++) if (terrain[tile] !== WATER) this.land.push(tile);
    this.landRoutes = new Array(grid.size).fill(undefined);
    this.seaRoutes = new Array(grid.size).fill(undefined);
    this.frontier = new Int16Array(grid.size);
  }

  isCoastal(tile: Tile): boolean {
    const { grid } = this;
    for (let at = grid.first(tile), end = grid.end(tile, 1); at < end; at++) {
      if (this.terrain[grid.around[at]] === WATER) return true;
    }
    return false;
  }

  /** By tile, the steps over land to `goal`. */
  stepsByLand(goal: Tile): Uint8Array {
    this.landRoutes[goal] ??= this.flood(goal, false);
    return this.landRoutes[goal];
  }

  /** By tile, the steps over water to the shore by `goal`. */
  stepsBySea(goal: Tile): Uint8Array {
    this.seaRoutes[goal] ??= this.flood(goal, true);
    return this.seaRoutes[goal];
  }

  private flood(goal: Tile, overWater: boolean): Uint8Array {
    const { grid, terrain, frontier } = this;
    const { around } = grid;
    const steps = new Uint8Array(grid.size).fill(UNREACHABLE);
    steps[goal] = 0;
    frontier[0] = goal;
    for (let next = 0, count = 1; next < count; next++) {
      const tile = frontier[next];
      const onward = Math.min(steps[tile] + 1, UNREACHABLE - 1);
      const end = grid.end(tile, overWater && tile === goal ? SHORE_REACH : 1);
      for (let at = grid.first(tile); at < end; at++) {
        const neighbour = around[at];
        if (steps[neighbour] !== UNREACHABLE || (terrain[neighbour] === WATER) !== overWater) continue;
        steps[neighbour] = onward;
        frontier[count++] = neighbour;
      }
    }
    return steps;
  }
}
