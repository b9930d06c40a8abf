import { InputError } from '../../../sim/core/input-error.ts';
import { quoted } from '../cells.ts';
import { KEYS } from '../column-names.ts';
import type { Context } from './context.ts';
import type { Row } from './sorted-games.ts';

const RESTARTS = 'If ids restart, so that these are two games, pass --duplicates split.';
const SEPARATE = 'If each file has its own games, pass --separate-files.';

const shown = (value: unknown): string => (typeof value === 'string' ? quoted(value) : String(value ?? 'missing'));

/** The first thing that two rows disagree about, if there is one. */
function difference(later: Row, earlier: Row, { stage }: Context): string | undefined {
  const index = later.values.findIndex((value, at) => value !== earlier.values[at]);
  const key = [...KEYS, 'winner' as const, 'content' as const].find((name) => later[name] !== earlier[name]);
  const sentence = (name: string, here: unknown, there: unknown): string =>
    `${name} is ${shown(here)} here and ${shown(there)} there`;
  if (index >= 0) return sentence(stage.valueColumns[index].header, later.values[index], earlier.values[index]);
  return key && sentence(key, later[key], earlier[key]);
}

function conflict(later: Row, earlier: Row, about: string, context: Context): InputError {
  const { stage } = context;
  const hints = ['Remove one, or pass --duplicates first or --duplicates last.'];
  if (later.file !== earlier.file) hints.unshift(SEPARATE);
  else if (later.closing) hints.unshift(`If they are different turns, pass --map turn=COLUMN. ${RESTARTS}`);
  else if (!stage.headerOf('game') && !stage.headerOf('seed')) {
    hints.unshift(
      'If the file has many games, pass --map game=COLUMN, or --duplicates split where each follows the last.',
    );
  } else hints.unshift(RESTARTS);
  if (context.numbering.view === 'solo' && !stage.headerOf('seat'))
    hints.unshift('If they are different seats, pass --map seat=COLUMN.');
  const kind = stage.valueColumns.find(({ header }) => /^(?:type|kind|event|(?:event|record)_?type)$/i.test(header));
  if (kind) hints.unshift(`If these are events, read only each game's result, with --only ${kind.header}=VALUE.`);
  const turn = later.closing ? '' : `, turn ${later.turn}`;
  return new InputError(
    `${context.place(later)}: game ${quoted(later.game)}${turn}, seat ${quoted(later.seat)} is also at ${context.place(earlier)}, but ${about}. ${hints.join(' ')}`,
  );
}

const isEnding = ({ won, reason, capped, winner }: Row): boolean => Boolean(won === 1 || reason || capped || winner);

/**
 * Refuses a game that ends twice in one file, with other games' rows between. An outcome may also stand on every row
 * of one game, but then that game begins on the usual turn, and repeats no row.
 */
function refuseRestart(rows: readonly Row[], hasRepeats: boolean, context: Context): void {
  const [first] = rows;
  const beginsAtItsEnd = first.turn > 1 && first.turn !== context.numbering.usualFirstTurn;
  if (!hasRepeats && !beginsAtItsEnd) return;
  const endings = rows.filter(isEnding);
  const other = endings.find(({ turn }) => turn !== endings[0].turn);
  if (!other || (endings[0].turn === first.turn ? !beginsAtItsEnd : !hasRepeats)) return;
  const lines = [...new Set(rows.map(({ line }) => line))].sort((a, b) => a - b);
  const winnerAt = (turn: number): string =>
    endings.flatMap((row) => (row.turn === turn ? (row.won === 1 ? row.seat : (row.winner ?? [])) : [])).join();
  const hasTwoWinners =
    winnerAt(other.turn) !== '' &&
    winnerAt(endings[0].turn) !== '' &&
    winnerAt(other.turn) !== winnerAt(endings[0].turn);
  if (!hasRepeats && !hasTwoWinners && lines[lines.length - 1] - lines[0] < lines.length) return;
  throw new InputError(
    `${context.place(other)}: game ${quoted(other.game)} ends here on turn ${other.turn}, and also at ${context.place(endings[0])} on turn ${endings[0].turn}. ${RESTARTS} If they are one game's rows, pass --duplicates last.`,
  );
}

/** Files may share a game, but a game that ends in two files, on different turns, is two games. */
function settleEndings(rows: Row[], context: Context): Row[] {
  const endings = new Map<number, Row>();
  for (const row of rows) if (isEnding(row)) endings.set(row.file, row);
  const ends = [...endings.values()].sort((a, b) => a.file - b.file);
  const other = ends.find(({ turn }) => turn !== ends[0].turn);
  if (!other) {
    if (!context.files[rows[0].file].isFound)
      context.warn(`Games with rows in several files were joined. ${SEPARATE}`, rows[0]);
    return rows;
  }
  const { duplicates } = context.stage.options;
  if (!duplicates || duplicates === 'split') {
    throw new InputError(
      `${context.place(other)}: game ${quoted(other.game)} ends here on turn ${other.turn}, but at ${context.place(ends[0])} on turn ${ends[0].turn}. ${SEPARATE} To keep one, pass --duplicates first or --duplicates last.`,
    );
  }
  const kept = duplicates === 'first' ? ends[0] : ends[ends.length - 1];
  return rows.filter((row) => {
    const isKept = (endings.get(row.file)?.turn ?? kept.turn) === kept.turn;
    if (!isKept) drop(row, `Rows of a game that ends in two files, by --duplicates ${duplicates}`, context);
    return isKept;
  });
}

function drop(row: Row, what: string, context: Context): void {
  context.stage.remarks.leftOut.add(`${what}.`, context.place(row));
}

/** One game's rows, with one for each turn and seat. */
export function withoutDuplicates(rows: Row[], context: Context): Row[] {
  const { duplicates } = context.stage.options;
  const isInOneFile = rows.every(({ file }) => file === rows[0].file);
  const kept: Row[] = [];
  for (const row of isInOneFile ? rows : settleEndings(rows, context)) {
    const earlier = kept.at(-1);
    if (!earlier || earlier.seat !== row.seat || (earlier.turn !== row.turn && !row.closing)) {
      kept.push(row);
      continue;
    }
    const about = difference(row, earlier, context);
    if (about === undefined) {
      drop(row, 'Rows repeated exactly', context);
      context.warn('Rows repeated exactly were dropped.', row);
    } else if (duplicates === 'first' || duplicates === 'last') {
      drop(duplicates === 'first' ? row : earlier, `Rows that conflict, by --duplicates ${duplicates}`, context);
      if (duplicates === 'last') kept[kept.length - 1] = row;
    } else throw conflict(row, earlier, about, context);
  }
  if (isInOneFile && !duplicates && rows.length > 0 && !rows[0].closing)
    refuseRestart(rows, kept.length < rows.length, context);
  return kept;
}
