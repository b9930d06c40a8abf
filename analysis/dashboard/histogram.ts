import type { Histogram } from './data.ts';

const LEAST_SPREAD = 1e-12;
const BINS = { least: 12, most: 32 };

export interface Tally {
  value: number;
  count: number;
  marked: boolean;
}

/** The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is at least `least`. */
export function roundStep(least: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((factor) => factor * magnitude >= least) ?? 10) * magnitude;
}

/** Enough digits to draw and read, and few enough to keep the page small. Whole numbers stay whole. */
export function rounded(value: number | null | undefined): number | null {
  if (typeof value !== 'number' || !Number.isFinite(value)) return null;
  return Number.isInteger(value) ? value : Number(value.toPrecision(6));
}

export function histogramOf(tallies: readonly Tally[]): Histogram {
  const low = tallies.reduce((least, { value }) => Math.min(least, value), Infinity);
  const high = tallies.reduce((most, { value }) => Math.max(most, value), -Infinity);
  const areWhole = tallies.every(({ value }) => Number.isInteger(value));
  const games = tallies.reduce((total, { count }) => total + count, 0);
  const most = Math.min(BINS.most, Math.max(BINS.least, 2.5 * Math.sqrt(games)));
  // Values that differ only by rounding are one value.
  const hasSpread = high - low > Math.max(LEAST_SPREAD, Math.abs(high) * LEAST_SPREAD);
  const fitting = roundStep(hasSpread ? high / most - low / most : Math.max(Math.abs(low), 1) / most);
  const step = areWhole ? (high === low ? 1 : Math.max(1, fitting)) : fitting;
  const edge = (index: number): number => Number((index * step).toPrecision(15));

  const bins = new Map<number, Histogram['bins'][number]>();
  for (const { value, count, marked } of tallies) {
    // 0.3 / 0.1 is just under 3.
    const index = Math.floor(value / step + 1e-9);
    const bin = bins.get(index) ?? { from: edge(index), to: edge(index + 1), count: 0, marked: 0 };
    bins.set(index, bin);
    bin.count += count;
    if (marked) bin.marked += count;
  }
  return { discrete: areWhole && step === 1, bins: [...bins.values()].sort((a, b) => a.from - b.from) };
}
