import type { Band, Gate } from '../../batch/experiment/experiment.ts';
import type { Interval } from '../statistics/intervals.ts';

export type Verdict = 'pass' | 'fail' | 'inconclusive';

export const WORST_FIRST: readonly Verdict[] = ['fail', 'inconclusive', 'pass'];

/** Rounding in a sum must not decide a gate: the mean of three times 0.1 is at most 0.1. */
const RELATIVE_TOLERANCE = 1e-12;

export function isBelow(value: number, { atLeast }: Band): boolean {
  return atLeast !== undefined && value < atLeast - Math.abs(atLeast) * RELATIVE_TOLERANCE;
}

export function isAbove(value: number, { atMost }: Band): boolean {
  return atMost !== undefined && value > atMost + Math.abs(atMost) * RELATIVE_TOLERANCE;
}

/** A group's own thresholds, or else its gate's. */
export const bandOf = (gate: Gate, group?: string): Band => gate.bands.find((band) => band.group === group) ?? gate;

/** How far inside its band a value lies. It is negative outside. */
export const slackOf = (value: number, { atLeast = -Infinity, atMost = Infinity }: Band): number =>
  Math.min(value - atLeast, atMost - value);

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

export const UNKNOWN_ENDINGS =
  'The verdict depends on how the games with no known winner would have ended. Raise the turn limit or, if it is a rule of the game, set capped_games: draw.';
