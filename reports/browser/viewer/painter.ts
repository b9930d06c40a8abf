import type { Frame, Mark, Piece } from '../../../sim/core/frame.ts';
import { color, seatColor } from '../theme.ts';
import type { Layout, Point } from './layout.ts';
import { colorOf, INK, type MarkStyle, outline, rimOf, SHAPES } from './symbols.ts';

const USUAL_SIZE = 0.66;
/** In pixels. On a wide plane a piece would otherwise vanish. */
const LEAST_RADIUS = 2.5;
const LEAST_GLYPH_RADIUS = 6;

const CORNERS: Point[] = [
  [0.36, -0.34],
  [-0.36, -0.34],
  [0.36, 0.34],
  [-0.36, 0.34],
];
const CORNER_SCALE = 0.72;

/** Where a piece is drawn, and how large. */
interface Placement {
  piece: Piece;
  x: number;
  y: number;
  radius: number;
}

export const radiusOf = ({ size = USUAL_SIZE }: Piece): number => size / 2;

/** Paints one frame on a canvas whose unit is a cell's width. */
export class Painter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly layout: Layout,
    /** One pixel, in cells. */
    private readonly pixel: number,
    private readonly read: (variable: string) => string,
    private readonly styleOf: MarkStyle,
  ) {}

  paint(frame: Frame): void {
    const { marks = [] } = frame;
    this.context.lineJoin = 'round';
    this.context.lineCap = 'round';
    this.ground(frame);
    if (frame.territory) this.territory(frame.territory);
    for (const mark of marks) if (mark.shape !== 'ring') this.mark(mark);
    const placements = this.placements(frame);
    for (const placement of placements) this.piece(placement);
    for (const mark of marks) if (mark.shape === 'ring') this.mark(mark);
    for (const placement of placements) this.health(placement);
  }

  /** Large pieces first. On a grid, those that share a cell with one shrink into its corners. */
  private placements({ grid, pieces }: Frame): Placement[] {
    const crowds = new Map<string, number>();
    return pieces
      .toSorted((a, b) => radiusOf(b) - radiusOf(a))
      .map((piece) => {
        const [x, y] = this.layout.place(piece);
        const earlier = grid === 'plane' ? 0 : (crowds.get(`${x} ${y}`) ?? 0);
        crowds.set(`${x} ${y}`, earlier + 1);
        const [across, down] = earlier === 0 ? [0, 0] : CORNERS[(earlier - 1) % CORNERS.length];
        const radius = Math.max(radiusOf(piece) * (earlier === 0 ? 1 : CORNER_SCALE), LEAST_RADIUS * this.pixel);
        return { piece, x: x + across, y: y + down, radius };
      });
  }

  private fill(path: Path2D, ink: string, alpha = 1): void {
    Object.assign(this.context, { fillStyle: ink, globalAlpha: alpha }).fill(path);
  }

  private stroke(path: Path2D, ink: string, pixels: number, alpha = 1): void {
    Object.assign(this.context, { strokeStyle: ink, lineWidth: pixels * this.pixel, globalAlpha: alpha }).stroke(path);
  }

  private placed(shape: string, [x, y]: Point, scale: number): Path2D {
    const path = new Path2D();
    path.addPath(new Path2D(shape), { a: scale, d: scale, e: x, f: y });
    return path;
  }

  /** For each value of a layer, one path of all the cells that hold it. */
  private regions(layer: readonly number[]): Map<number, Path2D> {
    const cell = new Path2D(outline(this.layout.corners));
    const regions = new Map<number, Path2D>();
    layer.forEach((value, index) => {
      const [e, f] = this.layout.cell(index);
      if (!regions.has(value)) regions.set(value, new Path2D());
      regions.get(value)?.addPath(cell, { e, f });
    });
    return regions;
  }

  private ground({ grid, width, height, terrain, terrains = [] }: Frame): void {
    const plain = this.read(color('ground'));
    if (grid === 'plane') this.fill(new Path2D(`M0 0h${width}v${height}H0Z`), plain);
    const cells = terrain ?? (grid === 'plane' ? [] : new Array(Math.ceil(width) * Math.ceil(height)).fill(-1));
    for (const [kind, region] of this.regions(cells)) {
      this.fill(region, terrains[kind]?.color ?? plain);
      if (grid !== 'plane' && this.pixel < 1 / 6) this.stroke(region, INK.shade, 0.75, 0.13);
    }
  }

  private territory(holders: readonly number[]): void {
    const { context, layout } = this;
    for (const [seat, region] of this.regions(holders)) {
      if (seat < 0) continue;
      const border = new Path2D();
      holders.forEach((holder, index) => {
        if (holder !== seat) return;
        const [x, y] = layout.cell(index);
        layout.neighbours(index).forEach((neighbour, side) => {
          if (holders[neighbour] === seat) return;
          const [from, to] = [layout.corners[side], layout.corners[(side + 1) % layout.corners.length]];
          border.moveTo(x + from[0], y + from[1]);
          border.lineTo(x + to[0], y + to[1]);
        });
      });
      const ink = this.read(seatColor(seat));
      this.fill(region, ink, 0.24);
      // Only the inner half of the line is drawn, so that two neighbours' borders lie side by side.
      context.save();
      context.clip(region);
      this.stroke(border, ink, Math.min(5, 0.2 / this.pixel));
      context.restore();
    }
  }

  private piece({ piece, x, y, radius }: Placement): void {
    const { context, pixel } = this;
    const path = this.placed(SHAPES[piece.shape], [x, y], radius);
    const rim = Math.min(1.5, radius / pixel / 5);
    this.stroke(path, INK.shade, rim + 2, 0.3);
    this.fill(path, this.read(colorOf(piece)));
    this.stroke(path, rimOf(piece), rim);
    if (!piece.glyph || radius < LEAST_GLYPH_RADIUS * pixel) return;
    const letters = [...piece.glyph].slice(0, 2);
    // Browsers will not set type at a fraction of a unit, so it is set in pixels.
    context.save();
    context.transform(pixel, 0, 0, pixel, x, y);
    context.font = `700 ${(radius / pixel) * (letters.length > 1 ? 0.95 : 1.2)}px system-ui, sans-serif`;
    Object.assign(context, { fillStyle: INK.halo, textAlign: 'center', textBaseline: 'middle' }).fillText(
      letters.join(''),
      0,
      0.5,
    );
    context.restore();
  }

  private health({ piece: { health = 1 }, x, y, radius }: Placement): void {
    if (health >= 1 || radius < 4 * this.pixel) return;
    const bar = (share: number): Path2D =>
      new Path2D(`M${x - radius} ${y + radius + 2 * this.pixel}h${2 * radius * share}`);
    this.stroke(bar(1), INK.shade, 4, 0.8);
    this.stroke(bar(Math.max(0, health)), health < 0.4 ? INK.hurt : INK.healthy, 2);
  }

  private mark(mark: Mark): void {
    const { shape, radius = 0.6, to = mark } = mark;
    const place = this.layout.place(mark);
    const style = this.styleOf(mark);
    const ink = this.read(style.color);
    this.context.setLineDash(style.dash.map((length) => length * this.pixel));
    const path =
      shape === 'line'
        ? new Path2D(`M${place}L${this.layout.place(to)}`)
        : this.placed(SHAPES[shape], place, Math.max(radius, 2 * LEAST_RADIUS * this.pixel));
    if (shape === 'burst') {
      this.fill(path, ink, 0.95);
      this.stroke(path, INK.shade, 1, 0.7);
    } else if (shape === 'area') {
      this.fill(path, ink, 0.2);
      this.stroke(path, ink, 1.25, 0.8);
    } else {
      this.stroke(path, INK.halo, 4.5, 0.8);
      this.stroke(path, ink, 2.25);
    }
    this.context.setLineDash([]);
  }
}
