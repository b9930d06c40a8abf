import { type Batch, completeBatch, createBatch } from '../store/batches.ts';
import { type AttachedBatch, copyMatches } from '../store/copy.ts';
import type { StoreFile } from '../store/store-file.ts';
import type { StoredShard } from './gather.ts';

/** Stores some shards as one new batch, whole or not at all. The shards stay as they are. */
export function storeMerged(target: StoreFile, shards: readonly StoredShard[]): Promise<Batch> {
  const { experiment, game, knobs, planned, provenance } = shards[0].batch;
  const whole = {
    experiment: { ...experiment, shard: undefined },
    game,
    knobs,
    planned,
    provenance: { ...provenance, command: provenance.command?.replace(/ --shard[ =]\S+/, '') ?? null },
  };
  return target.write(async (store) => {
    const databases = new Map([[target.realPath, 'store']]);
    const sources: AttachedBatch[] = [];
    for (const { file, batch, index } of shards) {
      const database = databases.get(file.realPath) ?? `shard_${index}`;
      if (!databases.has(file.realPath)) await file.attach(store, database, 'READ_ONLY');
      databases.set(file.realPath, database);
      sources.push({ database, id: batch.id });
    }
    return store.transaction(async () => {
      const batch = await createBatch(store, whole);
      await copyMatches(store, sources, batch.id);
      return completeBatch(store, batch);
    });
  });
}
