import type { Store } from './store.ts';

/** Columns beyond these are the game's: a DOUBLE for each metric, and a VARCHAR for each label. */
export const BATCH_TABLES = {
  matches: {
    match_id: 'INTEGER',
    variant: 'VARCHAR',
    seed: 'BIGINT',
    rotation: 'INTEGER',
    turns: 'INTEGER',
    capped: 'BOOLEAN',
    /** Whether `turns` is only a lower bound: a capped game, or imported telemetry that just stops. */
    open_ended: 'BOOLEAN',
    reason: 'VARCHAR',
    winners: 'INTEGER[]',
    winner_seat: 'INTEGER',
    digest: 'VARCHAR',
  },
  /** Each seat's labels, and the metrics of its last row. */
  seats: { match_id: 'INTEGER', seat: 'INTEGER', player: 'VARCHAR', won: 'BOOLEAN' },
  turns: { match_id: 'INTEGER', turn: 'INTEGER', seat: 'INTEGER' },
  events: {
    match_id: 'INTEGER',
    /** Its place among its match's events. */
    position: 'INTEGER',
    turn: 'INTEGER',
    seat: 'INTEGER',
    kind: 'VARCHAR',
    name: 'VARCHAR',
    value: 'DOUBLE',
    x: 'DOUBLE',
    y: 'DOUBLE',
    place: 'VARCHAR',
  },
  /** Matches that crashed or hung. They have no row in any other table. */
  errors: {
    match_id: 'INTEGER',
    variant: 'VARCHAR',
    seed: 'BIGINT',
    rotation: 'INTEGER',
    message: 'VARCHAR',
    log: 'VARCHAR',
  },
} as const;

export type TableName = keyof typeof BATCH_TABLES;

export const TABLE_NAMES = Object.keys(BATCH_TABLES) as TableName[];

export type ColumnType = 'INTEGER' | 'BIGINT' | 'DOUBLE' | 'BOOLEAN' | 'VARCHAR' | 'INTEGER[]';

export type Cell = string | number | boolean | number[] | null | undefined;

export function schemaOf(batchId: number): string {
  return `batch_${batchId}`;
}

/** A batch's table, as SQL names it for reading. Some are views: see `layout.ts`. */
export function tableOf(batchId: number, table: TableName): string {
  return `store.${schemaOf(batchId)}.${table}`;
}

/** Whether a batch has one of the tables that not all have. */
export async function hasTable(store: Store, batchId: number, table: string, database = 'store'): Promise<boolean> {
  const found = await store.all(
    'SELECT 1 FROM duckdb_tables() WHERE database_name = ? AND schema_name = ? AND table_name = ?',
    [database, schemaOf(batchId), table],
  );
  return found.length > 0;
}
