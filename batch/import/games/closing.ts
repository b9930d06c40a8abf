// A closing row tells of a game's end, with or without its turn and seat. Here it joins the rows of the game's last turn.

import { InputError } from '../../../sim/core/input-error.ts';
import { compareIds, quoted } from '../cells.ts';
import { NO_SEAT, NO_TURN } from '../staging/stage.ts';
import { sideOf } from '../winner-words.ts';
import type { Context } from './context.ts';
import { withoutDuplicates } from './duplicates.ts';
import type { Row } from './sorted-games.ts';

const EMPTY_LIST = /^\[\s*\]$/;
const JOINED_LISTS = ['event_log', 'content'] as const;
const OWN = ['file', 'line', 'turn', 'seat', 'values', ...JOINED_LISTS];

/** Two JSON lists as one. */
function concatenated(a: string, b: string): string {
  if (EMPTY_LIST.test(a)) return b;
  return EMPTY_LIST.test(b) ? a : `${a.slice(0, -1)},${b.slice(1)}`;
}

function merged(row: Row, closing: Row): Row {
  const given = Object.entries(closing).filter(([key, value]) => value !== null && !OWN.includes(key));
  const joined: Row = {
    ...row,
    ...Object.fromEntries(given),
    values: row.values.map((value, at) => closing.values[at] ?? value),
  };
  for (const key of JOINED_LISTS) {
    if (closing[key]) joined[key] = row[key] ? concatenated(row[key], closing[key]) : closing[key];
  }
  return joined;
}

/** The rows of one of a game's records that say how it ended. Exact repeats go, and so do others under `--duplicates`. */
function withOneEnding(rows: Row[], context: Context): Row[] {
  const endings = [...new Map(rows.filter(({ hash }) => hash).map((row) => [row.record, row])).values()].sort(
    (a, b) => (a.record ?? 0) - (b.record ?? 0),
  );
  if (endings.length < 2) return rows;
  const { duplicates } = context.stage.options;
  const kept = endings.at(duplicates === 'last' ? -1 : 0) as Row;
  const other = endings.find(({ hash }) => hash !== kept.hash);
  if (other && duplicates !== 'first' && duplicates !== 'last') {
    throw new InputError(
      `${context.place(other)}: game ${quoted(other.game)} ends here, and also at ${context.place(kept)}. If its id is used again for another game, pass --duplicates split or --separate-files. To keep one ending, pass --duplicates first or --duplicates last.`,
    );
  }
  const what = other ? `Records that conflict, by --duplicates ${duplicates}.` : 'Records repeated exactly.';
  context.stage.remarks.leftOut.add(what, context.place(other ?? endings[1]), endings.length - 1);
  if (!other)
    context.warn(
      'Records repeated exactly were dropped. If they are games of their own, pass --duplicates split.',
      endings[1],
    );
  return rows.filter(({ hash, record }) => !hash || record === kept.record);
}

/** The seat of a game's turns that a closing row means: by its id or its name, or else by its position. */
function seatMeant(closing: Row, lastRows: ReadonlyMap<string, Row>): string {
  const rows = [...lastRows.values()].filter(
    ({ record }) => record === null || record === undefined || record !== closing.record,
  );
  if (rows.length === 0 || typeof closing.record !== 'number') return closing.seat;
  const sideIn = (row: Row): string => sideOf(row.side ?? row.seat);
  const named = rows.filter((row) =>
    closing.side
      ? sideIn(row) === sideOf(closing.side)
      : closing.player && [row.player, row.seat].includes(closing.player),
  );
  const inOrder = rows.map(({ seat }) => seat).sort(compareIds);
  return named.length === 1 ? named[0].seat : (inOrder[Number(closing.seat)] ?? closing.seat);
}

/** One game's rows, with its closing rows merged into each seat's last. There are none if it has no seats. */
export function withClosingMerged(given: Row[], context: Context): Row[] {
  if (!given.some(({ closing }) => closing)) return withoutDuplicates(given, context);
  const all = withOneEnding(given, context);
  const rows = withoutDuplicates(
    all.filter(({ closing }) => !closing),
    context,
  );
  const ofSeats = all
    .filter(({ closing, record }) => closing && typeof record !== 'number')
    .sort((a, b) => compareIds(a.seat, b.seat));
  const ofRecords = all
    .filter(({ closing, record }) => closing && typeof record === 'number')
    .sort((a, b) => (a.record ?? 0) - (b.record ?? 0));
  const closings = [...withoutDuplicates(ofSeats, context), ...ofRecords];
  const lastTurn = rows.reduce((most, { turn }) => Math.max(most, turn), NO_TURN);
  const end = closings.reduce((most, { turn }) => Math.max(most, turn), lastTurn);
  const lastRows = new Map(rows.map((row) => [row.seat, row]));
  const earlier = rows.filter((row) => row !== lastRows.get(row.seat));
  for (const [seat, row] of lastRows) {
    // A seat that is still in the game keeps its last values to the end.
    if (row.turn < lastTurn || end === lastTurn) continue;
    earlier.push(row);
    lastRows.set(seat, { ...row, turn: end, event_log: null, content: null });
  }
  const ofTurns = new Map(lastRows);
  for (const closing of closings.filter(({ seat }) => seat !== NO_SEAT)) {
    const seat = seatMeant(closing, ofTurns);
    const row = lastRows.get(seat);
    lastRows.set(
      seat,
      row ? merged(row, closing) : { ...closing, seat, turn: closing.turn === NO_TURN ? end : closing.turn },
    );
  }
  const [last] = [...lastRows.values()].sort((a, b) => b.turn - a.turn);
  if (!last) return [];
  lastRows.set(last.seat, closings.filter(({ seat }) => seat === NO_SEAT).reduce(merged, last));
  return [...earlier, ...lastRows.values()];
}
