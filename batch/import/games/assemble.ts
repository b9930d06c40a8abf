import type { Player } from '../../experiment/experiment.ts';
import { LIMITS } from '../../experiment/limits.ts';
import type { MatchRecord } from '../../match/record.ts';
import { compareIds, quoted } from '../cells.ts';
import type { Context } from './context.ts';
import { eventsOf } from './event-log.ts';
import { outcomeOf } from './outcome.ts';
import type { Row } from './sorted-games.ts';
import type { Contender } from './winner.ts';

export interface ImportedMatch {
  /** One of its rows, with its ids. */
  row: Row;
  players: Player[];
  record: MatchRecord;
  openEnded: boolean;
  isKnown: boolean;
  /** Set when the files show the game from this seat alone. */
  onlySeat?: number;
}

/** The seat of each of a game's seat ids. */
function seatsOf(rows: readonly Row[], { numbering: { firstSeat } }: Context): Map<string, number> {
  const seats = new Map<string, number>();
  for (const { seat } of rows) seats.set(seat, Number(seat) - (firstSeat ?? 0));
  if (firstSeat === undefined || [...seats.values()].some((seat) => !(seat >= 0 && seat < LIMITS.seats)))
    for (const [seat, id] of [...seats.keys()].sort(compareIds).entries()) seats.set(id, seat);
  return seats;
}

/** The last value of a column that is kept once for a seat or a game. */
function lastValue(rows: readonly Row[], column: number, context: Context): string | number | undefined {
  const last = rows.findLast(({ values }) => values[column] !== null);
  if (!last) return undefined;
  if (rows.some(({ values }) => values[column] !== null && values[column] !== last.values[column])) {
    const { header, meaning } = context.stage.valueColumns[column];
    const owner = meaning.perMatch ? 'game' : 'seat';
    const what = `Earlier values of ${quoted(header)}, of which each ${owner} keeps only its last.`;
    context.stage.remarks.leftOut.add(what, context.place(last));
  }
  return last.values[column] ?? undefined;
}

function playerOf(rows: readonly Row[], { numbering }: Context): Player {
  const id = numbering.firstSeat === undefined ? (rows[0]?.seat ?? 'unknown') : 'unknown';
  return { ai: rows.findLast(({ player }) => player)?.player ?? id, options: {} };
}

/** All that a `winner` cell could call a seat by. */
function contenderOf(rows: readonly Row[], { stage: { valueColumns, seating } }: Context): Contender {
  const last = (key: 'side' | 'plays_as' | 'player'): string | undefined =>
    rows.findLast((row) => row[key])?.[key] ?? undefined;
  const isPosition = seating.isList !== undefined && seating.order !== 'none' && rows[0]?.record !== null;
  const isOwnLabel = (at: number): boolean => valueColumns[at].isLabel && !valueColumns[at].meaning.perMatch;
  return {
    side: last('side') ?? (isPosition ? undefined : rows[0]?.seat),
    playsAs: last('plays_as'),
    player: last('player'),
    labels: rows.at(-1)?.values.filter((_, at) => isOwnLabel(at)) ?? [],
  };
}

/** Makes one game's rows into what a played match would have recorded. */
export function assembleMatch(given: readonly Row[], context: Context): ImportedMatch {
  const seats = seatsOf(given, context);
  const seatOf = ({ seat }: Row): number => seats.get(seat) as number;
  const rows = given.toSorted((a, b) => a.turn - b.turn || seatOf(a) - seatOf(b));
  const isOneSide = context.numbering.view === 'one side';
  const bySeat = Array.from(
    { length: isOneSide ? context.numbering.seats : Math.max(...seats.values()) + 1 },
    (): Row[] => [],
  );
  for (const row of rows) bySeat[seatOf(row)].push(row);
  if (seats.size < bySeat.length && !isOneSide)
    context.warn('Games have a seat with no rows, whose metrics are missing.', rows[0]);

  const contenders = (): Contender[] => bySeat.map((own) => contenderOf(own, context));
  const { turns, capped, reason, winners, openEnded, isKnown } = outcomeOf(rows, bySeat, contenders, context);
  const record: MatchRecord = {
    turns,
    capped,
    reason,
    winners,
    readings: new Map(),
    rows: { turn: rows.map(({ turn }) => Math.max(0, turn)), seat: rows.map(seatOf), metrics: new Map() },
    labels: bySeat.map(() => new Map()),
    events: eventsOf(rows, seatOf, context),
  };
  for (const [column, { meaning, isLabel }] of context.stage.valueColumns.entries()) {
    if (meaning.perMatch) {
      const value = lastValue(rows, column, context);
      if (value !== undefined) record.readings.set(meaning.name, value);
    } else if (isLabel) {
      for (const [seat, own] of bySeat.entries()) {
        const label = lastValue(own, column, context);
        if (label !== undefined) record.labels[seat].set(meaning.name, label as string);
      }
    } else {
      const numbers = rows.map(({ values }) => (values[column] as number | null) ?? Number.NaN);
      record.rows.metrics.set(meaning.name, numbers);
    }
  }
  const players = bySeat.map((own) => playerOf(own, context));
  return {
    row: rows.find(({ seed }) => seed) ?? rows[0],
    players,
    record,
    openEnded,
    isKnown,
    onlySeat: isOneSide ? seatOf(rows[0]) : undefined,
  };
}
