import type { Histogram } from '../../../analysis/dashboard/data.ts';
import { counted } from '../../../analysis/wording.ts';
import { color } from '../theme.ts';
import { amount, hoverColumns, type LegendEntry, quantity, type SpecForWidth, tooltip, wholeTicks } from './chart.ts';

export const BAR_COLORS = { plain: color('accent'), capped: color('seat-1'), leftOut: color('faint') };

export interface HistogramOptions {
  axis: string | null;
  /** What the marked part of a bar is, and its colour. */
  marked: { name: string; color: string };
  thresholds: readonly number[];
}

/** A threshold far from the data would squeeze it into a corner, and is not drawn. */
function nearThresholds(bins: Histogram['bins'], thresholds: readonly number[]): number[] {
  const [{ from: first, to: second }, { to: last }] = [bins[0], bins[bins.length - 1]];
  const margin = Math.max(last - first, 6 * (second - first));
  return thresholds.filter((limit) => limit >= first - margin && limit <= last + margin);
}

export function thresholdLegend({ bins }: Histogram, thresholds: readonly number[]): LegendEntry[] {
  return nearThresholds(bins, thresholds).length > 0 ? [{ name: 'threshold', color: color('ink'), dash: [4, 3] }] : [];
}

export function histogram({ bins, discrete }: Histogram, { axis, marked, thresholds }: HistogramOptions): SpecForWidth {
  const step = bins[0].to - bins[0].from;
  const shift = discrete ? step / 2 : 0;
  const tips = bins.map(({ from, to, count, marked: some }) => {
    const range = discrete ? amount(from) : `${amount(from)} to under ${amount(to)}`;
    const tip = `${range}\n${counted(count, 'game')}${some > 0 ? `, ${amount(some)} ${marked.name}` : ''}`;
    return { x: (from + to) / 2 - shift, tip };
  });
  const bars = bins.flatMap(({ from, to, count, marked: some }) => {
    const bar = { from: from - shift + step * 0.05, to: to - shift - step * 0.05 };
    return [
      { ...bar, bottom: 0, top: count - some, ink: BAR_COLORS.plain },
      { ...bar, bottom: count - some, top: count, ink: marked.color },
    ].filter(({ bottom, top }) => top > bottom);
  });
  const [first, last] = [bins[0].from - shift, bins[bins.length - 1].to - shift];
  const near = nearThresholds(bins, thresholds);
  const margin = step * (bins.length < 4 ? 1.5 : 0.5);
  const domain = [Math.min(first, ...near) - margin, Math.max(last, ...near) + margin];
  return (width) => ({
    height: 150,
    layer: [
      {
        data: { values: bars },
        mark: { type: 'rect', cornerRadius: 1.5, opacity: 0.85 },
        encoding: {
          x: {
            ...quantity('from'),
            scale: { domain, nice: false, zero: false },
            title: axis,
            axis: step >= 1 ? wholeTicks(width) : { tickCount: 5 },
          },
          x2: { field: 'to' },
          y: { ...quantity('bottom'), axis: { tickMinStep: 1, format: ',d' } },
          y2: { field: 'top' },
          color: { field: 'ink', type: 'nominal', scale: null },
        },
      },
      hoverColumns(tips, [first, last]),
      {
        data: { values: near.map((limit) => ({ from: limit, tip: `The gate's threshold: ${amount(limit)}` })) },
        mark: { type: 'rule', color: color('ink'), strokeDash: [4, 3], strokeWidth: 1.25 },
        encoding: { x: quantity('from'), tooltip },
      },
    ],
  });
}
