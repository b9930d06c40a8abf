export type Tile = number;

/** The farthest that anything looks around a tile: borders, ranged attacks and city spacing. */
const MAX_RADIUS = 4;
export const SIDES = 6;
const SURROUNDINGS = 3 * MAX_RADIUS * (MAX_RADIUS + 1);

/** Pointy-topped hexes numbered row by row, with odd rows shifted right. */
export class HexGrid {
  declare readonly width: number;
  declare readonly height: number;
  declare readonly size: number;
  declare readonly tiles: readonly Tile[];
  /** Each tile's surroundings, nearest first. Walk it from `first(tile)` to `end(tile, radius)`. */
  declare readonly around: Int16Array;
  /** Tile × side: its neighbours, with the tile itself in place of those off the map. */
  declare readonly neighbours: Int16Array;
  declare private readonly ends: Int32Array;
  declare private readonly distances: Uint8Array;
  declare private readonly distanceRows: readonly Uint8Array[];

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.size = width * height;
    this.tiles = [...Array(this.size).keys()];
    this.around = new Int16Array(this.size * SURROUNDINGS);
    this.neighbours = new Int16Array(this.size * SIDES);
    this.ends = new Int32Array(this.size * (MAX_RADIUS + 1));
    this.distances = new Uint8Array(this.size * this.size);
    this.distanceRows = Array.from({ length: this.size }, (_, tile) =>
      this.distances.subarray(tile * this.size, (tile + 1) * this.size),
    );
    for (let tile = 0; tile < this.size; tile++) this.survey(tile);
  }

  x(tile: Tile): number {
    return tile % this.width;
  }

  y(tile: Tile): number {
    return (tile / this.width) | 0;
  }

  distance(from: Tile, to: Tile): number {
    return this.distances[from * this.size + to];
  }

  /** By tile, the distance to `goal`. */
  distancesTo(goal: Tile): Uint8Array {
    return this.distanceRows[goal];
  }

  /** The tiles between this one and the nearest side of the map. */
  margin(tile: Tile): number {
    return Math.min(this.x(tile), this.y(tile), this.width - 1 - this.x(tile), this.height - 1 - this.y(tile));
  }

  first(tile: Tile): number {
    return tile * SURROUNDINGS;
  }

  end(tile: Tile, radius: number): number {
    return this.ends[tile * (MAX_RADIUS + 1) + radius];
  }

  private survey(tile: Tile): void {
    const slant = (of: Tile): number => this.x(of) - (this.y(of) >> 1);
    const rings: Tile[][] = Array.from({ length: MAX_RADIUS + 1 }, () => []);
    for (let other = 0; other < this.size; other++) {
      const across = slant(other) - slant(tile);
      const down = this.y(other) - this.y(tile);
      const distance = Math.max(Math.abs(across), Math.abs(down), Math.abs(across + down));
      this.distances[tile * this.size + other] = distance;
      if (distance > 0 && distance <= MAX_RADIUS) rings[distance].push(other);
    }
    this.neighbours.fill(tile, tile * SIDES, (tile + 1) * SIDES).set(rings[1], tile * SIDES);
    let end = this.first(tile);
    rings.forEach((ring, radius) => {
      this.around.set(ring, end);
      end += ring.length;
      this.ends[tile * (MAX_RADIUS + 1) + radius] = end;
    });
  }
}

let latest: HexGrid | undefined;

/** The grid of a size. The last one is kept, since a batch plays one size over and over. */
export function hexGrid(width: number, height: number): HexGrid {
  if (latest?.width !== width || latest.height !== height) latest = new HexGrid(width, height);
  return latest;
}
