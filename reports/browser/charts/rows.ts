import type { Share } from '../../../analysis/dashboard/data.ts';
import { color } from '../theme.ts';
import { amount, type Design, labelsParameter, percent, quantity, tooltip } from './chart.ts';

const ROW_HEIGHT = 28;

/** The y channel of a chart with a named row for each of `labels`, and room for them in this width. */
export function rowChannel(width: number, labels = 'labels') {
  const axis = {
    labelExpr: `${labels}[datum.value]`,
    labelLimit: width * 0.4,
    labelFontSize: 12,
    labelColor: color('ink'),
    labelPadding: 10,
  };
  return { field: 'row', type: 'ordinal', axis } as const;
}

/** Each row's `figure`, in a column to the right of the plot. */
export function figureColumn(width: number, room: number) {
  return {
    mark: { type: 'text', align: 'right', x: { expr: 'width' }, dx: room, fontWeight: 600 },
    encoding: { y: rowChannel(width), text: { field: 'figure' } },
  } as const;
}

export const rowHeight = (rows: number): number => rows * (rows > 10 ? ROW_HEIGHT - 6 : ROW_HEIGHT);

/** Shares as bars, with their intervals. */
export function shareChart(shares: readonly Share[], inkOf: (share: Share, row: number) => string): Design {
  const values = shares.map((share, row) => {
    const {
      name,
      value,
      interval: [low, high],
      count,
      of,
    } = share;
    const tip = `${name}\n${amount(count)} of ${amount(of)}: ${percent(value)} (${percent(low)} to ${percent(high)})`;
    return { row, value, low, high, ink: inkOf(share, row), figure: percent(value), tip };
  });
  const reach = Math.max(...values.map(({ value, high }) => high ?? value));
  const end = [0.2, 0.5].find((share) => reach <= share) ?? 1;
  const x = {
    ...quantity('value'),
    title: null,
    scale: { domain: [0, end] },
    axis: { format: '.0%', values: [0, end / 2, end], grid: true, domain: false, ticks: false },
  };
  return (width) => ({
    height: rowHeight(shares.length),
    params: [labelsParameter(shares.map(({ name }) => name))],
    data: { values },
    layer: [
      {
        mark: { type: 'bar', height: 14, cornerRadiusEnd: 2, opacity: 0.85 },
        encoding: { x, y: rowChannel(width), color: { field: 'ink', type: 'nominal', scale: null }, tooltip },
      },
      {
        mark: { type: 'rule', color: color('ink'), strokeWidth: 1.5 },
        encoding: { x: quantity('low'), x2: { field: 'high' }, y: rowChannel(width), tooltip },
      },
      figureColumn(width, 46),
    ],
  });
}
