import type { MatchRecord } from '../../match/record.ts';
import { UNRECORDED } from '../../store/batches.ts';
import { DRAWN, LOST, quoted } from '../cells.ts';
import { NO_TURN } from '../staging/stage.ts';
import { FAILURE, plainName, wordsOf } from '../vocabulary.ts';
import { type NoWinner, noWinnerIn } from '../winner-words.ts';
import type { Context } from './context.ts';
import type { Row } from './sorted-games.ts';
import type { Contender } from './winner.ts';

/** A longer reason is a message, such as a program leaves when it breaks. */
const MOST_WORDS_OF_A_REASON = 5;

export interface Outcome extends Pick<MatchRecord, 'turns' | 'capped' | 'reason' | 'winners'> {
  /** Whether `turns` is only a lower bound. */
  openEnded: boolean;
  /** Whether the files say how the game ended. */
  isKnown: boolean;
}

/** What the files say of a game: its winners, that it has none, only that no seat has won so far, or nothing. */
type Verdict = number[] | NoWinner | 'loss' | 'none yet' | undefined;

/** A seat's last word on whether it won, which may stand on its last row or on all of them. */
function lastResult(rows: readonly Row[], context: Context): number | undefined {
  const last = rows.findLast(({ won }) => typeof won === 'number');
  if (last && last.won !== 1 && rows.some(({ won }) => won === 1)) {
    context.warn('Seats that have won on one row, but not on a later one, count as losers.', last);
  }
  return last?.won ?? undefined;
}

function byResults(bySeat: readonly Row[][], last: Row, context: Context): Verdict {
  const { view, seats } = context.numbering;
  const results = bySeat.map((own) => lastResult(own, context));
  const winners = [...results.keys()].filter((seat) => results[seat] === 1);
  if (winners.length > 0) return winners;
  if (results.includes(DRAWN)) return 'draw';
  if (results.every((result) => result === undefined)) return undefined;
  if (view === 'solo') return 'loss';
  if (view === 'one side') return seats > 2 ? 'loss' : [results[0] === undefined ? 0 : 1];
  return last.closing || results.every((result) => result === LOST) ? 'draw' : 'none yet';
}

/** The best rank or payoff wins, unless every seat has it. */
function byStanding(bySeat: readonly Row[][]): Verdict {
  const standings = bySeat.map((own) => {
    const { rank, payoff } = own.at(-1) ?? {};
    return typeof rank === 'number' ? -rank : (payoff ?? undefined);
  });
  const known = standings.filter((standing) => standing !== undefined);
  if (known.length < 2) return undefined;
  const winners = [...standings.keys()].filter((seat) => standings[seat] === Math.max(...known));
  return winners.length < known.length ? winners : 'draw';
}

function byWinner(rows: readonly Row[], contenders: () => Contender[], context: Context): Verdict {
  const row = rows.findLast(({ winner }) => winner);
  if (!row) {
    const { draws, unfinished } = context.stage.options;
    if (!context.stage.headerOf('winner')) return undefined;
    return draws?.includes('') ? 'draw' : unfinished?.includes('') ? 'unknown' : undefined;
  }
  const verdict = context.winners.read(row.winner as string, contenders(), context.place(row));
  if (verdict === 'blank') return undefined;
  if (verdict !== 'ambiguous') return verdict;
  context.warn("Where several seats have the winner's name, the winner is unknown. Name the winner's seat.", row);
  return 'unknown';
}

/** In a table of last rows, this is the only sign of two games under one id. */
function warnOfSecondReason(rows: readonly Row[], context: Context): void {
  const first = rows.find(({ reason }) => reason);
  const other = first && rows.find(({ reason }) => reason && reason !== first.reason);
  if (other) context.warn('Seats give more than one reason, and the last counts. Do two games share an id?', other);
}

/** The last reason given. Where seats give their own, a winner's is the game's. */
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

/** What the last turn that has this boolean says. */
function lastFlag(rows: readonly Row[], key: 'capped' | 'open_ended'): boolean | undefined {
  const last = rows.findLast((row) => typeof row[key] === 'number');
  return last && rows.some((row) => row.turn === last.turn && row[key] === 1);
}

/** Whether a game with no winner has not really ended as a draw. */
function isUnknown(verdict: Verdict, reason: string | undefined, { statesDraws, winningReasons }: Context): boolean {
  if (verdict === 'unknown' || reason === UNRECORDED) return true;
  const said = reason === 'unknown' ? undefined : noWinnerIn(reason ?? '');
  if (verdict !== undefined) return verdict !== 'draw' && said === 'unknown';
  if (said === 'draw') return false;
  if (reason === undefined || said === 'unknown' || statesDraws || winningReasons.has(reason)) return true;
  return FAILURE.test(plainName(reason)) || wordsOf(reason).length > MOST_WORDS_OF_A_REASON;
}

export function outcomeOf(
  rows: readonly Row[],
  bySeat: readonly Row[][],
  contenders: () => Contender[],
  context: Context,
): Outcome {
  const { stage, numbering } = context;
  const { turnLimit } = stage.options;
  const last = rows[rows.length - 1];
  let verdict = byWinner(rows, contenders, context) ?? byResults(bySeat, last, context) ?? byStanding(bySeat);
  const winnersRows = Array.isArray(verdict) ? verdict.flatMap((seat) => bySeat[seat]?.slice(-1) ?? []) : [];
  const reason = reasonOf(rows, winnersRows, context);
  for (const own of bySeat) warnOfSecondReason(own, context);
  const isAtLimit =
    last.turn >= (turnLimit ?? Infinity) || noWinnerIn(reason ?? '') === 'capped' || verdict === 'capped';
  const saysCapped = lastFlag(rows, 'capped');
  // Seen from one side, the other's win is a guess, which a limit or a draw overrules.
  const isGuess =
    numbering.view === 'one side' &&
    winnersRows.length === 0 &&
    !rows.some(({ won, winner }) => won === LOST || winner);
  if (
    isGuess &&
    Array.isArray(verdict) &&
    ((saysCapped ?? isAtLimit) || (reason !== 'unknown' && noWinnerIn(reason ?? '')))
  )
    verdict = 'none yet';
  const winners = Array.isArray(verdict) ? verdict : [];
  const isWon = winners.length > 0;
  const capped = saysCapped ?? (!isWon && isAtLimit);
  const hasLength = last.turn !== NO_TURN;

  // As in an export, whose draws may have any reason.
  const isStated = saysCapped === false && verdict !== undefined && verdict !== 'unknown' && reason !== UNRECORDED;
  const isBlank = stage.hasOutcomes && !isWon && !capped && !isStated && isUnknown(verdict, reason, context);
  const justStops =
    !isWon &&
    !capped &&
    reason === undefined &&
    !last.closing &&
    (verdict === undefined || verdict === 'none yet') &&
    !stage.headerOf('capped');
  const isUnbounded = !capped && (lastFlag(rows, 'open_ended') ?? (justStops && turnLimit === undefined));
  if (isUnbounded && hasLength && last.turn > 0) {
    context.warn(
      'Games with no winner and no reason have only a lower bound for their length. If they ended, pass --turn-limit or add a capped column.',
      last,
    );
  } else if (isBlank) {
    const fix = stage.headerOf('winner') && verdict === undefined ? ` If a blank means a draw, pass --draws ''.` : '';
    context.warn(`Games that record no outcome have an unknown winner, like capped ones.${fix}`, last);
  } else if (justStops && stage.hasOutcomes)
    context.warn('Games that stop before the turn limit with no winner count as draws.', last);
  else if (verdict === undefined && !capped && stage.headerOf('winner') && noWinnerIn(reason ?? '') !== 'draw')
    context.warn(
      `Games with no winner and the reason ${quoted(reason ?? '')} count as draws. If they did not end, pass --unfinished ''.`,
      last,
    );
  if (!hasLength)
    context.warn('Games give no length, so gates on turns are inconclusive. Name it with --map turn=COLUMN.', last);
  if (capped && isWon) context.warn('Games that are both capped and won keep their winner.', last);
  if (last.turn > (turnLimit ?? Infinity)) context.warn(`Games go on past --turn-limit ${turnLimit}.`, last);

  // Such a game is marked by its reason, or where it has one of its own, as open-ended.
  const isMarked = isBlank && !isUnbounded && (reason === undefined || !hasLength);
  const named = capped ? 'capped' : verdict === 'draw' || verdict === 'loss' ? verdict : 'unknown';
  return {
    turns: Math.max(0, last.turn),
    capped,
    openEnded: capped || isUnbounded || !hasLength || (isBlank && !isMarked && reason !== UNRECORDED),
    reason: isMarked ? UNRECORDED : (reason ?? named),
    winners,
    isKnown: stage.hasOutcomes && !isBlank && !isUnbounded,
  };
}
