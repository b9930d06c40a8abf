import { type HexGrid, SIDES, type Tile } from './hex-grid.ts';

export const UNREACHABLE = 255;

const scratch = { unvisited: new Uint8Array(0), frontier: new Int16Array(0) };

/**
 * By tile, the steps to `goal` over the tiles that are 1 in `passable`. The last step may span `reach` tiles.
 * Given `until`, it leaves out the tiles that are farther off than that one.
 */
export function flood(grid: HexGrid, passable: Uint8Array, goal: Tile, reach: number, until?: Tile): Uint8Array {
  const { around, neighbours, size } = grid;
  if (scratch.unvisited.length < size) {
    scratch.unvisited = new Uint8Array(size);
    scratch.frontier = new Int16Array(size);
  }
  const { unvisited, frontier } = scratch;
  const steps = new Uint8Array(size).fill(UNREACHABLE);
  unvisited.set(passable);
  unvisited[goal] = 0;
  steps[goal] = 0;
  let count = 0;
  for (let at = grid.first(goal), end = grid.end(goal, reach); at < end; at++) {
    if (unvisited[around[at]] === 1) frontier[count++] = around[at];
    unvisited[around[at]] = 0;
  }
  for (let next = 0, distance = 1; next < count; distance = Math.min(distance + 1, UNREACHABLE - 1)) {
    for (const ringEnd = count; next < ringEnd; next++) {
      const tile = frontier[next];
      steps[tile] = distance;
      for (let at = tile * SIDES, end = at + SIDES; at < end; at++) {
        // Always written, and kept only if it is new: a branch here could not be predicted.
        const neighbour = neighbours[at];
        frontier[count] = neighbour;
        count += unvisited[neighbour];
        unvisited[neighbour] = 0;
      }
    }
    if (until !== undefined && steps[until] !== UNREACHABLE) break;
  }
  return steps;
}
