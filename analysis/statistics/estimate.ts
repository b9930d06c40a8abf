import type { Statistic } from '../../batch/experiment/experiment.ts';
import { type Interval, quantile, quantileInterval, wilsonInterval } from './intervals.ts';
import { type Extent, type Moments, marginsOf, momentsOf } from './mean.ts';
import { isEligible, type Rows, type SeedSums } from './rows.ts';

/** A statistic, with what its rows cannot tell. */
export type Estimand = Statistic & {
  /** The constant that its expression is multiplied by. It gives the scale where all the rows are alike. */
  unit?: number;
  /** For a count: the number of seeds that it is for, where that is not the number that the rows have. */
  perSeeds?: number;
};

/** A statistic of some rows. It does not keep them, so many can be held at once. */
export interface Estimate {
  value: number | null;
  /** How many different seeds it rests on. */
  seeds: number;
  intervalAt(confidence: number): Interval;
  /** Set for a share, or any multiple of one: the value that 100% would have. */
  whole?: number;
  /** Set when its error is binomial, as a quantile's is, and that of a share whose every seed is all or nothing. */
  trials?: number;
  /** A quantile's values. */
  ascending?: ArrayLike<number> & Iterable<number>;
  /** For `distinct`: the standard error of another run's count. */
  error?: number;
}

/** The seeds' worth of "all rows of a seed agree" with which a design effect starts, as in Agresti and Coull. */
const PRIOR_SEEDS = 4;

export const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.abs(b);

export function withoutInterval(value: number | null, seeds: number): Estimate {
  return { value, seeds, intervalAt: () => [null, null] };
}

/** Of a mean whose every row is 0, a whole or half of it, as with wins or points in any unit: that whole. */
function wholeOf(rows: Rows, unit: number): number | undefined {
  const values: number[] = [];
  for (const row = rows.cursor(); row.next(); ) {
    if (isEligible(row) && !values.includes(row.value) && values.push(row.value) > 3) return undefined;
  }
  const furthest = values.reduce((most, value) => (Math.abs(value) > Math.abs(most) ? value : most), 0);
  return [unit, ...(values.includes(0) ? [furthest] : [])].find((whole) =>
    values.every((value) => value === 0 || isNear(value, whole) || isNear(value, whole / 2)),
  );
}

/** What a statistic's seeds can be worth, each: 0 to `whole`, or else anything of the sign that they all have. */
export function extentOf({ value, least, greatest }: Moments, whole: number | undefined, unit: number): Extent {
  const size = Math.abs(value || unit);
  if (whole !== undefined) return { size, bounds: [Math.min(0, whole), Math.max(0, whole)] };
  return { size, bounds: [least >= 0 ? 0 : -Infinity, greatest <= 0 && least < 0 ? 0 : Infinity] };
}

/** How much of the variance that it would have if all of each seed's rows agreed a share has (the design effect). */
function varianceRatio({ value, squares, effectiveSeeds }: Moments, whole: number): number {
  const most = (value * (whole - value)) / effectiveSeeds;
  return most > 0 ? Math.min(1, squares / most) : 1;
}

/** @param factor Turns the mean into the statistic. */
function ofMean(moments: Moments, whole: number | undefined, unit: number, factor = 1): Estimate {
  const { value, seeds, effectiveSeeds } = moments;
  const extent = extentOf(moments, whole, unit);
  const isBinomial = whole !== undefined && (seeds < 2 || isNear(varianceRatio(moments, whole), 1));
  const intervalAt = (confidence: number): Interval => {
    if (seeds < 2 && whole === undefined) return [null, null];
    const [below, above] = isBinomial ? [Infinity, Infinity] : marginsOf(moments, extent, confidence);
    // A share varies most when all of a seed's rows agree, so Wilson's interval on the seeds is as wide as it need be.
    const widest =
      whole === undefined
        ? [-Infinity, Infinity]
        : wilsonInterval(Math.min(1, value / whole), effectiveSeeds, confidence).map((share) => share * whole + 0);
    const [low, high] = [Math.min(...widest), Math.max(...widest)];
    return [factor * Math.max(low, value - below), factor * Math.min(high, value + above)];
  };
  return { value, seeds, intervalAt, whole: whole && whole * factor, trials: isBinomial ? effectiveSeeds : undefined };
}

function ascendingValues(rows: Rows): Float64Array | Float32Array {
  let values: Float64Array | Float32Array = new Float32Array(rows.eligible);
  let count = 0;
  rows.forEach(({ value, exclusion }) => {
    if (exclusion) return;
    if (values instanceof Float32Array && Math.fround(value) !== value) values = new Float64Array(values);
    values[count++] = value;
  });
  return values.sort();
}

/** Woodruff's method: a quantile is as sure as the share of rows that lie below it, or above it if that is less sure. */
function quantileTrials(rows: Rows, value: number): number {
  const sides = [-1, 1].map((side) => momentsOf(() => rows.bySeed((own) => Number(side * (own - value) > 0))));
  const seeds = sides[0].effectiveSeeds;
  const designEffect = Math.max(...sides.map((moments) => varianceRatio(moments, 1)));
  const ratio = (seeds * designEffect + PRIOR_SEEDS) / (seeds + PRIOR_SEEDS);
  return Math.min(rows.eligible, Math.round(seeds / ratio));
}

function ofQuantile(ascending: Float64Array | Float32Array, fraction: number, seeds: number, trials: number): Estimate {
  const intervalAt = (confidence: number): Interval => quantileInterval(ascending, fraction, trials, confidence);
  return { value: quantile(ascending, fraction), seeds, intervalAt, trials, ascending };
}

/** The count of different values varies by about the root of how many were seen only once (Good and Turing). */
function ofDistinct(ascending: ArrayLike<number>, seeds: number): Estimate {
  let [value, once] = [0, 0];
  for (let at = 0; at < ascending.length; at++) {
    if (ascending[at] === ascending[at - 1]) continue;
    value++;
    once += Number(ascending[at] !== ascending[at + 1]);
  }
  // More games can only show more values.
  return { value, seeds, intervalAt: atLeast(value), error: Math.sqrt(once * (1 - once / ascending.length)) };
}

const atLeast = (value: number) => (): Interval => [value, null];

/** A statistic over all the eligible rows, with an interval from the variance between seeds. */
export function estimate(estimand: Estimand, rows: Rows): Estimate {
  const { kind, unit = 1, perSeeds } = estimand;
  const seeds = rows.eligibleSeeds;
  if (seeds === 0) return withoutInterval(null, 0);
  if (kind === 'distinct') return ofDistinct(ascendingValues(rows), seeds);
  if (kind === 'quantile') {
    const [ascending, fraction] = [ascendingValues(rows), estimand.percent / 100];
    const trials = rows.eligible === seeds ? seeds : quantileTrials(rows, quantile(ascending, fraction));
    return ofQuantile(ascending, fraction, seeds, trials);
  }

  const moments = momentsOf(() => rows.bySeed());
  if (moments.denominator === 0) return withoutInterval(null, seeds);
  if (kind !== 'count') {
    return ofMean(moments, kind === 'share' ? 1 : kind === 'mean' ? wholeOf(rows, unit) : undefined, unit);
  }
  const scale = (perSeeds ?? seeds) / seeds;
  return { ...ofMean(moments, 1, 1, moments.denominator * scale), value: moments.numerator * scale };
}

/** Steps through seeds. Up to a common factor, each one's numerator is how far it moves a statistic from its value. */
export function influences({ kind }: Statistic, rows: Rows, value: number): SeedSums {
  const read = kind === 'quantile' ? (own: number): number => Math.sign(own - value) : undefined;
  let [numerator, denominator] = [0, 0];
  for (const seed = rows.bySeed(read); seed.next(); ) {
    numerator += seed.numerator;
    denominator += seed.denominator;
  }
  const sums = rows.bySeed(read);
  return {
    seed: 0,
    numerator: 0,
    denominator: 1,
    next() {
      if (!sums.next()) return false;
      this.seed = sums.seed;
      this.numerator = (sums.numerator - (numerator / denominator) * sums.denominator) / denominator;
      return true;
    },
  };
}
