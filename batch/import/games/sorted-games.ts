import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { RunError } from '../../run/run-error.ts';
import { sqlText } from '../../store/sql-text.ts';
import { quoted } from '../cells.ts';
import { INNER_KEYS, KEYS } from '../column-names.ts';
import type { Context, RowPlace } from './context.ts';

/** One staged row. A key that it lacks is null, or left out if no row has it. */
export interface Row extends RowPlace {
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
  winner?: string | null;
  rank?: number | null;
  payoff?: number | null;
  side?: string | null;
  plays_as?: string | null;
  /** The items of its lists of names, as `event_log` has events. */
  content?: string | null;
  closing?: number | null;
  /** For the rows of a record that tells of a whole game: its number, and if it ends the game, a hash of its cells. */
  record?: number | null;
  hash?: number | null;
  /** One for each of the stage's value columns. */
  values: (number | string | null)[];
}

function query({ stage, facts, numbering: { seedColumn } }: Context, keys: readonly string[]): string {
  const values = stage.valueColumns.map(({ isLabel, numberColumn, textColumn }) => {
    const number = stage.sql(numberColumn);
    return isLabel ? `coalesce(${stage.sql(textColumn)}, regexp_replace(${number}::VARCHAR, '\\.0$', ''))` : number;
  });
  const within = ['variant', 'rotation', 'turn', 'seat', 'file', 'line'].filter((key) => keys.includes(key));
  // An export's variants keep their planned order, on which the last digits of some figures depend.
  const planned = keys.includes('variant') ? (facts?.design.variants.map(({ name }) => sqlText(name)) ?? []) : [];
  const place = planned.length > 1 ? `TRY_CAST(variant AS ENUM(${[...new Set(planned)].join()})), ` : '';
  // Shorter ids first, which puts numbers of any size in order.
  return `SELECT ${[...keys, ...values].join(', ')} FROM rows
    ORDER BY length(${seedColumn}), ${seedColumn}, ${place}${within.join(', ')}`;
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
export async function* sortedGames(context: Context): AsyncGenerator<Row[][]> {
  const { stage } = context;
  const keys = ['file', 'line', ...KEYS, ...INNER_KEYS].filter((key) => stage.buffer.has(key));
  let game: Row[] = [];
  let read = 0;
  for await (const chunk of await stage.store.connection.stream(query(context, keys))) {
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
  if (read < stage.rows) throw new RunError('the rows could not be sorted. Check that the temporary folder has room.');
  yield [game];
}
