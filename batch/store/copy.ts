import { ensureColumns, storedColumns } from './columns.ts';
import { STORED_TABLE_NAMES, STORED_TABLES, storedTableOf } from './layout.ts';
import type { Store } from './store.ts';
import { countTopics } from './topics.ts';

/** A batch in a database that is attached under this name. */
export interface AttachedBatch {
  database: string;
  id: number;
}

/** Adds all the matches of some batches to another. Call it inside a transaction. */
export async function copyMatches(store: Store, sources: readonly AttachedBatch[], batchId: number): Promise<void> {
  for (const { database, id } of sources) {
    for (const table of STORED_TABLE_NAMES) {
      await ensureColumns(store, batchId, table, await storedColumns(store, storedTableOf(id, table, database)));
    }
  }
  for (const { database, id } of sources) {
    const renumbered = `REPLACE (topic + ${await countTopics(store, batchId)} AS topic)`;
    for (const table of STORED_TABLE_NAMES) {
      const rows = `SELECT * ${'topic' in STORED_TABLES[table] ? renumbered : ''} FROM ${storedTableOf(id, table, database)}`;
      await store.run(`INSERT INTO ${storedTableOf(batchId, table)} BY NAME ${rows}`);
    }
  }
}
