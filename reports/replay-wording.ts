import type { ReplayResult } from '../analysis/replay-result.ts';
import type { MatchKey } from '../batch/run/plan.ts';

// How a match is named, alike in sections and in the viewer.

export function describeMatch({ seed, variant, rotation }: MatchKey): string {
  return [`seed ${seed}`, variant !== 'base' && variant, rotation > 0 && `rotation ${rotation}`]
    .filter(Boolean)
    .join(', ');
}

export function describeWinners(winners: readonly number[]): string {
  return `${winners.length === 1 ? 'seat' : 'seats'} ${winners.join(', ')}`;
}

export function describeOutcome({
  turns,
  capped,
  reason,
  winners,
  lost,
}: NonNullable<ReplayResult['outcome']>): string {
  if (capped) return `Still undecided after turn ${turns}.`;
  const ending = winners.length > 0 ? `Won by ${describeWinners(winners)}` : lost ? 'Lost' : 'Ended with no winner';
  return `${ending} on turn ${turns}${reason === 'unknown' ? '' : ` (${reason})`}.`;
}
