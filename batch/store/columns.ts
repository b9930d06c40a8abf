import { InputError } from '../../sim/core/input-error.ts';
import { LIMITS } from '../limits.ts';
import { foldCase } from '../match/names.ts';
import { sqlName } from './sql-text.ts';
import type { Store } from './store.ts';
import { BATCH_TABLES, type ColumnType, schemaOf, type TableName, tableOf } from './tables.ts';

export interface StoredColumn {
  name: string;
  type: ColumnType;
}

export function columnsOf(store: Store, batchId: number, table: TableName): Promise<StoredColumn[]> {
  return storedColumns(store, tableOf(batchId, table));
}

/** The columns of the table with this SQL name, in its own order. */
export async function storedColumns(store: Store, table: string): Promise<StoredColumn[]> {
  const result = await store.connection.run(`FROM ${table} LIMIT 0`);
  return result.columnNames().map((name, index) => ({ name, type: String(result.columnType(index)) as ColumnType }));
}

/** The columns of a table that hold the game's metrics and labels. */
export async function gameColumnsOf(store: Store, batchId: number, table: TableName): Promise<StoredColumn[]> {
  return (await columnsOf(store, batchId, table)).slice(Object.keys(BATCH_TABLES[table]).length);
}

/** Adds whichever of these columns the table lacks, and returns all that it then has. */
export async function ensureColumns(
  store: Store,
  batchId: number,
  table: TableName,
  wanted: Iterable<StoredColumn>,
): Promise<StoredColumn[]> {
  const columns = await columnsOf(store, batchId, table);
  const most = Object.keys(BATCH_TABLES[table]).length + LIMITS.metricsPerGame;
  const known = new Set(columns.map(({ name }) => foldCase(name)));
  for (const { name, type } of wanted) {
    if (known.has(foldCase(name))) continue;
    if (columns.length >= most) {
      throw new InputError(
        `with "${name}" the game records more than ${LIMITS.metricsPerGame} metrics, which is the limit. Report names that vary between matches as events.`,
      );
    }
    await store.run(`ALTER TABLE ${tableOf(batchId, table)} ADD COLUMN ${sqlName(name)} ${type}`);
    known.add(foldCase(name));
    columns.push({ name, type });
  }
  return columns;
}

/** Creates a batch's empty tables, each with any columns of the game's that are known already. */
export async function createBatchTables(
  store: Store,
  batchId: number,
  gameColumns: Partial<Record<TableName, readonly StoredColumn[]>>,
): Promise<void> {
  const tables = Object.entries(BATCH_TABLES).map(([table, fixed]) => {
    const own = new Map(
      (gameColumns[table as TableName] ?? []).map(({ name, type }) => [foldCase(name), [name, type]]),
    );
    const columns = [...Object.entries(fixed), ...own.values()].map(([name, type]) => `${sqlName(name)} ${type}`);
    return `CREATE TABLE ${tableOf(batchId, table as TableName)} (${columns.join(', ')})`;
  });
  await store.run([`CREATE SCHEMA store.${schemaOf(batchId)}`, ...tables].join(';\n'));
}
