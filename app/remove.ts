import { findBatch, removeBatch } from '../batch/store/batches.ts';
import { Claim } from '../batch/store/claim.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { StoreOptions } from './options.ts';

/** Deletes the batch with this name or id, and returns its name. */
export async function removeStoredBatch(wanted: string, { db }: StoreOptions = {}): Promise<string> {
  const file = new StoreFile(db);
  file.checkExists();
  return file.write(async (store) => {
    const batch = await findBatch(store, wanted);
    // Other commands take an experiment's name for its latest batch. Here, a repeat would delete one more each time.
    if (wanted !== batch.name && wanted !== String(batch.id)) {
      throw new InputError(`"${wanted}" is an experiment. Name one of its batches, such as ${batch.name}.`);
    }
    const claim = await Claim.take(file, batch);
    await removeBatch(store, batch.id).finally(() => claim.release());
    return batch.name;
  });
}
