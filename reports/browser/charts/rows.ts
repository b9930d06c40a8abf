// Charts with a named row for each value. They are HTML, so that a name of any length wraps and is never cut.
import type { Share } from '../../../analysis/dashboard/data.ts';
import { formatNumber } from '../../figures.ts';
import { type Content, html } from '../../html/markup.ts';
import { box, fillInSteps, make } from '../dom.ts';
import { isLong } from '../labels.ts';
import { color } from '../theme.ts';
import { amount, percent } from './chart.ts';
import { BAR_COLORS } from './histogram.ts';

const ROWS_AT_ONCE = 64;

export const UNKNOWN_WINNER = { name: 'no known winner', color: BAR_COLORS.leftOut };

export interface ChartRow {
  label: string;
  /** The value, spelled. */
  figure: string;
  tip: string;
  /** SVG, with places along the row from `along`. */
  marks: Content;
}

export const along = (share: number): string => `${formatNumber(100 * Math.max(0, Math.min(1, share)), 4)}%`;

/** @param ticks The axis' labels, evenly spaced from one end to the other. */
export function rowChart(rows: readonly ChartRow[], ticks: readonly string[]): HTMLElement {
  const places = ticks.map((_, at) => along(at / (ticks.length - 1)));
  const lines = places.map((x) => html`<line class="gridline" x1="${x}" x2="${x}" y2="100%"/>`);
  const list = box('rows-body');
  fillInSteps(list, rows, ROWS_AT_ONCE, 'rows', ({ label, figure, tip, marks }) =>
    make(html`<div class="chart-row" data-tip="${tip}">
      <span class="name">${label}</span><span class="row-plot"><svg aria-hidden="true">${lines}<svg y="50%">${marks}</svg></svg></span><strong>${figure}</strong>
    </div>`),
  );
  const axis = make(
    html`<div class="ticks" aria-hidden="true">${ticks.map((tick) => html`<span>${tick}</span>`)}</div>`,
  );
  return box(`rows ${rows.some(({ label }) => isLong(label)) ? 'long-names' : ''}`, list, axis);
}

/** Shares as bars, with their intervals. */
export function shareChart(shares: readonly Share[], colorOf: (share: Share, row: number) => string): HTMLElement {
  const furthest = Math.max(
    ...shares.map(({ value, interval, couldReach = 0 }) => Math.max(interval[1] ?? value, couldReach)),
  );
  const end = [0.2, 0.5].find((share) => furthest <= share) ?? 1;
  const bar = (share: number, fill: string): Content =>
    html`<rect y="-7" height="14" rx="2" width="${along(share / end)}" fill="${fill}"/>`;
  const rows = shares.map((share, row): ChartRow => {
    const { name, value, interval, count, of, couldReach } = share;
    const [low, high] = interval;
    const doubt = couldReach === undefined ? '' : `\nGames with no known winner could make it ${percent(couldReach)}`;
    return {
      label: name,
      figure: `${percent(value)}${doubt && '+'}`,
      tip: `${name}\n${amount(count)} of ${amount(of)}: ${percent(value)} (${percent(low)} to ${percent(high)})${doubt}`,
      marks: [
        couldReach !== undefined && bar(couldReach, UNKNOWN_WINNER.color),
        bar(value, colorOf(share, row)),
        html`<line x1="${along((low ?? 0) / end)}" x2="${along((high ?? 1) / end)}" stroke="${color('ink')}" stroke-width="1.5"/>`,
      ],
    };
  });
  return rowChart(rows, [0, end / 2, end].map(percent));
}
