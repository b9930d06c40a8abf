import type { Statistic } from '../../batch/experiment/experiment.ts';
import { pulls } from '../statistics/change.ts';
import { studentReach } from '../statistics/distributions.ts';
import { type Estimate, estimate, isProportion, type Observation, sumsBySeed } from '../statistics/estimate.ts';
import { sum, unseenShare } from '../statistics/intervals.ts';

/** A statistic of one variant, and what its share of a contrast's error is worked out from. */
export interface Term extends Estimate {
  /** By seed, how far that seed moves the value. Null when the error cannot be known. */
  influence: Map<number, number> | null;
  /** Variance that the seeds so far cannot show, and that pairing is not trusted to cancel. */
  hidden: number;
}

const sumOfSquares = (values: Iterable<number>): number => sum([...values].map((value) => value * value));

export function termOf(statistic: Statistic, rows: readonly Observation[], confidence: number): Term {
  const own = estimate(statistic, rows, confidence);
  const { value, seeds, interval } = own;
  const [low, high] = interval;
  if (value === null || low === null || high === null || seeds < 2) return { ...own, influence: null, hidden: 0 };

  const sums = sumsBySeed(rows);
  const pulled = pulls(statistic, { rows, sums, value });
  const size = statistic.kind === 'count' ? rows.length : 1;
  let factor = size * Math.sqrt(seeds / (seeds - 1));
  // One more seed of each outcome, so that shares which have always agreed still get an interval.
  let hidden = isProportion(statistic, rows) ? (size * size) / (seeds * seeds) : 0;
  if (statistic.kind === 'quantile') {
    // A quantile's pulls show only which side each seed is on, so their size comes from its own interval.
    const error = (high - low) / 2 / studentReach(confidence, seeds);
    factor = error / Math.sqrt(sumOfSquares(pulled) || 1);
    hidden = error * error * unseenShare(seeds, confidence);
  }
  return { ...own, hidden, influence: new Map(sums.seeds.map((seed, index) => [seed, factor * pulled[index]])) };
}

/**
 * A weighted sum of variants' statistics. Each seed's influences are summed before they are squared, so luck that the
 * variants share cancels. For means this is the paired t interval.
 */
export function contrast(terms: readonly Term[], weights: readonly number[], confidence: number): Estimate {
  const seeds = Math.min(...terms.map((term) => term.seeds));
  if (terms.some(({ value }) => value === null)) return { value: null, interval: [null, null], seeds };
  const value = sumExactly(terms.map((term, index) => weights[index] * (term.value as number)));
  if (terms.some(({ influence }) => influence === null)) return { value, interval: [null, null], seeds };

  const bySeed = new Map<number, number>();
  for (const [index, { influence }] of terms.entries()) {
    for (const [seed, pull] of influence ?? []) bySeed.set(seed, (bySeed.get(seed) ?? 0) + weights[index] * pull);
  }
  const hidden = sum(terms.map((term, index) => weights[index] * weights[index] * term.hidden));
  const error = Math.sqrt(sumOfSquares(bySeed.values()) + hidden);
  const reach = error < ROUNDING * Math.abs(terms[0].value as number) ? 0 : studentReach(confidence, seeds) * error;
  return { value, interval: [value - reach, value + reach], seeds };
}

const ROUNDING = 1e-13;

/** Parts that cancel give 0, and not a speck of rounding that would pass for an effect. */
function sumExactly(parts: readonly number[]): number {
  const total = sum(parts);
  return Math.abs(total) < ROUNDING * sum(parts.map(Math.abs)) ? 0 : total;
}
