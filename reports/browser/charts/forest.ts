import type { Interval } from '../../../analysis/statistics/intervals.ts';
import { color } from '../theme.ts';
import { type Design, labelsParameter, quantity, tooltip } from './chart.ts';
import { figureColumn, rowChannel, rowHeight } from './rows.ts';

export interface ForestRow {
  label: string;
  value: number | null;
  interval: Interval;
  /** Whether the interval leaves out zero. */
  clear: boolean;
  /** The value, spelled. */
  figure: string;
  tip: string;
}

export const FOREST_LEGEND = [
  { name: 'beyond chance', color: color('accent') },
  { name: 'may be chance', color: color('faint') },
];

const LETTER_WIDTH = 7;

/** Changes and their intervals, on both sides of zero. An end that is not known runs to the edge. */
export function forestChart(rows: readonly ForestRow[], format?: string): Design {
  const known = rows.flatMap(({ value, interval }) => [value, ...interval]).filter((end) => end !== null);
  const reach = 1.08 * (Math.max(0, ...known.map(Math.abs)) || 1);
  const values = rows.map(({ value, interval: [low, high], clear, figure, tip }, row) => ({
    row,
    value,
    low: value === null ? null : (low ?? -reach),
    high: high ?? reach,
    ink: FOREST_LEGEND[clear ? 0 : 1].color,
    core: clear ? color('accent') : color('surface'),
    figure,
    tip,
  }));
  const x = {
    ...quantity('value'),
    title: null,
    scale: { domain: [-reach, reach], nice: false },
    axis: { tickCount: 5, format, labelExpr: "datum.value ? datum.label : '0'" },
  };
  const ink = (field: string) => ({ field, type: 'nominal', scale: null }) as const;
  const room = 12 + LETTER_WIDTH * Math.max(...rows.map(({ figure }) => figure.length));
  return (width) => {
    const y = { ...rowChannel(width), scale: { domain: rows.map((_, row) => row) } };
    return {
      height: rowHeight(rows.length),
      params: [labelsParameter(rows.map(({ label }) => label))],
      data: { values },
      layer: [
        { data: { values: [{ value: 0 }] }, mark: { type: 'rule', color: color('line-strong') }, encoding: { x } },
        {
          mark: { type: 'rule', strokeWidth: 2.5, strokeCap: 'round' },
          encoding: { x: quantity('low'), x2: { field: 'high' }, y, color: ink('ink'), tooltip },
        },
        {
          mark: { type: 'point', size: 70, opacity: 1, strokeWidth: 2 },
          encoding: { x, y, stroke: ink('ink'), fill: ink('core'), tooltip },
        },
        figureColumn(width, room),
      ],
    };
  };
}
