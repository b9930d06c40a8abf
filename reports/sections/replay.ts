import type { ReplayResult } from '../../analysis/replay-result.ts';
import type { BatchVerdict } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import { type Difference, describeDifference } from '../../batch/match/difference.ts';
import type { Change } from '../../batch/replay/play-again.ts';
import type { Report, Section } from '../blocks.ts';
import { describeMatch, describeOutcome } from '../replay-wording.ts';
import { columns, present, section, text } from './parts.ts';

export function replayVerdict({ status }: ReplayResult): BatchVerdict {
  return ({ verified: 'pass', mended: 'pass', mismatch: 'fail', error: 'error' } as const)[status];
}

function replaySentence({ status, fault, stored_fault }: ReplayResult): string {
  if (status === 'verified') return 'The replay matches the stored digest.';
  if (status === 'mismatch') return 'The replay differs from the stored match.';
  if (status === 'mended') return 'The match failed in the batch, but finishes now.';
  if (stored_fault === null) return 'The match finished in the batch, but fails now.';
  return fault === stored_fault ? 'The match fails again, in the same way.' : 'The match fails again, in another way.';
}

function describeMismatch(difference: Difference | null): string {
  if (!difference) return "Every turn is the same: the difference is in a label, or in one of the match's own metrics.";
  return `The first difference is on turn ${difference.turn}: ${describeDifference(difference, 'is now')}.`;
}

function describeChange({ what, knob, stored, now }: Change): string {
  if (what === 'version') return `The game's version was ${stored}, and is now ${now}.`;
  if (what === 'players') return `The free players' version was ${stored}, and is now ${now}.`;
  if (what === 'data') return "The game's data or files have changed.";
  if (stored === null) return `The knob ${knob} is new, and was played at ${now}.`;
  if (now === null) return `The knob ${knob}, which was ${stored}, is gone.`;
  return `The knob ${knob} is now ${now} by default. The replay kept the stored ${stored}.`;
}

const MOST_CHANGES_NAMED = 12;

/** Where the replay went another way, and what has changed since the batch. */
function replayRemarks({ status, difference, changes, fault, stored_fault }: ReplayResult): string[] {
  const more = changes.length - MOST_CHANGES_NAMED;
  const isUnexplained = changes.length === 0 && (status === 'mismatch' || (fault === null) !== (stored_fault === null));
  return [
    status === 'mismatch' && describeMismatch(difference),
    stored_fault !== null && stored_fault !== fault && `In the batch: ${stored_fault}`,
    ...changes.slice(0, MOST_CHANGES_NAMED).map(describeChange),
    more > 0 && `${more} more knobs have changed.`,
    isUnexplained &&
      "The game's version, data and knobs are as they were. Either its code changed without a new version, or it depends on the clock, unseeded dice or an earlier match.",
  ].filter((remark) => remark !== false);
}

function actionsSection({ actions, omitted_actions: omitted }: ReplayResult): Section | undefined {
  if (!actions) return undefined;
  const rows = actions.map(({ turn, seat, action }) => ({
    cells: [String(turn), String(seat), typeof action === 'string' ? action : JSON.stringify(action)],
  }));
  return section({ id: 'actions', title: 'Actions' }, [
    text([
      rows.length === 0 && 'No actions to list: only a game of rules has them, once a seat has moved.',
      omitted && `Left out: the first ${counted(omitted, 'action')}.`,
    ]),
    rows.length > 0 && {
      kind: 'table',
      title: 'Actions',
      columns: columns('turn:', 'seat:', 'action'),
      rows,
      verbatim: true,
    },
  ]);
}

function drawnSection({ set = {}, banned = [] }: ReplayResult): Section | undefined {
  const knobs = Object.entries(set).map(([knob, value], at) => ({
    cells: [knob, String(value)],
    minor: at >= MOST_CHANGES_NAMED,
  }));
  return section({ id: 'drawn', title: 'Drawn for this match' }, [
    knobs.length > 0 && {
      kind: 'table',
      title: 'Knobs',
      columns: columns('knob', 'drawn:'),
      rows: knobs,
      more: counted(knobs.length - MOST_CHANGES_NAMED, 'more knob'),
    },
    banned.length > 0 && {
      kind: 'facts',
      facts: banned.map((names, seat) => [`banned for seat ${seat}`, names.join(', ') || 'nothing']),
    },
  ]);
}

export function replayReport(result: ReplayResult): Report {
  const { batch, status, digest, outcome, fault, output, report } = result;
  return {
    headline: {
      subject: `${batch}, ${describeMatch(result)}`,
      about: present([digest && `digest ${digest.slice(0, 12)}`]),
      totals: [],
      verdict: replayVerdict(result),
      word: status,
      sentence: replaySentence(result),
      notes: present([outcome && describeOutcome(outcome), ...replayRemarks(result)]),
      files: [['Viewer', report]],
    },
    sections: present([
      section({ id: 'errors', title: 'Errors', besideVerdict: true }, [
        fault && { kind: 'note', topic: `seed ${result.seed}`, status: 'error', notes: [{ text: fault, log: output }] },
      ]),
      drawnSection(result),
      actionsSection(result),
    ]),
  };
}
