import { InputError } from '../../sim/core/input-error.ts';
import { quoted } from './cells.ts';
import { KEYS } from './column-names.ts';
import type { Context } from './context.ts';
import type { Row } from './sorted-games.ts';

const SEPARATE = 'If each file has its own games, pass --separate-files.';

const shown = (value: unknown): string => (typeof value === 'string' ? quoted(value) : String(value ?? 'missing'));

/** The first thing that two rows disagree about, if there is one. */
function difference(later: Row, earlier: Row, { stage }: Context): string | undefined {
  const index = later.values.findIndex((value, at) => value !== earlier.values[at]);
  const key = KEYS.find((name) => later[name] !== earlier[name]);
  const sentence = (name: string, here: unknown, there: unknown): string =>
    `${name} is ${shown(here)} here and ${shown(there)} there`;
  if (index >= 0) return sentence(stage.valueColumns[index].header, later.values[index], earlier.values[index]);
  return key && sentence(key, later[key], earlier[key]);
}

function conflict(later: Row, earlier: Row, about: string, context: Context): InputError {
  const { keys } = context.tables[later.file];
  const hints = ['Remove one, or pass --duplicates first or --duplicates last.'];
  if (later.file !== earlier.file) hints.push(SEPARATE);
  else if (!keys.has('game') && !keys.has('seed')) hints.push('If the file has many games, pass --map game=COLUMN.');
  return new InputError(
    `${context.place(later)}: game ${quoted(later.game)}, turn ${later.turn}, seat ${quoted(later.seat)} is also at ${context.place(earlier)}, but ${about}. ${hints.join(' ')}`,
  );
}

/** Files may share a game, but a game that ends in two files, on different turns, is two games. */
function settleEndings(rows: Row[], context: Context): Row[] {
  const endings = new Map<number, Row>();
  for (const row of rows) if (row.won || row.reason || row.capped) endings.set(row.file, row);
  const ends = [...endings.values()].sort((a, b) => a.file - b.file);
  const other = ends.find(({ turn }) => turn !== ends[0].turn);
  if (!other) {
    context.warn(`Games with rows in several files were joined. ${SEPARATE}`, rows[0]);
    return rows;
  }
  const { duplicates } = context.stage.options;
  if (!duplicates) {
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
    if (earlier?.turn !== row.turn || earlier.seat !== row.seat) {
      kept.push(row);
      continue;
    }
    const about = difference(row, earlier, context);
    if (about === undefined) {
      drop(row, 'Rows repeated exactly', context);
      context.warn('Rows repeated exactly were dropped.', row);
    } else if (duplicates) {
      drop(duplicates === 'first' ? row : earlier, `Rows that conflict, by --duplicates ${duplicates}`, context);
      if (duplicates === 'last') kept[kept.length - 1] = row;
    } else throw conflict(row, earlier, about, context);
  }
  return kept;
}
