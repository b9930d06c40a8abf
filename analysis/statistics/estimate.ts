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

/** Each seed's sums. The rows of one seed are alike by design, so together they are one sample. */
function sumsBySeed(observations: readonly Observation[]): { tops: number[]; bottoms: number[] } {
  const positions = new Map<number, number>();
  const tops: number[] = [];
  const bottoms: number[] = [];
  for (const { seed, value, denominator } of observations) {
    const position = positions.get(seed) ?? tops.length;
    positions.set(seed, position);
    tops[position] = (tops[position] ?? 0) + value;
    bottoms[position] = (bottoms[position] ?? 0) + denominator;
  }
  return { tops, bottoms };
}

/** Kish's count: the number of seeds, or fewer when some seeds have more rows than others. */
function effectiveSeeds(rowsBySeed: readonly number[]): number {
  return sum(rowsBySeed) ** 2 / sum(rowsBySeed.map((rows) => rows * rows));
}

/** A statistic over all the rows, with an interval that counts seeds. */
export function estimate(statistic: Statistic, observations: readonly Observation[], confidence: number): Estimate {
  const { tops, bottoms } = sumsBySeed(observations);
  const seeds = tops.length;
  const rows = observations.length;
  if (sum(bottoms) === 0) return { value: null, interval: [...UNKNOWN_INTERVAL], seeds };

  switch (statistic.kind) {
    case 'share':
    case 'count': {
      const [low, high] = wilsonInterval(sum(tops) / rows, effectiveSeeds(bottoms), confidence);
      if (statistic.kind === 'share') return { value: sum(tops) / rows, interval: [low, high], seeds };
      return { value: sum(tops), interval: [low * rows, high * rows], seeds };
    }
    case 'mean':
    case 'ratio':
      return { value: sum(tops) / sum(bottoms), interval: ratioInterval(tops, bottoms, confidence), seeds };
    case 'quantile': {
      const ascending = Float64Array.from(observations.map(({ value }) => value)).sort();
      const fraction = statistic.percent / 100;
      const interval = quantileInterval(ascending, fraction, Math.round(effectiveSeeds(bottoms)), confidence);
      return { value: quantile(ascending, fraction), interval, seeds };
    }
    case 'distinct': {
      // More games can only show more values.
      const value = new Set(observations.map((observation) => observation.value)).size;
      return { value, interval: [value, null], seeds };
    }
  }
}
