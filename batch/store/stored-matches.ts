import type { PlannedMatch } from '../run/plan.ts';
import { messageOf } from '../run/run-error.ts';
import { storedTableOf } from './layout.ts';
import { readColumns } from './read-chunk.ts';
import type { Store } from './store.ts';
import { type TableName, tableOf } from './tables.ts';

/** The matches of a batch that are stored, as results or as errors. */
export class StoredMatches {
  size = 0;
  errored = 0;
  /** By id. A Set of millions would take hundreds of megabytes. */
  private flags = new Uint8Array(0);

  static async read(
    store: Store,
    batchId: number,
    tables: TableName[] = ['errors', 'matches'],
  ): Promise<StoredMatches> {
    const stored = new StoredMatches();
    for (const table of tables) {
      const ids = await store.connection.stream(`SELECT match_id FROM ${tableOf(batchId, table)}`);
      for await (const chunk of ids) for (const id of readColumns(chunk)[0] as Int32Array) stored.add(id);
      if (table === 'errors') stored.errored = stored.size;
    }
    return stored;
  }

  has(id: number): boolean {
    return this.flags[id] === 1;
  }

  private add(id: number): void {
    if (id >= this.flags.length) {
      const grown = new Uint8Array(2 * (id + 1));
      grown.set(this.flags);
      this.flags = grown;
    }
    this.flags[id] = 1;
    this.size++;
  }
}

/** Deletes a match's result, and says whether this batch held it. */
export function removeMatch(store: Store, batchId: number, { id, variant, seed }: PlannedMatch): Promise<boolean> {
  return store.transaction(async () => {
    const held = await store.all(
      `SELECT 1 FROM ${tableOf(batchId, 'matches')} WHERE match_id = ? AND variant = ? AND seed = ?`,
      [id, variant, seed],
    );
    if (held.length === 0) return false;
    for (const table of ['matches', 'seats', 'turn_rows', 'event_rows'] as const) {
      await store.run(`DELETE FROM ${storedTableOf(batchId, table)} WHERE match_id = ?`, [id]);
    }
    return true;
  });
}

/** How many of a batch's matches are stored, or undefined if the batch is gone. */
export async function countStored(store: Store, batchId: number): Promise<number | undefined> {
  const counts = (['matches', 'errors'] as const).map((table) => `(SELECT count(*) FROM ${tableOf(batchId, table)})`);
  try {
    return (await store.all<{ stored: number }>(`SELECT ${counts.join(' + ')} AS stored`))[0].stored;
  } catch (error) {
    if (/^Catalog Error/.test(messageOf(error))) return undefined;
    throw error;
  }
}
