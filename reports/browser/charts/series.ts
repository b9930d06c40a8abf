import type { Series } from '../../../analysis/dashboard/data.ts';
import { color } from '../theme.ts';
import {
  amount,
  hoverColumns,
  type Layer,
  type LegendEntry,
  quantity,
  type SpecForWidth,
  wholeTicks,
} from './chart.ts';

export interface Line extends LegendEntry, Partial<Series> {
  dash: number[];
  median: Series['median'];
}

export interface SeriesOptions {
  height: number;
  /** One more line for each turn's tooltip. */
  remark?(position: number): string;
}

/** With more lines than this, bands would hide each other. */
export const MOST_BANDS = 4;
const MOST_IN_TOOLTIP = 12;
/** The same for charts that stand one above the other, so that their turns line up. */
const AXIS_WIDTH = 40;

const turnScale = (turns: readonly number[]) => ({
  domain: [turns[0], turns[turns.length - 1]],
  nice: false,
  zero: false,
});

/** Lines over the turns, with their bands where they have them. */
export function seriesChart(turns: readonly number[], lines: readonly Line[], options: SeriesOptions): SpecForWidth {
  const hasBands = lines.length <= MOST_BANDS && lines.some(({ low }) => low);
  const points = lines.flatMap((line, series) =>
    turns.map((turn, at) => ({ series, turn, median: line.median[at], low: line.low?.[at], high: line.high?.[at] })),
  );
  const known = points.filter(({ median }) => median !== null);
  const tips = turns.map((turn, at) => {
    const highestFirst = lines.toSorted((a, b) => (b.median[at] ?? -Infinity) - (a.median[at] ?? -Infinity) || 0);
    const rest = lines.length - MOST_IN_TOOLTIP;
    const values = (rest > 0 ? highestFirst.slice(0, MOST_IN_TOOLTIP) : lines).map(({ name, median, low, high }) => {
      const band = low && high && low[at] !== high[at] ? ` (${amount(low[at])} to ${amount(high[at])})` : '';
      return `${name}: ${amount(median[at])}${band}`;
    });
    return {
      x: turn,
      tip: [`Turn ${amount(turn)}`, ...values, rest > 0 && `and ${rest} lower`, options.remark?.(at)]
        .filter(Boolean)
        .join('\n'),
    };
  });
  const series = { field: 'series', type: 'nominal', legend: null } as const;
  const domain = lines.map((_, index) => index);
  const ink = { ...series, scale: { domain, range: lines.map((line) => line.color) } };
  const isLarge = known.some(({ median }) => Math.abs(median as number) >= 10_000);
  const axis = {
    minExtent: AXIS_WIDTH,
    tickCount: Math.max(3, Math.round(options.height / 45)),
    ...(isLarge && { labelExpr: "format(datum.value, '~s')" }),
  };
  // Vega labels a scale of no extent with six decimals.
  const scale = known.every(({ median, low, high }) => !median && !low && !high) ? { domain: [0, 1] } : {};
  return (width) => {
    const x = { ...quantity('turn'), title: null, axis: wholeTicks(width), scale: turnScale(turns) };
    const band: Layer = {
      mark: { type: 'area', opacity: 0.15 },
      encoding: { x, y: { ...quantity('low'), axis }, y2: { field: 'high' }, color: ink },
    };
    return {
      height: options.height,
      data: { values: known },
      layer: [
        ...(hasBands ? [band] : []),
        {
          mark: {
            type: 'line',
            strokeWidth: lines.length > MOST_BANDS ? 1.6 : 2,
            strokeJoin: 'round',
            point: turns.length === 1,
          },
          encoding: {
            x,
            y: { ...quantity('median'), axis, scale },
            color: ink,
            strokeDash: { ...series, scale: { domain, range: lines.map(({ dash }) => dash) } },
          },
        },
        hoverColumns(tips),
      ],
    };
  };
}

/** How many games each turn of the chart above it rests on. */
export function runningChart(turns: readonly number[], running: readonly number[]): SpecForWidth {
  const points = turns.map((turn, at) => ({
    x: turn,
    running: running[at],
    tip: `Turn ${amount(turn)}\n${amount(running[at])} still running`,
  }));
  return () => ({
    height: 34,
    layer: [
      {
        data: { values: points },
        mark: { type: 'area', color: color('faint'), opacity: 0.55 },
        encoding: {
          x: { ...quantity('x'), axis: null, scale: turnScale(turns) },
          y: {
            ...quantity('running'),
            scale: { nice: false },
            axis: { values: [0, running[0]], format: ',d', minExtent: AXIS_WIDTH },
          },
        },
      },
      hoverColumns(points),
    ],
  });
}
