import type { Frame, Mark, Piece } from '../../../sim/core/frame.ts';
import { html } from '../../html/markup.ts';
import { percent } from '../charts/chart.ts';
import { make } from '../dom.ts';
import { colorReader } from '../theme.ts';
import { showTooltip } from '../tooltip.ts';
import { Layout, type Point } from './layout.ts';
import { Painter, radiusOf } from './painter.ts';
import { type MarkStyle, markStyleOf } from './symbols.ts';

/** On a plane, a piece may stand on the very edge. */
const MARGINS = { hex: 4, square: 4, plane: 16 };
const REACH_PIXELS = 8;

/** A canvas that shows a frame as large as fits, and names what is under the pointer. */
export class Board {
  readonly canvas = make<HTMLCanvasElement>(html`<canvas class="board" role="img" aria-label="The map"></canvas>`);
  private frame?: Frame;
  private read = colorReader();

  constructor(private readonly styleOf: MarkStyle = markStyleOf([])) {
    new ResizeObserver(() => this.paint()).observe(this.canvas);
    this.canvas.addEventListener('repaint', () => {
      this.read = colorReader();
      this.paint();
    });
  }

  show(frame: Frame): void {
    const { width, height } = new Layout(frame);
    if (!this.frame) this.canvas.style.aspectRatio = `${width} / ${height}`;
    this.frame = frame;
    this.paint();
  }

  explainOnHover(): void {
    for (const type of ['pointermove', 'click'] as const) {
      this.canvas.addEventListener(type, (event) => showTooltip(event, this.describe(event.offsetX, event.offsetY)));
    }
    this.canvas.addEventListener('pointerleave', (event) => showTooltip(event, undefined));
  }

  /** The pixels in a cell's width, and where the picture begins. */
  private fit({ width, height }: Layout): { unit: number; origin: Point } {
    const { clientWidth, clientHeight } = this.canvas;
    const margin = Math.min(MARGINS[this.frame?.grid ?? 'hex'], clientWidth / 30);
    const unit = Math.min((clientWidth - 2 * margin) / width, (clientHeight - 2 * margin) / height);
    return { unit, origin: [(clientWidth - unit * width) / 2, (clientHeight - unit * height) / 2] };
  }

  private paint(): void {
    const { canvas, frame } = this;
    const context = canvas.getContext('2d');
    if (!frame || !context || canvas.clientWidth === 0) return;
    const layout = new Layout(frame);
    const { unit, origin } = this.fit(layout);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(unit, 0, 0, unit, ...origin);
    new Painter(context, layout, 1 / unit, this.read, this.styleOf).paint(frame);
  }

  private describe(left: number, top: number): string | undefined {
    if (!this.frame) return undefined;
    const { pieces, marks = [], terrain = [], terrains = [] } = this.frame;
    const layout = new Layout(this.frame);
    const { unit, origin } = this.fit(layout);
    const distance = ([x, y]: Point): number => Math.hypot(x - (left - origin[0]) / unit, y - (top - origin[1]) / unit);
    const isNear = (thing: Piece | Mark, radius: number): boolean =>
      distance(layout.place(thing)) <= Math.max(radius, REACH_PIXELS / unit);
    const things = [
      ...pieces.filter((piece) => isNear(piece, radiusOf(piece))),
      ...marks.filter((mark) => isNear(mark, mark.radius ?? 0.5)),
    ];
    const lines = things.map((thing) =>
      [
        thing.name,
        thing.seat === undefined ? thing.side : `seat ${thing.seat}`,
        'health' in thing && `health ${percent(thing.health ?? 1)}`,
      ]
        .filter(Boolean)
        .join(' · '),
    );
    const ground = terrains[terrain.find((_, index) => distance(layout.cell(index)) <= 0.5) ?? -1];
    return [...lines.slice(0, 8), ...(ground ? [ground.name] : [])].join('\n');
  }
}
