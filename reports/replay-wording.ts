import type { ReplayResult } from '../analysis/replay-result.ts';
import type { BatchVerdict } from '../analysis/results.ts';
import type { MatchKey } from '../batch/plan.ts';
import type { Change, Difference } from '../batch/replay/differences.ts';

// How a replay is told, alike in the terminal and in the viewer.

export function describeMatch({ seed, variant, rotation }: MatchKey): string {
  return [`seed ${seed}`, variant !== 'base' && variant, rotation > 0 && `rotation ${rotation}`]
    .filter(Boolean)
    .join(', ');
}

export function describeWinners(winners: readonly number[]): string {
  return `${winners.length === 1 ? 'seat' : 'seats'} ${winners.join(', ')}`;
}

export function describeOutcome({ turns, capped, reason, winners }: NonNullable<ReplayResult['outcome']>): string {
  if (capped) return `Still undecided after turn ${turns}.`;
  const ending = winners.length > 0 ? `Won by ${describeWinners(winners)}` : 'Ended with no winner';
  return `${ending} on turn ${turns}${reason === 'unknown' ? '' : ` (${reason})`}.`;
}

export function replayVerdict({ status }: ReplayResult): BatchVerdict {
  return ({ verified: 'pass', mended: 'pass', mismatch: 'fail', error: 'error' } as const)[status];
}

export function replaySentence({ status, fault, stored_fault }: ReplayResult): string {
  if (status === 'verified') return 'The replay matches the stored digest.';
  if (status === 'mismatch') return 'The replay differs from the stored match.';
  if (status === 'mended') return 'The match failed in the batch, but finishes now.';
  if (stored_fault === null) return 'The match finished in the batch, but fails now.';
  return fault === stored_fault ? 'The match fails again, in the same way.' : 'The match fails again, in another way.';
}

function describeDifference(difference: Difference | null): string {
  if (!difference) return "Every turn is the same: the difference is in a label, or in one of the match's own metrics.";
  const { turn, seat, metric, stored, replayed } = difference;
  const subject = seat === undefined ? (metric === 'event' ? 'the next event' : metric) : `seat ${seat}'s ${metric}`;
  const spell = (value: Difference['stored']): string => (value === null ? 'missing' : JSON.stringify(value));
  return `The first difference is on turn ${turn}: ${subject} was ${spell(stored)}, and is now ${spell(replayed)}.`;
}

function describeChange({ what, knob, stored, now }: Change): string {
  if (what === 'version') return `The game's version was ${stored}, and is now ${now}.`;
  if (what === 'data') return "The game's data or files have changed.";
  if (stored === null) return `The knob ${knob} is new, and was played at ${now}.`;
  if (now === null) return `The knob ${knob}, which was ${stored}, is gone.`;
  return `The knob ${knob} is now ${now} by default. The replay kept the stored ${stored}.`;
}

const MOST_CHANGES_NAMED = 12;

/** Where the replay went another way, and what has changed since the batch. */
export function replayRemarks({ status, difference, changes, fault, stored_fault }: ReplayResult): string[] {
  const more = changes.length - MOST_CHANGES_NAMED;
  const isUnexplained = changes.length === 0 && (status === 'mismatch' || (fault === null) !== (stored_fault === null));
  return [
    status === 'mismatch' && describeDifference(difference),
    stored_fault !== null && stored_fault !== fault && `In the batch: ${stored_fault}`,
    ...changes.slice(0, MOST_CHANGES_NAMED).map(describeChange),
    more > 0 && `${more} more knobs have changed.`,
    isUnexplained &&
      "The game's version, data and knobs are as they were. Either its code changed without a new version, or it depends on the clock, unseeded dice or an earlier match.",
  ].filter((remark) => remark !== false);
}
