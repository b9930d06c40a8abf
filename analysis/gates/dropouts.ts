// Rows that drop out unasked: those with no value, and games that ended before `at_turn`. What is left may be unlike them.

import { percent } from '../findings/phrases.ts';
import { estimateChange } from '../statistics/change.ts';
import { estimate } from '../statistics/estimate.ts';
import { leavesOutZero } from '../statistics/intervals.ts';
import type { Row, Rows } from '../statistics/rows.ts';
import { counted } from '../wording.ts';
import type { Versus } from './measurement.ts';
import type { Sample } from './sample.ts';

const MOST_DROPPED = 0.25;
/** Stricter than usual, since every gate on a change is tested, and a false alarm costs its verdict. */
export const CLEARLY = 0.99;
const SHARE = { kind: 'share' } as const;

export interface Dropouts {
  /** A sentence that says what happened. */
  note: string;
  /** Set when it is beyond luck, so that more seeds would not help. */
  isClear: boolean;
}

export const hasDropped = ({ exclusion }: Row): boolean => exclusion === 'missing' || exclusion === 'ended early';
export const countDropped = ({ excluded }: Rows): number => excluded.missing + excluded['ended early'];

/** For each row that `where` allows, 1 if it dropped out and 0 if not. */
export function dropoutRows(rows: Rows): Rows {
  return rows.map((row) =>
    row.ending || row.exclusion === 'ineligible' || row.exclusion === 'absent'
      ? undefined
      : { seed: row.seed, match: row.match, value: Number(hasDropped(row)), denominator: 1 },
  );
}

/** @param where Completes "3 of 10 rows drop out …". */
export function tooManyDropouts(rows: Rows, where = ''): Dropouts | undefined {
  const [dropped, allowed] = [countDropped(rows), rows.size - rows.excluded.ineligible];
  if (dropped <= MOST_DROPPED * allowed) return undefined;
  const [low] = estimate(SHARE, dropoutRows(rows)).intervalAt(CLEARLY);
  const note = `${percent(dropped / allowed)} of the rows drop out${where}, and the rest may be unlike them.`;
  return { note, isClear: Number(low) > MOST_DROPPED };
}

export function movedDropouts(rows: Rows, { name, rows: earlier, paired }: Versus): Dropouts | undefined {
  if (countDropped(rows) + countDropped(earlier) === 0) return undefined;
  const moved = estimateChange(SHARE, dropoutRows(earlier), dropoutRows(rows), { change: 'absolute', paired });
  if (!leavesOutZero(moved.intervalAt(CLEARLY))) return undefined;
  const [from, to] = [moved.from, moved.to].map((share) => percent(Number(share)));
  return {
    note: `${to} of the rows drop out here and ${from} in ${name}, so the two count unlike games.`,
    isClear: true,
  };
}

function tooManyUngrouped({ ungrouped }: Sample): Dropouts | undefined {
  if (!ungrouped || ungrouped.isPlanned || ungrouped.count <= MOST_DROPPED * ungrouped.of) return undefined;
  const { count, of } = ungrouped;
  return {
    note: `${percent(count / of)} of ${counted(of, 'row')} join no group, and may belong to this one.`,
    isClear: false,
  };
}

/** Why the rows that are left cannot speak for a sample, if they cannot. */
export function dropoutsOf(sample: Sample, versus?: Versus): Dropouts | undefined {
  return (
    (versus && movedDropouts(sample.rows, versus)) ??
    tooManyDropouts(sample.rows) ??
    (versus && tooManyDropouts(versus.rows, ` in ${versus.name}`)) ??
    tooManyUngrouped(sample)
  );
}
