import { TERRAIN_NAMES } from '../schema/core-rules.ts';
import { flood, UNREACHABLE } from './flood.ts';
import type { HexGrid, Tile } from './hex-grid.ts';

export const WATER: number = TERRAIN_NAMES.indexOf('water');

/** How near a ship must come to a place on land to have reached it. */
const SHORE_REACH = 2;

/** The ground that a match is played on. It never changes, so every copy of a world shares it. */
export class GameMap {
  declare readonly grid: HexGrid;
  declare readonly terrain: Uint8Array;
  readonly land: Tile[] = [];
  /** By tile, 1 for land, and 1 for water. */
  declare readonly dry: Uint8Array;
  declare private readonly wet: Uint8Array;
  declare private readonly landRoutes: (Uint8Array | undefined)[];
  declare private readonly seaRoutes: (Uint8Array | undefined)[];

  constructor(grid: HexGrid, terrain: Uint8Array) {
    this.grid = grid;
    this.terrain = terrain;
    for (let tile = 0; tile < grid.size; tile++) if (terrain[tile] !== WATER) this.land.push(tile);
    this.dry = new Uint8Array(grid.size);
    this.wet = new Uint8Array(grid.size).fill(1);
    for (const tile of this.land) {
      this.dry[tile] = 1;
      this.wet[tile] = 0;
    }
    this.landRoutes = new Array(grid.size).fill(undefined);
    this.seaRoutes = new Array(grid.size).fill(undefined);
  }

  isCoastal(tile: Tile): boolean {
    const { grid } = this;
    for (let at = grid.first(tile), end = grid.end(tile, 1); at < end; at++) {
      if (this.terrain[grid.around[at]] === WATER) return true;
    }
    return false;
  }

  /** By tile, the steps over land to `goal`. Tiles farther off than `from` may be left UNREACHABLE. */
  stepsByLand(goal: Tile, from: Tile): Uint8Array {
    const known = this.landRoutes[goal];
    if (known && known[from] !== UNREACHABLE) return known;
    // Most goals are only ever a settler's, near by. One that is wanted from farther off gets its whole route.
    const route = flood(this.grid, this.dry, goal, 1, known ? undefined : from);
    this.landRoutes[goal] = route;
    return route;
  }

  /** By tile, the steps over water to the shore by `goal`. */
  stepsBySea(goal: Tile): Uint8Array {
    this.seaRoutes[goal] ??= flood(this.grid, this.wet, goal, SHORE_REACH);
    return this.seaRoutes[goal];
  }
}
