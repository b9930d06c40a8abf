import type { ChangeKind } from '../../batch/experiment/experiment.ts';
import { differenceInterval, type Part, relativeInterval } from './combined-interval.ts';
import { studentCdf, studentCritical } from './distributions.ts';
import { type Estimand, type Estimate, estimate, influences, withoutInterval } from './estimate.ts';
import { type Interval, unseenShare } from './intervals.ts';
import { type Moments, momentsOf } from './mean.ts';
import { countSharedSeeds, isEligible, type Rows, type SeedSums, seedFinder } from './rows.ts';

export interface ChangeOptions {
  change: ChangeKind;
  /** Whether to match the sides by seed. A seed that one side lacks is then left out of both. */
  paired: boolean;
}

export interface ChangeEstimate extends Estimate {
  /** The statistic on each side. */
  from: number | null;
  to: number | null;
  /** How many rows of the `to` side count. */
  rows: number;
  /** Set when every paired seed is the same on both sides. */
  isUnchanged?: boolean;
}

/** What pairing shows of two sides. */
interface Pairing {
  correlation: number;
  /** Of the seeds' own changes. */
  changes: Moments;
}

/** The rows of the seeds that are eligible on both sides. */
export function sharingSeeds(a: Rows, b: Rows): [Rows, Rows] {
  const shared = countSharedSeeds(a, b, isEligible);
  const kept = (own: Rows, other: Rows): Rows => {
    const isShared = seedFinder(other, isEligible);
    return own.eligibleSeeds === shared ? own : own.filter(({ seed }) => isShared(seed));
  };
  return [kept(a, b), kept(b, a)];
}

function changeOf(from: number, to: number, change: ChangeKind): number {
  return change === 'relative' && to !== from ? (to - from) / Math.abs(from) : to - from;
}

/** Steps through the seeds of two sides that have the same ones, with each one's own change as its numerator. */
export function changesBySeed(before: Rows, after: Rows, change: ChangeKind): SeedSums {
  const [from, to] = [before.bySeed(), after.bySeed()];
  return {
    seed: 0,
    numerator: 0,
    denominator: 1,
    next() {
      if (!from.next() || !to.next()) return false;
      this.seed = to.seed;
      this.numerator = changeOf(from.numerator / from.denominator || 0, to.numerator / to.denominator || 0, change);
      return true;
    },
  };
}

function correlationOf(a: SeedSums, b: SeedSums): number {
  let [products, squaresOfA, squaresOfB] = [0, 0, 0];
  while (a.next() && b.next()) {
    products += a.numerator * b.numerator;
    squaresOfA += a.numerator * a.numerator;
    squaresOfB += b.numerator * b.numerator;
  }
  return Math.max(-1, Math.min(1, products / Math.sqrt(squaresOfA * squaresOfB) || 0));
}

const COMBINE = { absolute: differenceInterval, relative: relativeInterval };

/** The least interval that holds both. */
function union([low, high]: Interval, [otherLow, otherHigh]: [number, number]): Interval {
  return [low === null ? null : Math.min(low, otherLow), high === null ? null : Math.max(high, otherHigh)];
}

/** The part of an interval that lies within some bounds. An end that is unknown stays so. */
function within([low, high]: Interval, [least, most]: Interval): Interval {
  return [low === null ? null : Math.max(low, least ?? low), high === null ? null : Math.min(high, most ?? high)];
}

/** From a quantile to the nearest other value among its rows. */
function stepOf({ ascending = [], value }: Estimate): number {
  let step = Infinity;
  for (const own of ascending) step = Math.min(step, Math.abs(own - Number(value)) || Infinity);
  return step < Infinity ? step : 0;
}

function intervalOf(sides: Estimate[], change: ChangeKind, pairing: Pairing | undefined, confidence: number): Interval {
  const [from, to] = sides.map(
    ({ value, intervalAt }): Part => ({ value: Number(value), interval: intervalAt(confidence) }),
  );
  if (!pairing) return COMBINE[change](to, from, 0);
  const { correlation, changes } = pairing;
  const value = changeOf(from.value, to.value, change);
  const unseen = unseenShare(changes.seeds, confidence);
  const usual = changes.mode?.value;
  const isQuantile = sides[0].ascending !== undefined;
  const isShare = sides.every(({ whole }) => whole !== undefined);

  // Where only a few seeds tell the sides apart, they look more alike than they are. Allow for unrelated ones unseen.
  const isCoarse = usual === 0 || isQuantile || isShare;
  let interval = COMBINE[change](to, from, isCoarse ? Math.min(correlation, correlation * (1 - unseen)) : correlation);
  if (isQuantile) {
    // A quantile moves in steps, which the two sides need not take together, however alike they are.
    const step = Math.max(...sides.map(stepOf)) / (change === 'relative' ? Math.abs(from.value) : 1);
    interval = within(union(interval, [value - step, value + step]), COMBINE[change](to, from, 0));
  }
  if (usual === 0 || isShare) return interval;

  // A quantile cannot move further than every seed did.
  if (isQuantile) interval = within(interval, [Math.min(changes.least, value), Math.max(changes.greatest, value)]);
  // A change that is the same on every seed so far may yet pass some seeds by.
  const margin = usual === undefined ? 0 : unseen * Math.abs(value);
  return union(interval, [value - margin, value + margin]);
}

/** A statistic of the `after` rows, less that of the `before` rows. */
export function estimateChange(
  estimand: Estimand,
  before: Rows,
  after: Rows,
  { change, paired }: ChangeOptions,
): ChangeEstimate {
  const rows = paired ? sharingSeeds(before, after) : [before, after];
  // Counts over different numbers of seeds do not compare.
  const perSeeds = estimand.perSeeds ?? rows[1].eligibleSeeds;
  const sides = rows.map((side) => estimate({ ...estimand, perSeeds }, side));
  const [{ value: from }, { value: to }] = sides;
  const seeds = Math.min(...sides.map((side) => side.seeds));
  const facts = { from, to, seeds, rows: rows[1].eligible };
  if (from === null || to === null || (change === 'relative' && from === 0)) {
    return { ...withoutInterval(null, seeds), ...facts };
  }

  const value = changeOf(from, to, change);
  const pairing = paired ? pairingOf(estimand, rows, [from, to], change) : undefined;
  const isUnchanged = pairing?.changes.mode?.others === 0 && pairing.changes.mode.value === 0;
  if (estimand.kind === 'distinct') return { ...withoutInterval(value, seeds), ...facts, isUnchanged };
  return { ...facts, value, isUnchanged, intervalAt: intervalOf.bind(undefined, sides, change, pairing) };
}

function pairingOf(estimand: Estimand, [before, after]: Rows[], [from, to]: number[], change: ChangeKind): Pairing {
  return {
    correlation: correlationOf(influences(estimand, before, from), influences(estimand, after, to)),
    changes: momentsOf(() => changesBySeed(before, after, change)),
  };
}

/** The two-sided p-value of "no change", read off an interval. For a mean it is the paired t test's. */
export function pValue(
  { value, interval, seeds }: Pick<Estimate, 'value' | 'seeds'> & { interval: Interval },
  confidence: number,
): number | null {
  const nearEnd = value === null ? null : interval[value > 0 ? 0 : 1];
  if (value === null || nearEnd === null || seeds < 2) return null;
  if (value === 0) return 1;
  return 2 * studentCdf(-Math.abs(value / (value - nearEnd)) * studentCritical(confidence, seeds), seeds);
}
