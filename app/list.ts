import type { BatchListing } from '../analysis/results.ts';
import { countGames, readBatches } from '../batch/store/batches.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import type { StoreOptions } from './options.ts';

/** The stored batches, oldest first. */
export async function listBatches({ db }: StoreOptions = {}): Promise<BatchListing[]> {
  const file = new StoreFile(db);
  if (!file.exists()) return [];
  return file.read(async (store) => {
    const listings: BatchListing[] = [];
    for (const batch of await readBatches(store)) {
      listings.push({
        batch: batch.name,
        experiment: batch.experiment.name,
        created_at: batch.createdAt,
        game: { name: batch.game.name, version: batch.game.version },
        games: await countGames(store, batch),
        partial: batch.digest === null,
        digest: batch.digest,
        git_commit: batch.provenance.gitCommit,
      });
    }
    return listings;
  });
}
