import { ensureColumns, storedColumns } from './columns.ts';
import type { Store } from './store.ts';
import { schemaOf, TABLE_NAMES, tableOf } from './tables.ts';

/** A batch in a database that is attached under this name. */
export interface AttachedBatch {
  database: string;
  id: number;
}

/** Adds all the matches of some batches to another. Call it inside a transaction. */
export async function copyMatches(store: Store, sources: readonly AttachedBatch[], batchId: number): Promise<void> {
  for (const table of TABLE_NAMES) {
    const parts = sources.map(({ database, id }) => `${database}.${schemaOf(id)}.${table}`);
    for (const part of parts) await ensureColumns(store, batchId, table, await storedColumns(store, part));
    for (const part of parts) await store.run(`INSERT INTO ${tableOf(batchId, table)} BY NAME FROM ${part}`);
  }
}
