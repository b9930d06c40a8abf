import type { ChangeKind, Statistic } from '../../batch/experiment/experiment.ts';
import { differenceInterval, type Part, relativeInterval } from './combined-interval.ts';
import { studentChance, studentReach } from './distributions.ts';
import { type Estimate, estimate, isProportion, type Observation, type SeedSums, sumsBySeed } from './estimate.ts';
import { type Interval, sum, unseenShare, usualValue } from './intervals.ts';

export interface ChangeOptions {
  change: ChangeKind;
  /** Whether to match the sides by seed. A seed that one side lacks is then left out of both. */
  paired: boolean;
  confidence: number;
}

export interface ChangeEstimate extends Estimate {
  /** The statistic on each side. */
  from: number | null;
  to: number | null;
  /** How many rows of the `to` side count. */
  rows: number;
  /** Each paired seed's own change. */
  bySeed: Observation[];
}

interface Side extends Part {
  rows: readonly Observation[];
  sums: SeedSums;
}

function sharingSeeds(rows: readonly Observation[], others: readonly Observation[]): readonly Observation[] {
  if (rows.length === others.length && rows.every(({ seed }, index) => seed === others[index].seed)) return rows;
  const seeds = new Set(others.map(({ seed }) => seed));
  return rows.filter(({ seed }) => seeds.has(seed));
}

function changeOf(from: number, to: number, change: ChangeKind): number {
  return change === 'relative' && to !== from ? (to - from) / Math.abs(from) : to - from;
}

/** How far each seed pulls a statistic from its value, up to a common factor. */
export function pulls(statistic: Statistic, { rows, sums, value }: Pick<Side, 'rows' | 'sums' | 'value'>): number[] {
  const { tops, bottoms } =
    statistic.kind === 'quantile'
      ? sumsBySeed(rows.map((row) => ({ seed: row.seed, value: Math.sign(row.value - value), denominator: 1 })))
      : sums;
  const bottom = sum(bottoms);
  const centre = sum(tops) / bottom;
  return tops.map((top, index) => (top - centre * bottoms[index]) / bottom);
}

function correlationOf(a: readonly number[], b: readonly number[]): number {
  const product = (x: readonly number[], y: readonly number[]): number =>
    x.reduce((total, value, index) => total + value * y[index], 0);
  return Math.max(-1, Math.min(1, product(a, b) / Math.sqrt(product(a, a) * product(b, b)) || 0));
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

/** From a side's value to the nearest other one among its rows. */
function stepOf({ rows, value }: Side): number {
  const step = rows.reduce((least, row) => Math.min(least, Math.abs(row.value - value) || Infinity), Infinity);
  return step < Infinity ? step : 0;
}

/** A quantile moves in steps, which the two sides need not take together, however alike they are. */
function allowingSteps(interval: Interval, from: Side, to: Side, change: ChangeKind): Interval {
  const value = changeOf(from.value, to.value, change);
  const step = Math.max(stepOf(from), stepOf(to)) / (change === 'relative' ? Math.abs(from.value) : 1);
  return within(union(interval, [value - step, value + step]), COMBINE[change](to, from, 0));
}

function pairedInterval(
  statistic: Statistic,
  from: Side,
  to: Side,
  changes: number[],
  options: ChangeOptions,
): Interval {
  const { change, confidence } = options;
  const value = changeOf(from.value, to.value, change);
  const unseen = unseenShare(changes.length, confidence);
  const usual = usualValue(changes);
  const isQuantile = statistic.kind === 'quantile';

  // Where only a few seeds tell the sides apart, they look more alike than they are. Allow for unrelated ones unseen.
  const isShare = isProportion(statistic, from.rows) && isProportion(statistic, to.rows);
  const isCoarse = usual === 0 || isQuantile || isShare;
  const seen = correlationOf(pulls(statistic, from), pulls(statistic, to));
  let interval = COMBINE[change](to, from, isCoarse ? Math.min(seen, seen * (1 - unseen)) : seen);
  if (isQuantile) interval = allowingSteps(interval, from, to, change);
  if (usual === 0 || isShare) return interval;

  if (isQuantile) {
    // It cannot move further than every seed did.
    const [least, most] = [Math.min, Math.max].map((pick) => changes.reduce((a, b) => pick(a, b), value));
    interval = within(interval, [least, most]);
  }
  // A change that is the same on every seed so far may yet pass some seeds by.
  const reach = usual === undefined ? 0 : unseen * Math.abs(value);
  return union(interval, [value - reach, value + reach]);
}

/** A statistic of the `after` rows, less that of the `before` rows. */
export function estimateChange(
  statistic: Statistic,
  before: readonly Observation[],
  after: readonly Observation[],
  options: ChangeOptions,
): ChangeEstimate {
  const { change, paired, confidence } = options;
  const rows = paired ? [sharingSeeds(before, after), sharingSeeds(after, before)] : [before, after];
  const [first, second] = rows.map((side) => estimate(statistic, side, confidence));
  const seeds = Math.min(first.seeds, second.seeds);
  const facts = { from: first.value, to: second.value, seeds, rows: rows[1].length, bySeed: [] };
  if (first.value === null || second.value === null || (change === 'relative' && first.value === 0)) {
    return { ...facts, value: null, interval: [null, null] };
  }

  const value = changeOf(first.value, second.value, change);
  if (statistic.kind === 'distinct') return { ...facts, value, interval: [null, null] };
  const [from, to] = [first, second].map(
    (side, index): Side => ({ ...(side as Part), rows: rows[index], sums: sumsBySeed(rows[index]) }),
  );
  if (!paired) {
    return { ...facts, value, interval: COMBINE[change](to, from, 0) };
  }
  const own = ({ sums }: Side, index: number): number => sums.tops[index] / sums.bottoms[index] || 0;
  const changes = to.sums.seeds.map((_, index) => changeOf(own(from, index), own(to, index), change) || 0);
  return {
    ...facts,
    value,
    interval: pairedInterval(statistic, from, to, changes, options),
    bySeed: to.sums.seeds.map((seed, index) => ({ seed, value: changes[index], denominator: 1 })),
  };
}

/** The two-sided p-value of "no change", read off an interval. For a mean it is the paired t test's. */
export function pValue({ value, interval, seeds }: Estimate, confidence: number): number | null {
  const nearEnd = value === null ? null : interval[value > 0 ? 0 : 1];
  if (value === null || nearEnd === null || seeds < 2) return null;
  if (value === 0) return 1;
  return 2 * studentChance(-Math.abs(value / (value - nearEnd)) * studentReach(confidence, seeds), seeds);
}
