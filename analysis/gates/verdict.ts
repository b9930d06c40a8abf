import type { Band } from '../../batch/experiment/experiment.ts';
import type { Interval } from '../statistics/intervals.ts';

export type Verdict = 'pass' | 'fail' | 'inconclusive';

/** Rounding in a sum must not decide a gate: the mean of three times 0.1 is at most 0.1. */
const RELATIVE_TOLERANCE = 1e-12;

export function isBelow(value: number, { atLeast }: Band): boolean {
  return atLeast !== undefined && value < atLeast - Math.abs(atLeast) * RELATIVE_TOLERANCE;
}

export function isAbove(value: number, { atMost }: Band): boolean {
  return atMost !== undefined && value > atMost + Math.abs(atMost) * RELATIVE_TOLERANCE;
}

/** Passes when the whole range lies in the band, and fails when all of it lies to one side. */
export function verdictOf(range: Readonly<Interval>, band: Band): Verdict {
  const low = range[0] ?? -Infinity;
  const high = range[1] ?? Infinity;
  if (isBelow(high, band) || isAbove(low, band)) return 'fail';
  return isBelow(low, band) || isAbove(high, band) ? 'inconclusive' : 'pass';
}

export function worstVerdict(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes('fail')) return 'fail';
  return verdicts.includes('inconclusive') ? 'inconclusive' : 'pass';
}
