import { scale, toFixed } from '../../core/fixed.ts';
import type { Random } from '../../core/random.ts';
import { MAP_SIZES, TERRAIN_NAMES } from '../schema/core-rules.ts';
import type { EmpireData } from '../schema/empire-data.ts';
import { flood, UNREACHABLE } from './flood.ts';
import { GameMap, WATER } from './game-map.ts';
import { type HexGrid, hexGrid, type Tile } from './hex-grid.ts';

type MapRule = EmpireData['map'];

const [PLAINS, FOREST, HILLS, MOUNTAINS] = TERRAIN_NAMES.keys();
const NOISE_RANGE = 1024;
/** By distance from the map's side, how far the ground is lowered, so that a sea surrounds the land. */
const SHELF = [170, 60, 15];
const LEAST_START_MOVES = 6;

function smoothNoise(grid: HexGrid, passes: number, dice: Random): Int32Array {
  const { around } = grid;
  const heights = new Int32Array(grid.size);
  for (let tile = 0; tile < grid.size; tile++) heights[tile] = dice.int(NOISE_RANGE);
  for (let pass = 0; pass < passes; pass++) {
    for (let tile = 0; tile < grid.size; tile++) {
      const end = grid.end(tile, 1);
      let sum = heights[tile];
      for (let at = grid.first(tile); at < end; at++) sum += heights[around[at]];
      heights[tile] = sum / (1 + end - grid.first(tile));
    }
  }
  return heights;
}

/** The height that the lowest `share` of some tiles stay under. */
function level(heights: Int32Array, tiles: readonly Tile[], share: number): number {
  const counts = new Int32Array(NOISE_RANGE);
  for (const tile of tiles) counts[heights[tile]]++;
  let height = 0;
  for (let wanted = scale(tiles.length, toFixed(share)); wanted > 0; height++) wanted -= counts[height];
  return height;
}

/** One continent of plains, on at least two fifths of the map. Islands are sunk, so all land is connected. */
function raiseContinent(grid: HexGrid, rule: MapRule, dice: Random): GameMap {
  const heights = smoothNoise(grid, 2, dice);
  for (let tile = 0; tile < grid.size; tile++) {
    const margin = grid.margin(tile);
    if (margin < SHELF.length) heights[tile] = Math.max(0, heights[tile] - SHELF[margin]);
  }
  const terrain = new Uint8Array(grid.size);
  // It ends: with the sea at 0 the whole map is one continent.
  for (let sea = level(heights, grid.tiles, rule.water_share); ; sea--) {
    for (let tile = 0; tile < grid.size; tile++) terrain[tile] = heights[tile] < sea ? WATER : PLAINS;
    const draft = new GameMap(grid, terrain);
    if (draft.land.length === 0) continue;
    const steps = flood(grid, draft.dry, draft.land[dice.int(draft.land.length)], 1);
    for (const tile of draft.land) if (steps[tile] === UNREACHABLE) terrain[tile] = WATER;
    const continent = new GameMap(grid, terrain);
    if (5 * continent.land.length >= 2 * grid.size && 4 * continent.land.length >= 3 * draft.land.length)
      return continent;
  }
}

export function generateMap(rule: MapRule, dice: Random): GameMap {
  const { width, height } = rule.sizes[MAP_SIZES[rule.size - 1]];
  const map = raiseContinent(hexGrid(width, height), rule, dice);
  const relief = smoothNoise(map.grid, 1, dice);
  const moisture = smoothNoise(map.grid, 1, dice);
  const mountainLine = level(relief, map.land, 1 - rule.mountain_share);
  const hillLine = level(relief, map.land, 1 - rule.mountain_share - rule.hill_share);
  const treeLine = level(moisture, map.land, 1 - rule.forest_share);
  for (const tile of map.land) {
    if (relief[tile] >= mountainLine) map.terrain[tile] = MOUNTAINS;
    else if (relief[tile] >= hillLine) map.terrain[tile] = HILLS;
    else if (moisture[tile] >= treeLine) map.terrain[tile] = FOREST;
  }
  return map;
}

function landAround({ grid, dry }: GameMap, tile: Tile): number {
  const { around } = grid;
  let count = 0;
  for (let at = grid.first(tile), end = grid.end(tile, 2); at < end; at++) count += dry[around[at]];
  return count;
}

function bestStart({ grid, land }: GameMap, room: Uint8Array, others: readonly Tile[]): Tile {
  let start = land[0];
  let best = -1;
  for (let at = 0; at < land.length; at++) {
    let gap = UNREACHABLE;
    for (let other = 0; other < others.length; other++) gap = Math.min(gap, grid.distance(others[other], land[at]));
    const appeal = gap < 3 ? gap : 2 * gap + room[land[at]];
    if (appeal <= best) continue;
    best = appeal;
    start = land[at];
  }
  return start;
}

/** Starts that are far apart and have land around them, dealt to the seats at random. */
export function chooseStarts(map: GameMap, seats: number, dice: Random): Tile[] {
  const { grid, land } = map;
  const room = new Uint8Array(grid.size);
  for (const tile of land) room[tile] = Math.min(landAround(map, tile), 15);
  const starts = Array.from({ length: seats }, () => land[dice.int(land.length)]);
  // Each start in turn moves to the best place that the others leave it.
  for (let move = 0; move < Math.max(LEAST_START_MOVES, 2 * seats); move++) {
    const mover = move % seats;
    starts[mover] = bestStart(
      map,
      room,
      starts.filter((_, seat) => seat !== mover),
    );
  }
  for (let seat = seats - 1; seat > 0; seat--) {
    const other = dice.int(seat + 1);
    [starts[seat], starts[other]] = [starts[other], starts[seat]];
  }
  return starts;
}
