// Turns and events are nearly all of a batch, and DuckDB stores whole numbers several times faster than doubles or
// text. So those two are views. Beneath them a column of numbers is INTEGER until a value needs more, and an event's
// texts are a number in `topics`.
import { sqlName } from './sql-text.ts';
import { BATCH_TABLES, type ColumnType, schemaOf, type TableName } from './tables.ts';

export const TOPIC_COLUMNS = ['kind', 'name', 'place'] as const;

/** The tables that hold rows, with the columns that each begins with. */
export const STORED_TABLES = {
  matches: BATCH_TABLES.matches,
  seats: BATCH_TABLES.seats,
  turn_rows: BATCH_TABLES.turns,
  event_rows: {
    match_id: 'INTEGER',
    position: 'INTEGER',
    turn: 'INTEGER',
    seat: 'INTEGER',
    topic: 'INTEGER',
    value: 'INTEGER',
    x: 'INTEGER',
    y: 'INTEGER',
  },
  /** Numbered from 0. The same texts may have several numbers, and each number has at least one event. */
  topics: { topic: 'INTEGER', kind: 'VARCHAR', name: 'VARCHAR', place: 'VARCHAR' },
  errors: BATCH_TABLES.errors,
} as const satisfies Record<string, Record<string, ColumnType>>;

export type StoredTable = keyof typeof STORED_TABLES;

export const STORED_TABLE_NAMES = Object.keys(STORED_TABLES) as StoredTable[];

/** Whether a table keeps metrics as INTEGER while they are whole. */
export const isNarrow = (table: StoredTable): boolean => table === 'turn_rows' || table === 'event_rows';

export function storedTableOf(batchId: number, table: StoredTable, database = 'store'): string {
  return `${database}.${schemaOf(batchId)}.${table}`;
}

/** Its source names no database, so that it works under whatever name the file is opened. */
function defineView(batchId: number, view: TableName, columns: readonly string[], source: string): string {
  return `CREATE OR REPLACE VIEW store.${schemaOf(batchId)}.${view} AS SELECT ${columns.join(', ')} FROM ${source}`;
}

const asDouble = (name: string): string => `${sqlName(name)}::DOUBLE AS ${sqlName(name)}`;

/** @param columns All that `turn_rows` has. */
export function defineTurns(batchId: number, columns: readonly string[]): string {
  const typed = columns.map((name) => (Object.hasOwn(BATCH_TABLES.turns, name) ? name : asDouble(name)));
  return defineView(batchId, 'turns', typed, `${schemaOf(batchId)}.turn_rows`);
}

export function defineEvents(batchId: number): string {
  const schema = schemaOf(batchId);
  const typed = Object.entries(BATCH_TABLES.events).map(([name, type]) =>
    type === 'DOUBLE' ? asDouble(name) : sqlName(name),
  );
  return defineView(batchId, 'events', typed, `${schema}.event_rows JOIN ${schema}.topics USING (topic)`);
}
