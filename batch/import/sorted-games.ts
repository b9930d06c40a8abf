import { InputError } from '../../sim/core/input-error.ts';
import { LIMITS } from '../limits.ts';
import { RunError } from '../run-error.ts';
import { quoted } from './cells.ts';
import { KEYS } from './column-names.ts';
import type { Context } from './context.ts';
import type { Numbering } from './numbering.ts';
import type { Stage } from './stage.ts';

/** One staged row. A key that it lacks is null, or left out if no row has it. */
export interface Row {
  /** The index of its file. */
  file: number;
  line: number;
  game: string;
  seed?: string | null;
  variant?: string | null;
  rotation?: number | null;
  turn: number;
  seat: string;
  player?: string | null;
  won?: number | null;
  reason?: string | null;
  capped?: number | null;
  open_ended?: number | null;
  event_log?: string | null;
  /** One for each of the stage's value columns. */
  values: (number | string | null)[];
}

function query(stage: Stage, keys: readonly string[], { seedColumn }: Numbering): string {
  const values = stage.valueColumns.map(({ isLabel, numberColumn, textColumn }) => {
    const number = stage.sql(numberColumn);
    return isLabel ? `coalesce(${stage.sql(textColumn)}, regexp_replace(${number}::VARCHAR, '\\.0$', ''))` : number;
  });
  const within = ['variant', 'rotation', 'turn', 'seat', 'file', 'line'].filter((key) => keys.includes(key));
  // Shorter ids first, which puts numbers of any size in order.
  return `SELECT ${[...keys, ...values].join(', ')} FROM rows
    ORDER BY length(${seedColumn}), ${seedColumn}, ${within.join(', ')}`;
}

const isSameGame = (a: Row, b: Row): boolean =>
  a.game === b.game && a.variant === b.variant && a.rotation === b.rotation;

function checkSize(rows: readonly Row[], columns: number): void {
  if (rows.length * columns <= LIMITS.cellsPerImportedGame) return;
  throw new InputError(
    `game ${quoted(rows[0].game)} has over ${LIMITS.cellsPerImportedGame} cells, which is the limit. Keep fewer of its turns or columns.`,
  );
}

/** The rows of one game after another, in order of turn, seat, file and line. Games come some at a time. */
export async function* sortedGames({ stage, numbering, tables }: Context): AsyncGenerator<Row[][]> {
  const keys = ['file', 'line', ...KEYS].filter((key) => stage.buffer.has(key));
  let game: Row[] = [];
  let read = 0;
  for await (const chunk of await stage.store.connection.stream(query(stage, keys, numbering))) {
    const columns = chunk.getColumns();
    const values = columns.slice(keys.length);
    const finished: Row[][] = [];
    for (let at = 0; at < columns[0].length; at++) {
      const fields: Record<string, unknown> = { values: values.map((column) => column[at]) };
      for (let key = 0; key < keys.length; key++) fields[keys[key]] = columns[key][at];
      const row = fields as unknown as Row;
      if (game.length > 0 && !isSameGame(game[0], row)) {
        finished.push(game);
        game = [];
      }
      game.push(row);
    }
    read += columns[0].length;
    checkSize(game, columns.length);
    yield finished;
  }
  // A stream that fails part of the way just ends.
  if (read < tables.reduce((sum, { rows }) => sum + rows, 0))
    throw new RunError('the rows could not be sorted. Check that the temporary folder has room.');
  yield [game];
}
