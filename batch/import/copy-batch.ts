import { type Batch, completeBatch, createBatch, type NewBatch } from '../store/batches.ts';
import { copyMatches } from '../store/copy.ts';
import { sqlText } from '../store/sql-text.ts';
import type { StoreFile } from '../store/store-file.ts';
import { limitMemory } from '../store/workspace.ts';
import { STAGED_BATCH_ID } from './stage-batch.ts';

/** Copies a staged batch into the results, whole or not at all. */
export function copyBatch(staging: StoreFile, results: StoreFile, description: NewBatch): Promise<Batch> {
  return results.write(async (store) => {
    await limitMemory(store, Object.values(description.game.records ?? {}).flat().length);
    await store.run(`ATTACH ${sqlText(staging.path)} AS staged (READ_ONLY)`);
    return store.transaction(async () => {
      const batch = await createBatch(store, description);
      await copyMatches(store, [{ database: 'staged', id: STAGED_BATCH_ID }], batch.id);
      return completeBatch(store, batch);
    });
  });
}
