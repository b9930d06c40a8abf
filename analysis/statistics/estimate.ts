import type { Statistic } from '../../batch/experiment/experiment.ts';
import {
  type Interval,
  quantile,
  quantileInterval,
  ratioInterval,
  sum,
  UNKNOWN_INTERVAL,
  wilsonInterval,
} from './intervals.ts';

/** One row's part in a statistic. */
export interface Observation {
  seed: number;
  value: number;
  /** The row's part of a ratio's divisor, and otherwise 1. */
  denominator: number;
}

export interface Estimate {
  value: number | null;
  interval: Interval;
  /** How many different seeds it rests on. */
  seeds: number;
}

/** In the order of their seeds, one entry for each. */
export interface SeedSums {
  seeds: number[];
  tops: number[];
  bottoms: number[];
}

/** The rows in the order of their seeds, as they nearly always are already. */
function inSeedOrder<Row extends { seed: number }>(rows: readonly Row[]): readonly Row[] {
  for (let index = 1; index < rows.length; index++) {
    if (rows[index - 1].seed > rows[index].seed) return rows.toSorted((a, b) => a.seed - b.seed);
  }
  return rows;
}

/** How many different seeds these rows have. */
export function countSeeds(rows: readonly { seed: number }[]): number {
  const ordered = inSeedOrder(rows);
  let count = Math.min(1, ordered.length);
  for (let index = 1; index < ordered.length; index++) if (ordered[index - 1].seed !== ordered[index].seed) count++;
  return count;
}

/** Each seed's sums. The rows of one seed are alike by design, so together they are one sample. */
export function sumsBySeed(observations: readonly Observation[]): SeedSums {
  const ordered = inSeedOrder(observations);
  // Growing these a seed at a time would cost more than the sums do.
  const [seeds, tops, bottoms] = [0, 1, 2].map(() => new Array<number>(ordered.length));
  let last = -1;
  for (let index = 0; index < ordered.length; index++) {
    const { seed, value, denominator } = ordered[index];
    if (last >= 0 && seeds[last] === seed) {
      tops[last] += value;
      bottoms[last] += denominator;
    } else {
      last++;
      seeds[last] = seed;
      tops[last] = value;
      bottoms[last] = denominator;
    }
  }
  seeds.length = tops.length = bottoms.length = last + 1;
  return { seeds, tops, bottoms };
}

/** Whether a statistic is a share in all but name, as is the mean of `points` or of a 0-or-1 metric. */
export function isProportion({ kind }: Statistic, observations: readonly Observation[]): boolean {
  if (kind !== 'mean') return kind === 'share' || kind === 'count';
  return observations.every(({ value }) => value === 0 || value === 1 || value === 0.5);
}

/** Kish's count: the number of seeds, or fewer when some seeds have more rows than others. */
export function effectiveSeeds(rowsBySeed: readonly number[]): number {
  return sum(rowsBySeed) ** 2 / rowsBySeed.reduce((squares, rows) => squares + rows * rows, 0);
}

function ascendingValues(observations: readonly Observation[]): Float64Array {
  const values = new Float64Array(observations.length);
  for (let index = 0; index < values.length; index++) values[index] = observations[index].value;
  return values.sort();
}

/** A statistic over all the rows, with an interval that counts seeds. */
export function estimate(
  statistic: Statistic,
  observations: readonly Observation[],
  confidence: number,
  { tops, bottoms }: SeedSums = sumsBySeed(observations),
): Estimate {
  const seeds = tops.length;
  const rows = observations.length;
  if (sum(bottoms) === 0) return { value: null, interval: [...UNKNOWN_INTERVAL], seeds };

  if (isProportion(statistic, observations)) {
    const [low, high] = wilsonInterval(sum(tops) / rows, effectiveSeeds(bottoms), confidence);
    if (statistic.kind === 'count') return { value: sum(tops), interval: [low * rows, high * rows], seeds };
    return { value: sum(tops) / rows, interval: [low, high], seeds };
  }
  if (statistic.kind === 'quantile') {
    const ascending = ascendingValues(observations);
    const fraction = statistic.percent / 100;
    const interval = quantileInterval(ascending, fraction, Math.round(effectiveSeeds(bottoms)), confidence);
    return { value: quantile(ascending, fraction), interval, seeds };
  }
  if (statistic.kind === 'distinct') {
    // More games can only show more values.
    const value = new Set(observations.map((observation) => observation.value)).size;
    return { value, interval: [value, null], seeds };
  }
  return { value: sum(tops) / sum(bottoms), interval: ratioInterval(tops, bottoms, confidence), seeds };
}
