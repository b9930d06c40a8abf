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

/** Each seed's sums. The rows of one seed are alike by design, so together they are one sample. */
export function sumsBySeed(observations: readonly Observation[]): SeedSums {
  const isSorted = observations.every(({ seed }, index) => index === 0 || observations[index - 1].seed <= seed);
  const sums: SeedSums = { seeds: [], tops: [], bottoms: [] };
  let last = -1;
  for (const { seed, value, denominator } of isSorted ? observations : observations.toSorted(bySeed)) {
    if (last >= 0 && sums.seeds[last] === seed) {
      sums.tops[last] += value;
      sums.bottoms[last] += denominator;
    } else {
      last = sums.seeds.push(seed) - 1;
      sums.tops.push(value);
      sums.bottoms.push(denominator);
    }
  }
  return sums;
}

const bySeed = (a: Observation, b: Observation): number => a.seed - b.seed;

/** Whether a statistic is a share in all but name, as is the mean of `points` or of a 0-or-1 metric. */
export function isProportion({ kind }: Statistic, observations: readonly Observation[]): boolean {
  if (kind !== 'mean') return kind === 'share' || kind === 'count';
  return observations.every(({ value }) => value === 0 || value === 1 || value === 0.5);
}

/** Kish's count: the number of seeds, or fewer when some seeds have more rows than others. */
export function effectiveSeeds(rowsBySeed: readonly number[]): number {
  return sum(rowsBySeed) ** 2 / sum(rowsBySeed.map((rows) => rows * rows));
}

/** A statistic over all the rows, with an interval that counts seeds. */
export function estimate(statistic: Statistic, observations: readonly Observation[], confidence: number): Estimate {
  const { tops, bottoms } = sumsBySeed(observations);
  const seeds = tops.length;
  const rows = observations.length;
  if (sum(bottoms) === 0) return { value: null, interval: [...UNKNOWN_INTERVAL], seeds };

  if (isProportion(statistic, observations)) {
    const [low, high] = wilsonInterval(sum(tops) / rows, effectiveSeeds(bottoms), confidence);
    if (statistic.kind === 'count') return { value: sum(tops), interval: [low * rows, high * rows], seeds };
    return { value: sum(tops) / rows, interval: [low, high], seeds };
  }
  if (statistic.kind === 'quantile') {
    const ascending = Float64Array.from(observations.map(({ value }) => value)).sort();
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
