// What a batch leaves unknown, and the other ways in which its games could have ended.
import type { Judging } from '../../batch/experiment/experiment.ts';
import { type Batch, IMPORTED_GAME, UNRECORDED } from '../../batch/store/batches.ts';
import { sqlText } from '../../batch/store/sql-text.ts';
import type { Store } from '../../batch/store/store.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { tableIn, type Window } from './windows.ts';

/** The length that stands in for "endless": beyond any threshold, yet safe to square. */
export const ENDLESS_TURNS = 1e15;

const MOST_REASONS = 20;
const MOST_TEAMS = 32;
const MOST_THRESHOLDS = 8;

/** The things that can be unknown, and whether an expression uses each. */
export interface Dependence {
  length: boolean;
  winner: boolean;
  reason: boolean;
  /** A `first_turn`, which may never have come. */
  firstTurn: boolean;
}

export interface Unknowns {
  /** SQL conditions on a row of `matches`. */
  isLengthUnknown: string;
  isWinnerUnknown: string;
  matches: number;
  unknownLengths: number;
  unknownWinners: number;
  longest: number;
  /** The ends that other games came to. A team is the winners of a shared win. */
  reasons: string[];
  teams: number[][];
}

/** How one measure's rows are repeated for each ending. */
export interface Endings {
  count: number;
  /**
   * Set when each ending comes twice: with a `first_turn` that never came as infinite, and then as early as it can be.
   */
  hasNever: boolean;
  /** Like the table `matches`, with a row for each `#ending` that is possible. 0 is the recorded one. */
  matchesIn(window?: Window): string;
}

export async function readUnknowns(
  store: Store,
  { id, game }: Batch,
  { cappedGames }: Pick<Judging, 'cappedGames'>,
): Promise<Unknowns> {
  const matches = tableOf(id, 'matches');
  const isLengthUnknown = cappedGames === 'draw' ? '(open_ended AND NOT capped)' : 'open_ended';
  const isImported = game.name === IMPORTED_GAME;
  // Telemetry in which nobody ever wins does not say who did, unless it speaks of draws or of solo runs.
  const isSilent =
    isImported &&
    !game.cooperative &&
    !game.allDrawn &&
    (await store.all(`FROM ${matches} WHERE len(winners) > 0 LIMIT 1`)).length === 0;
  // An imported game with no length is open-ended at turn 0, and may still say how it ended.
  const isUnrecorded = `${isLengthUnknown} AND (turns > 0 OR capped OR reason = 'unknown') OR reason = '${UNRECORDED}'
    OR ${isSilent} AND NOT capped AND reason <> 'draw'`;
  const isWinnerUnknown = `(len(winners) = 0 AND (${isImported ? isUnrecorded : isLengthUnknown}))`;
  const [counts] = await store.all<Pick<Unknowns, 'matches' | 'unknownLengths' | 'unknownWinners' | 'longest'>>(`
    SELECT count(*) AS matches, count(*) FILTER (${isLengthUnknown}) AS "unknownLengths",
      count(*) FILTER (${isWinnerUnknown}) AS "unknownWinners", coalesce(max(turns), 0) AS longest FROM ${matches}`);
  const commonest = async <Value>(column: string, condition: string, most: number): Promise<Value[]> => {
    if (counts.unknownWinners === 0) return [];
    const rows = await store.all<{ seen: Value }>(`
      SELECT ${column} AS seen FROM ${matches} WHERE ${condition} GROUP BY ALL ORDER BY count(*) DESC, seen LIMIT ${most}`);
    return rows.map(({ seen }) => seen);
  };
  return {
    ...{ isLengthUnknown, isWinnerUnknown, ...counts },
    reasons: await commonest('reason', `NOT ${isWinnerUnknown}`, MOST_REASONS),
    teams: await commonest('winners', 'len(winners) > 1', MOST_TEAMS),
  };
}

/** Any seat may have won alone, or any team that has won before. In a cooperative game, all win or none. */
function possibleWinners({ game }: Batch, seats: number, teams: readonly number[][]): string[] {
  const everybody = Array.from({ length: seats }, (_, seat) => seat);
  const sides = game.cooperative ? [everybody] : [...everybody.map((seat) => [seat]), ...teams];
  return sides.map((side) => `[${side.join(', ')}]`);
}

/**
 * The endings that could change a measure, or undefined if none could.
 * @param constants The numbers and texts in its expressions, which are the lengths and reasons that it can tell apart.
 */
export function endingsFor(
  { batch, seats }: { batch: Batch; seats: number },
  unknowns: Unknowns,
  uses: Dependence,
  constants: readonly (number | string)[],
  atTurn = Infinity,
): Endings | undefined {
  const { isLengthUnknown, isWinnerUnknown, unknownLengths, unknownWinners, longest } = unknowns;
  const thresholds = constants
    .filter((constant) => typeof constant === 'number' && constant > 1)
    .slice(0, MOST_THRESHOLDS);
  const lengths = [
    ...thresholds.flatMap((turn) => [0, 1].map((step) => Math.floor(Number(turn)) + step)),
    ENDLESS_TURNS,
  ];
  const reasons = [...constants.filter((constant) => typeof constant === 'string'), ...unknowns.reasons, 'another'];
  const choices = [
    uses.length && unknownLengths > 0 ? lengths.filter((turn) => turn <= ENDLESS_TURNS).map(String) : [],
    uses.winner && unknownWinners > 0 ? possibleWinners(batch, seats, unknowns.teams) : [],
    uses.reason && unknownWinners > 0 ? reasons.map(sqlText) : [],
    uses.firstTurn ? ['true'] : [],
  ];
  // NULL is "as recorded".
  const endings = choices.reduce<string[][]>(
    (mixes, others) => mixes.flatMap((mix) => ['NULL', ...new Set(others)].map((choice) => [...mix, choice])),
    [[]],
  );
  if (endings.length === 1) return undefined;

  const lastSeen = Math.min(longest, atTurn);
  const listed = endings.map(([length, winners, reason, isEarly], index) => {
    return `(${index}, ${length}::HUGEINT, ${winners}::INTEGER[], ${reason}::VARCHAR, ${isEarly}::BOOLEAN)`;
  });
  const matchesIn = (window?: Window): string => `(
    SELECT m.* REPLACE (
        coalesce("#length", turns) AS turns, coalesce("#reason", reason) AS reason,
        coalesce(list_filter("#winners", lambda seat: seat < "#seats"), winners) AS winners,
        CASE WHEN len("#winners") = 1 THEN "#winners"[1] ELSE winner_seat END AS winner_seat
      ), "#ending", turns AS "#turns", ${isLengthUnknown} AS "#isOpen",
      CASE WHEN "#isEarly" IS NULL THEN 'infinity'::DOUBLE WHEN ${isLengthUnknown} THEN least(turns, ${lastSeen}) + 1 ELSE ${lastSeen + 1} END AS "#never"
    FROM ${tableIn(batch.id, 'matches', window)} m
    JOIN (SELECT match_id, count(*) AS "#seats" FROM ${tableIn(batch.id, 'seats', window)} GROUP BY ALL) USING (match_id)
    JOIN (VALUES ${listed.join(', ')}) e("#ending", "#length", "#winners", "#reason", "#isEarly")
      ON ("#length" IS NULL OR ${isLengthUnknown} AND "#length" > turns)
      AND ("#winners" IS NULL OR ${isWinnerUnknown} AND "#winners"[1] < "#seats")
      AND ("#reason" IS NULL OR ${isWinnerUnknown}))`;
  return { count: endings.length, hasNever: uses.firstTurn, matchesIn };
}
