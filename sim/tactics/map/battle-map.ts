import type { TerrainData } from '../schema/content.ts';
import { MAX_RANGE, MOVEMENTS } from '../schema/fields.ts';
import { type Cell, type Point, parsePoints } from './cells.ts';

/** The cost of a cell that cannot be entered, and of a way that does not exist. */
export const NO_WAY = 255;
export const DIRECTIONS = 4;

/** A map's terrain, and tables of what holds between its cells. A table is read at `a * size + b`. */
export class BattleMap {
  readonly width: number;
  readonly height: number;
  readonly size: number;
  /** Each cell's index into the terrains. */
  readonly terrain: number[];
  readonly defence: Uint8Array;
  readonly avoidance: Uint8Array;
  /** By movement type, the cost of entering each cell. One more cell, never passable, lies beyond every edge. */
  readonly costs: Uint8Array[];
  readonly neighbours: Int16Array;
  /** Steps between two cells, whatever lies between. Ranges are measured in these. */
  readonly spans: Uint8Array;
  private readonly ways: (Uint8Array | undefined)[] = [];

  constructor(rows: readonly string[], terrains: readonly TerrainData[]) {
    this.width = rows[0].length;
    this.height = rows.length;
    this.size = this.width * this.height;
    this.terrain = [...rows.join('')].map((symbol) => terrains.findIndex((terrain) => terrain.symbol === symbol));
    const ground = this.terrain.map((index) => terrains[index]);
    this.defence = Uint8Array.from(ground, ({ defence }) => defence);
    this.avoidance = Uint8Array.from(ground, ({ avoidance }) => avoidance);
    this.costs = MOVEMENTS.map((type) => Uint8Array.from([...ground.map(({ cost }) => cost[type] ?? NO_WAY), NO_WAY]));
    const points = ground.map((_, cell) => this.pointOf(cell));
    this.neighbours = Int16Array.from(points.flatMap((point) => this.cellsAround(point)));
    this.spans = new Uint8Array(this.size * this.size);
    let pair = 0;
    for (const a of points) for (const b of points) this.spans[pair++] = Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  }

  pointOf(cell: Cell): Point {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  cellsOf(text = ''): Cell[] {
    return parsePoints(text).map(({ x, y }) => y * this.width + x);
  }

  span(a: Cell, b: Cell): number {
    return this.spans[a * this.size + b];
  }

  /**
   * On an empty map, the least movement that takes a unit from a to within a range of b. Range 0 is b itself.
   * The players read threats and routes from these, in place of searching for paths.
   */
  waysInto(movement: number, minRange: number, maxRange: number): Uint8Array {
    const key = (movement * (MAX_RANGE + 1) + minRange) * (MAX_RANGE + 1) + maxRange;
    this.ways[key] ??= this.findWays(this.costs[movement], minRange, maxRange);
    return this.ways[key];
  }

  private cellsAround({ x, y }: Point): Cell[] {
    const { width, height, size: beyond } = this;
    const cell = y * width + x;
    return [
      y > 0 ? cell - width : beyond,
      x > 0 ? cell - 1 : beyond,
      x < width - 1 ? cell + 1 : beyond,
      y < height - 1 ? cell + width : beyond,
    ];
  }

  /** Floods backwards from the cells in range of each target. */
  private findWays(costs: Uint8Array, minRange: number, maxRange: number): Uint8Array {
    const { size, neighbours } = this;
    const ways = new Uint8Array(size * size).fill(NO_WAY);
    for (let target = 0; target < size; target++) {
      const queue: Cell[] = [];
      for (let cell = 0; cell < size; cell++) {
        const span = this.span(target, cell);
        if (span < minRange || span > maxRange || costs[cell] === NO_WAY) continue;
        ways[cell * size + target] = 0;
        queue.push(cell);
      }
      for (const cell of queue) {
        const way = ways[cell * size + target] + costs[cell];
        for (let direction = 0; direction < DIRECTIONS; direction++) {
          const from = neighbours[cell * DIRECTIONS + direction];
          if (costs[from] === NO_WAY || way >= ways[from * size + target]) continue;
          ways[from * size + target] = way;
          queue.push(from);
        }
      }
    }
    return ways;
  }
}
