import { InputError } from '../../sim/core/input-error.ts';
import { LIMITS } from '../experiment/limits.ts';
import { foldCase } from '../match/names.ts';
import {
  defineEvents,
  defineTurns,
  STORED_TABLE_NAMES,
  STORED_TABLES,
  type StoredTable,
  storedTableOf,
} from './layout.ts';
import { defineReplays } from './replays.ts';
import { sqlName } from './sql-text.ts';
import type { Store } from './store.ts';
import { BATCH_TABLES, type ColumnType, schemaOf, type TableName, tableOf } from './tables.ts';

export interface StoredColumn {
  name: string;
  type: ColumnType;
}

/** The columns of the table with this SQL name, in its own order. */
export async function storedColumns(store: Store, table: string): Promise<StoredColumn[]> {
  const result = await store.connection.run(`FROM ${table} LIMIT 0`);
  return result.columnNames().map((name, index) => ({ name, type: String(result.columnType(index)) as ColumnType }));
}

/** The columns of a table that hold the game's metrics and labels. */
export async function gameColumnsOf(store: Store, batchId: number, table: TableName): Promise<StoredColumn[]> {
  return (await storedColumns(store, tableOf(batchId, table))).slice(Object.keys(BATCH_TABLES[table]).length);
}

/** Adds or widens a table's columns until it can hold these, and returns all that it has. Call it inside a transaction. */
export async function ensureColumns(
  store: Store,
  batchId: number,
  table: StoredTable,
  wanted: Iterable<StoredColumn>,
): Promise<StoredColumn[]> {
  const target = storedTableOf(batchId, table);
  const before = await storedColumns(store, target);
  const most = Object.keys(STORED_TABLES[table]).length + LIMITS.metricsPerGame;
  const columns = new Map(before.map((column) => [foldCase(column.name), column]));
  for (const { name, type } of wanted) {
    const known = columns.get(foldCase(name));
    if (known?.type === 'INTEGER' && type === 'DOUBLE') {
      await store.run(`ALTER TABLE ${target} ALTER COLUMN ${sqlName(known.name)} TYPE DOUBLE`);
      known.type = type;
    }
    if (known) continue;
    if (columns.size >= most) {
      throw new InputError(
        `with "${name}" the game records more than ${LIMITS.metricsPerGame} metrics, which is the limit. Report names that vary between matches as events.`,
      );
    }
    await store.run(`ALTER TABLE ${target} ADD COLUMN ${sqlName(name)} ${type}`);
    columns.set(foldCase(name), { name, type });
  }
  const after = [...columns.values()];
  if (table === 'turn_rows' && after.length > before.length)
    await store.run(
      defineTurns(
        batchId,
        after.map(({ name }) => name),
      ),
    );
  return after;
}

/** The game's columns, as far as they are known before any match is stored. */
export interface GameColumns {
  matches: readonly StoredColumn[];
  seats: readonly StoredColumn[];
}

/** Creates a batch's empty tables. Turns get the metrics of the seats. */
export async function createBatchTables(store: Store, batchId: number, { matches, seats }: GameColumns): Promise<void> {
  const metrics = seats.filter(({ type }) => type === 'DOUBLE');
  const own: Partial<Record<StoredTable, readonly StoredColumn[]>> = {
    matches,
    seats,
    turn_rows: metrics.map(({ name }) => ({ name, type: 'INTEGER' })),
  };
  const columnsOf = (table: StoredTable): (readonly [name: string, type: string])[] => [
    ...Object.entries(STORED_TABLES[table]),
    ...new Map(own[table]?.map(({ name, type }) => [foldCase(name), [name, type] as const])).values(),
  ];
  const tables = STORED_TABLE_NAMES.map((table) => {
    const columns = columnsOf(table).map(([name, type]) => `${sqlName(name)} ${type}`);
    return `CREATE TABLE ${storedTableOf(batchId, table)} (${columns.join(', ')})`;
  });
  const views = [
    defineTurns(
      batchId,
      columnsOf('turn_rows').map(([name]) => name),
    ),
    defineEvents(batchId),
  ];
  await store.run(
    [`CREATE SCHEMA store.${schemaOf(batchId)}`, ...tables, defineReplays(batchId), ...views].join(';\n'),
  );
}
