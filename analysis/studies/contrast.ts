import { studentCritical } from '../statistics/distributions.ts';
import { type Estimand, type Estimate, estimate, influences, withoutInterval } from '../statistics/estimate.ts';
import { type Interval, sum, unseenShare } from '../statistics/intervals.ts';
import { type Moments, marginsOf, momentsOf } from '../statistics/mean.ts';
import type { Rows, SeedSums } from '../statistics/rows.ts';

/** The confidence at which a quantile's error is read off its interval. */
const READ_AT = 0.95;
const ROUNDING = 1e-12;

/** A statistic of one variant, and what its part in a contrast's error is worked out from. */
export interface Term extends Estimate {
  /** Steps through how far each seed moves the value, less `factor`. Left out when the error cannot be known. */
  influences?(): SeedSums;
  factor: number;
  /** Variance that pairing is not trusted to cancel. */
  unpaired: number;
  /** The size of the statistic's values. */
  size: number;
}

export function termOf(estimand: Estimand, rows: Rows): Term {
  const own = estimate(estimand, rows);
  const { value, seeds, whole } = own;
  const [low, high] = own.intervalAt(READ_AT);
  const isCount = estimand.kind === 'count';
  const term = {
    ...own,
    factor: isCount ? Number(whole) : 1,
    unpaired: 0,
    size: Math.abs(whole ?? (value || (estimand.unit ?? 1))),
  };
  if (value === null || low === null || high === null || seeds < 2) return term;
  const bySeed = (): SeedSums => influences(estimand, rows, value);
  if (estimand.kind !== 'quantile') return { ...term, influences: bySeed };

  // A quantile's influences show only which side each seed is on, so their size comes from its own interval.
  const error = (high - low) / 2 / studentCritical(READ_AT, seeds);
  const factor = error / (Math.sqrt(momentsOf(bySeed).squares) * seeds || 1);
  return { ...term, influences: bySeed, factor, unpaired: error * error * unseenShare(seeds, READ_AT) };
}

/** Parts that cancel give 0, and not a speck of rounding that would pass for an effect. */
function sumExactly(parts: readonly number[], scale = sum(parts.map(Math.abs))): number {
  const total = sum(parts);
  return Math.abs(total) < ROUNDING * scale ? 0 : total;
}

/** Steps through the seeds that any term has, with the weighted sum of their influences. */
function summedInfluences(terms: readonly Term[], weights: readonly number[]): SeedSums {
  let open = terms
    .map((term, index) => ({ own: term.influences?.() as SeedSums, weight: weights[index] * term.factor }))
    .filter(({ own }) => own.next());
  const scale = Math.max(...terms.map(({ size, seeds }) => size / seeds));
  return {
    seed: 0,
    numerator: 0,
    denominator: 1,
    next() {
      if (open.length === 0) return false;
      const seed = open.reduce((least, { own }) => Math.min(least, own.seed), Infinity);
      const parts = open.map(({ own, weight }) => (own.seed === seed ? weight * own.numerator : 0));
      this.numerator = sumExactly(parts, scale);
      open = open.filter(({ own }) => own.seed !== seed || own.next());
      return true;
    },
  };
}

function intervalOf(value: number, moments: Moments, size: number, unpaired: number, confidence: number): Interval {
  const { seeds } = moments;
  // The moments are of the mean influence, and the contrast is their sum.
  const margins = marginsOf(moments, { bounds: [-Infinity, Infinity], size: size / seeds }, confidence);
  const [below, above] = margins.map((margin) =>
    Math.hypot(margin * seeds, studentCritical(confidence, seeds) * Math.sqrt(unpaired)),
  );
  return [value - below, value + above];
}

/**
 * A weighted sum of variants' statistics. Each seed's influences are summed before they are squared, so luck that the
 * variants share cancels. For means this is the paired t interval.
 */
export function contrast(terms: readonly Term[], weights: readonly number[]): Estimate {
  const seeds = Math.min(...terms.map((term) => term.seeds));
  if (terms.some(({ value }) => value === null)) return withoutInterval(null, seeds);
  const value = sumExactly(terms.map((term, index) => weights[index] * (term.value as number)));
  if (terms.some((term) => !term.influences)) return withoutInterval(value, seeds);

  const moments = momentsOf(() => summedInfluences(terms, weights));
  const unpaired = sum(terms.map((term, index) => weights[index] * weights[index] * term.unpaired));
  // With no spread, an unseen game may escape the effect; or where there is none, differ by the statistic's own size.
  const size = Math.abs(value) || Math.max(...terms.map((term) => term.size));
  return { value, seeds, intervalAt: intervalOf.bind(undefined, value, moments, size, unpaired) };
}
