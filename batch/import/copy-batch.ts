import { type Batch, completeBatch, createBatch, type NewBatch } from '../store/batches.ts';
import { columnsOf, ensureColumns } from '../store/columns.ts';
import { sqlText } from '../store/sql-text.ts';
import type { StoreFile } from '../store/store-file.ts';
import { schemaOf, TABLE_NAMES, tableOf } from '../store/tables.ts';
import { limitMemory } from '../store/workspace.ts';
import { STAGED_BATCH_ID } from './stage-batch.ts';

/** Copies a staged batch into the results, whole or not at all. */
export async function copyBatch(staging: StoreFile, results: StoreFile, description: NewBatch): Promise<Batch> {
  const columns = await staging.read(async (store) => {
    const all = [];
    for (const table of TABLE_NAMES) all.push(await columnsOf(store, STAGED_BATCH_ID, table));
    return all;
  });
  return results.write(async (store) => {
    await limitMemory(store, Math.max(...columns.map(({ length }) => length)));
    await store.run(`ATTACH ${sqlText(staging.path)} AS staged (READ_ONLY)`);
    return store.transaction(async () => {
      const batch = await createBatch(store, description);
      for (const [index, table] of TABLE_NAMES.entries()) {
        await ensureColumns(store, batch.id, table, columns[index]);
        await store.run(
          `INSERT INTO ${tableOf(batch.id, table)} BY NAME FROM staged.${schemaOf(STAGED_BATCH_ID)}.${table}`,
        );
      }
      return completeBatch(store, batch);
    });
  });
}
