import type { MatchRecord } from '../match/record.ts';
import type { Context } from './context.ts';
import type { Row } from './sorted-games.ts';

export interface Outcome extends Pick<MatchRecord, 'turns' | 'capped' | 'reason' | 'winners'> {
  /** Whether `turns` is only a lower bound. */
  openEnded: boolean;
}

/** A seat's last word on whether it won, which may stand on its last row or on all of them. */
function hasWon(rows: readonly Row[], context: Context): boolean {
  const last = rows.findLast(({ won }) => typeof won === 'number');
  if (last?.won === 0 && rows.some(({ won }) => won)) {
    context.warn('Seats that have won on one row, but not on a later one, count as losers.', last);
  }
  return last?.won === 1;
}

/** In a table of last rows, this is the only sign of two games under one id. */
function warnOfSecondReason(rows: readonly Row[], context: Context): void {
  const first = rows.find(({ reason }) => reason);
  const second = rows.find(({ reason }) => reason && reason !== first?.reason);
  if (second) context.warn('Seats give more than one reason, and the last counts. Do two games share an id?', second);
}

/** The last reason that was given. Where seats give their own, a winner's is the game's. */
function reasonOf(rows: readonly Row[], winnersRows: readonly Row[], context: Context): string | undefined {
  const last = rows.findLast(({ reason }) => reason);
  if (!last) return undefined;
  const isFinal = ({ turn, reason }: Row): boolean => turn === last.turn && Boolean(reason);
  const { reason } = winnersRows.find(isFinal) ?? (rows.find(isFinal) as Row);
  if (rows.some((row) => isFinal(row) && row.reason !== reason)) {
    context.warn("In games whose seats give different reasons, the winner's or else the first is kept.", last);
  }
  return reason ?? undefined;
}

/** What the last turn that has this switch says. */
function lastFlag(rows: readonly Row[], key: 'capped' | 'open_ended'): boolean | undefined {
  const last = rows.findLast((row) => typeof row[key] === 'number');
  return last && rows.some((row) => row.turn === last.turn && row[key] === 1);
}

export function outcomeOf(rows: readonly Row[], bySeat: readonly Row[][], context: Context): Outcome {
  const { turnLimit } = context.stage.options;
  const last = rows[rows.length - 1];
  const winners = bySeat.flatMap((own, seat) => (hasWon(own, context) ? [seat] : []));
  const winnersRows = winners.flatMap((seat) => bySeat[seat].slice(-1));
  const reason = reasonOf(rows, winnersRows, context);
  for (const own of bySeat) warnOfSecondReason(own, context);
  const isWon = winners.length > 0;
  const capped = lastFlag(rows, 'capped') ?? (!isWon && (last.turn >= (turnLimit ?? Infinity) || reason === 'capped'));

  const justStops = !isWon && !capped && reason === undefined && !context.tables[last.file].keys.has('capped');
  const isUnbounded = !capped && (lastFlag(rows, 'open_ended') ?? (justStops && turnLimit === undefined));
  if (isUnbounded) {
    context.warn(
      'Games with no winner and no reason have only a lower bound for their length. If they ended, pass --turn-limit or add a capped column.',
      last,
    );
  } else if (justStops) context.warn('Games that stop before the turn limit with no winner count as draws.', last);
  if (capped && isWon) context.warn('Games that are both capped and won keep their winner.', last);
  if (last.turn > (turnLimit ?? Infinity)) context.warn(`Games go on past --turn-limit ${turnLimit}.`, last);

  return {
    turns: last.turn,
    capped,
    openEnded: capped || isUnbounded,
    reason: reason ?? (capped ? 'capped' : 'unknown'),
    winners,
  };
}
