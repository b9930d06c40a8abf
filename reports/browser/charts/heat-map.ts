import type { HeatMap } from '../../../analysis/dashboard/data.ts';
import { counted } from '../../../analysis/wording.ts';
import { color } from '../theme.ts';
import { amount, type LegendEntry, quantity, type SpecForWidth, tooltip } from './chart.ts';

const TALLEST = 300;
const AXIS_ROOM = 40;

const strengthOf = (count: number, most: number): number => 0.08 + 0.92 * (count / most) ** 0.7;

/** The shades of a few counts, up to the greatest. */
export function heatLegend({ cells }: HeatMap): LegendEntry[] {
  const most = Math.max(...cells.map(({ count }) => count));
  return [...new Set([1, Math.ceil(most / 4), Math.ceil(most / 2), most])].map((count) => ({
    name: amount(count),
    color: `color-mix(in srgb, ${color('heat')} ${Math.round(100 * strengthOf(count, most))}%, ${color('sunken')})`,
  }));
}

/** Square cells, the darker the more events, with y running down as it does in a frame. */
export function heatMapChart({ cells, size, extent }: HeatMap): SpecForWidth {
  const [left, top, right, bottom] = extent.map(
    (edge, index) => (Math.floor(edge / size) + (index < 2 ? 0 : 1)) * size,
  );
  // On a grid, a tick names the cell that it stands under.
  const shift = size === 1 ? 0.5 : 0;
  const most = Math.max(...cells.map(({ count }) => count));
  const values = cells.map(({ x, y, count }) => ({
    x: x - shift,
    y: y - shift,
    x2: x + size - shift,
    y2: y + size - shift,
    strength: strengthOf(count, most),
    tip: `x ${amount(x)}, y ${amount(y)}\n${counted(count, 'event')}`,
  }));
  const axis = {
    grid: false,
    domain: false,
    ticks: false,
    tickCount: 5,
    tickMinStep: size,
    title: null,
    labelPadding: 5,
  };
  const scale = (from: number, to: number) => ({ domain: [from - shift, to - shift], nice: false, zero: false });
  return (width) => {
    const unit = Math.min((width - AXIS_ROOM) / (right - left), TALLEST / (bottom - top));
    return {
      width: unit * (right - left),
      height: unit * (bottom - top),
      autosize: { type: 'pad' },
      view: { fill: color('sunken'), stroke: null },
      layer: [
        {
          data: { values },
          mark: { type: 'rect', color: color('heat'), stroke: color('sunken'), strokeWidth: 0.5 },
          encoding: {
            x: { ...quantity('x'), axis, scale: scale(left, right) },
            x2: { field: 'x2' },
            y: { ...quantity('y'), axis, scale: { ...scale(top, bottom), reverse: true } },
            y2: { field: 'y2' },
            opacity: { ...quantity('strength'), scale: null },
            tooltip,
          },
        },
      ],
    };
  };
}
