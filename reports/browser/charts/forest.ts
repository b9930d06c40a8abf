import { roundStep } from '../../../analysis/dashboard/histogram.ts';
import type { Interval } from '../../../analysis/statistics/intervals.ts';
import { formatNumber } from '../../figures.ts';
import { html } from '../../html/markup.ts';
import { color } from '../theme.ts';
import { along, rowChart } from './rows.ts';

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

/** Changes and their intervals, on both sides of zero. An end that is not known runs to the edge. */
export function forestChart(rows: readonly ForestRow[], isShare: boolean): HTMLElement {
  const known = rows.flatMap(({ value, interval }) => [value, ...interval]).filter((end) => end !== null);
  const furthest = known.reduce((most, end) => Math.max(most, Math.abs(end)), 0) || 1;
  const step = roundStep(furthest / 10);
  const extent = 2 * step * Math.ceil(furthest / step / 2);
  const at = (value: number): string => along((1 + value / extent) / 2);
  const tick = (value: number): string =>
    `${value > 0 ? '+' : ''}${isShare && value ? `${formatNumber(100 * value)}%` : formatNumber(value)}`;
  const drawn = rows.map(({ value, interval: [low, high], clear, ...row }) => {
    const ink = FOREST_LEGEND[clear ? 0 : 1].color;
    const marks =
      value !== null &&
      html`<line x1="${at(low ?? -extent)}" x2="${at(high ?? extent)}" stroke="${ink}" stroke-width="2.5" stroke-linecap="round"/>
        <circle cx="${at(value)}" r="4.5" stroke="${ink}" stroke-width="2" fill="${clear ? ink : color('surface')}"/>`;
    return { ...row, marks };
  });
  const chart = rowChart(drawn, [-extent, 0, extent].map(tick));
  chart.classList.add('forest');
  return chart;
}
