// Refuses records that look like whole games, and are parts of a game or the sum of many.
import { flagValue, quoted } from '../cells.ts';
import type { LogRecord } from '../log-file.ts';
import { isNamed, NAMES, OF_A_POSITION, plainName } from '../vocabulary.ts';
import { type Clues, LONGEST_SEAT_LIST } from './clues.ts';
import type { Columns } from './columns.ts';
import type { Sample, Source } from './sample.ts';
import type { Owned } from './seating.ts';

export const EACH_IS_A_GAME = 'If each is a game, pass --duplicates split.';
export const ENOUGH_GAMES = 5;

/** Whether a column's values come in short runs of rows that each have one winner, as the seats of games would. */
function groupsSeats({ name }: Source, won: Source, sample: Sample): boolean {
  const continuing = new Set(sample.continuing(name));
  const runs: { rows: number; wins: number }[] = [];
  for (const [at, text] of sample.texts(won.name).entries()) {
    if (!continuing.has(at)) runs.push({ rows: 0, wins: 0 });
    runs[runs.length - 1].rows++;
    runs[runs.length - 1].wins += Number(flagValue(text) === 1);
  }
  const games = runs.filter(({ rows, wins }) => rows > 1 && rows <= LONGEST_SEAT_LIST && wins === 1);
  return games.length >= Math.max(ENOUGH_GAMES, 0.9 * runs.length);
}

/** Whether `player` changes from row to row while the winner seldom does, as from move to move. */
function takesTurns({ name }: Source, winner: Source | undefined, sample: Sample): boolean {
  if (!winner || plainName(name) !== 'player' || sample.winners(winner.name).length < 2) return false;
  const rows = sample.continuing();
  const changes = (texts: readonly string[]): number => rows.filter((at) => texts[at] !== texts[at - 1]).length;
  return changes(sample.texts(name)) >= 0.8 * rows.length && changes(sample.texts(winner.name)) <= 0.2 * rows.length;
}

/** Whether a column that was taken for the games' lengths numbers the moves of one. */
function countsUp({ name }: Source, sample: Sample): boolean {
  const [rows, texts] = [sample.continuing(), sample.texts(name)];
  const steps = rows.filter((at) => Number(texts[at]) === Number(texts[at - 1]) + 1);
  return steps.length >= Math.max(2 * ENOUGH_GAMES, 0.8 * rows.length);
}

/** Why rows that have no id seem to be a game's moves, or its seats. */
function signOfParts(all: Columns, seats: readonly Columns[], sample: Sample): string | undefined {
  if (sample.continuing().length === 0) return undefined;
  const length = all.sourceOf('turn');
  if (length && countsUp(length, sample)) {
    const header = quoted(length.header);
    return `${header} counts up from row to row, as a game's turns do. Pass --map turn=${header}, and --map game=COLUMN if a file has several games.`;
  }
  const columns = [all, ...seats].flatMap(({ left }) => left);
  const position = columns.find(
    ({ source }) =>
      (OF_A_POSITION.test(plainName(source.name)) && sample.distinct(source.name).length > 1) ||
      takesTurns(source, all.sourceOf('winner'), sample),
  );
  if (position && !all.has('turn'))
    return `${quoted(position.source.header)} suggests that each row is a move. Name their game and turn with --map game=COLUMN and --map turn=COLUMN, or add those columns.`;
  const won = seats.length === 1 && seats[0].sourceOf('won');
  const id =
    won &&
    columns.find(({ source }) => sample.once(`groups seats ${source.name}`, () => groupsSeats(source, won, sample)));
  if (!id) return undefined;
  const header = quoted(id.source.header);
  return `rows with the same ${header} have one winner, like a game's seats. Pass --map game=${header} and --map seat=COLUMN.`;
}

/** Rows that share an id, and are not each a game, must not be taken for games whose ids restart. */
function signOfRepeats(id: string, isEachDecided: boolean, sample: Sample): string | undefined {
  if (isEachDecided || (sample.distinct(id).length === 1 && !sample.isNumeric(id))) return undefined;
  if (sample.continuing(id).length < Math.max(1, 0.4 * sample.texts(id).filter(Boolean).length)) return undefined;
  return `several rows have the same ${quoted(id)}. If they are a game's seats or turns, name that column with --map seat=COLUMN or --map turn=COLUMN.`;
}

export function refuseParts(
  record: LogRecord,
  all: Columns,
  seats: readonly Columns[],
  clues: Clues,
  outcome?: Source,
): void {
  if (record.file.sink.options.duplicates) return;
  const { id } = all;
  const { sample } = clues;
  const sign =
    id === undefined
      ? signOfParts(all, seats, sample)
      : signOfRepeats(id, seats.length > 1 && clues.isAlwaysGiven(outcome, id), sample);
  if (sign) throw record.file.fault(record.line, `${sign} ${EACH_IS_A_GAME}`);
}

export function refuseTotals(record: LogRecord, columns: readonly Owned[], clues: Clues): void {
  const isCount = ({ source, name }: Owned): boolean =>
    /(?:^|_)(?:wins|win_?(?:rate|ratio|pct|percent|percentage))$/.test(plainName(name)) &&
    clues.sample.isNumeric(source.name) &&
    !(/wins$/i.test(name) && clues.holdsFlags(source));
  const total = columns.find(isCount);
  if (!total) return;
  throw record.file.fault(
    record.line,
    `${quoted(total.source.header)} sums up many games, whose own results are not here. Import a log with a row for each game.`,
  );
}

/** A list in which the winners are found holds the seats, under a name such as `snakes` that does not say so. */
export function refuseListedWinners(record: LogRecord, sample: Sample): void {
  const list = sample.once('list of winners', () => {
    const columns = sample.names.filter((name) => isNamed(name, NAMES.winner) && !sample.isNumeric(name));
    const winners = new Set(columns.flatMap((name) => sample.winners(name)));
    const hasWinner = (cell: unknown): boolean => Array.isArray(cell) && cell.some((item) => winners.has(item));
    return sample.names.find((name) => !columns.includes(name) && sample.cells(name).some(hasWinner));
  });
  if (list === undefined) return;
  throw record.file.fault(
    record.line,
    `the winner is among the names in ${quoted(list)}. If those are the seats, pass --seats ${quoted(list)}. If not, name the sides with --winners A,B.`,
  );
}

/** With no seats in sight, a `result` of 1 may be a solo run's win, or the number of the side that won. */
export function refuseNumberedResult(record: LogRecord, result: Source, sample: Sample): void {
  const couldBeSide = (text: string): boolean => /^(?:-1|0\.5|[012])(?:\.0)?$/.test(text);
  if (!sample.isNumeric(result.name) || !sample.winners(result.name).every(couldBeSide)) return;
  const header = quoted(result.header);
  throw record.file.fault(
    record.line,
    `${header} is a number, and nothing shows how many sides played. For solo runs, in which 1 is a win, pass --map won=${header}. For two sides, pass --map winner=${header}, the value for each side and any for a draw, as in --winners 1,0, or --winners=1,-1 --draws 0. To keep it as a metric, pass --map metric:result=${header}.`,
  );
}

/** Where one side tells of a game and gives its seat's number, a `result` of 1 may be its own win, or seat 1's. */
export function refuseOwnNumberedResult(record: LogRecord, own: Columns, sample: Sample): void {
  const [seat, won] = [own.sourceOf('seat'), own.sourceOf('won')];
  if (!seat || !won || !isNamed(won.name, NAMES.result) || ![seat, won].every(({ name }) => sample.isNumeric(name)))
    return;
  if (!sample.distinct(won.name).every((text) => sample.distinct(seat.name).includes(text))) return;
  const header = quoted(won.header);
  throw record.file.fault(
    record.line,
    `${header} has the numbers that ${quoted(seat.header)} has. If 1 is a win for the side that is shown, pass --map won=${header}. If it is the seat that won, pass --map winner_seat=${header}.`,
  );
}
