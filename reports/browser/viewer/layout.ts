import type { Frame } from '../../../sim/core/frame.ts';

export type Point = [x: number, y: number];

const HEX_RADIUS = 1 / Math.sqrt(3);
const HEX_ROW = 1.5 * HEX_RADIUS;

/** The corners of a regular polygon around the origin, clockwise from the top. */
export function polygon(corners: number, radiusOf: (corner: number) => number): Point[] {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / corners;
    return [radiusOf(corner) * Math.sin(angle), -radiusOf(corner) * Math.cos(angle)];
  });
}

const HEXAGON = polygon(6, () => HEX_RADIUS);
const SQUARE: Point[] = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

/** Where a frame's places lie on the picture, in units of one cell's width. */
export class Layout {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  /** A cell's corners, around its centre. */
  readonly corners: Point[];
  private readonly grid: Frame['grid'];

  constructor({ grid, width, height }: Frame) {
    const isHex = grid === 'hex';
    this.grid = grid;
    this.columns = Math.ceil(width);
    this.width = isHex ? width + 0.5 : width;
    this.height = isHex ? (height - 1) * HEX_ROW + 2 * HEX_RADIUS : height;
    this.corners = isHex ? HEXAGON : SQUARE;
  }

  /** The point at which a piece or mark stands. */
  place({ x, y }: { x: number; y: number }): Point {
    return this.grid === 'plane' ? [x, y] : this.centre(x, y);
  }

  /** The centre of the cell at this position in `terrain` or `territory`. */
  cell(index: number): Point {
    return this.centre(index % this.columns, Math.floor(index / this.columns));
  }

  /** The positions of the cells across each of a cell's sides, from its first corner on. Off the map they are -1. */
  neighbours(index: number): number[] {
    const [x, y] = [index % this.columns, Math.floor(index / this.columns)];
    const odd = y & 1;
    const steps =
      this.grid === 'hex'
        ? [
            [odd, -1],
            [1, 0],
            [odd, 1],
            [odd - 1, 1],
            [-1, 0],
            [odd - 1, -1],
          ]
        : [
            [0, -1],
            [1, 0],
            [0, 1],
            [-1, 0],
          ];
    return steps.map(([across, down]) =>
      x + across < 0 || x + across >= this.columns ? -1 : index + across + down * this.columns,
    );
  }

  private centre(x: number, y: number): Point {
    if (this.grid !== 'hex') return [x + 0.5, y + 0.5];
    return [x + 0.5 + (Math.round(y) & 1) / 2, y * HEX_ROW + HEX_RADIUS];
  }
}
