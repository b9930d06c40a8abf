import { InputError } from '../sim/core/input-error.ts';
import { batchChanges, listChanges } from './batch-changes.ts';
import { countOwnMatches } from './shards/shard.ts';
import { type Batch, type NewBatch, readBatches } from './store/batches.ts';
import type { Store } from './store/store.ts';
import { countStored } from './store/stored-matches.ts';

/** A shard stays partial even when it has played all its share. */
export async function isUnfinished(store: Store, batch: Batch): Promise<boolean> {
  if (batch.digest !== null) return false;
  return !batch.experiment.shard || (await countStored(store, batch.id)) !== countOwnMatches(batch);
}

/**
 * The newest unfinished batch that is the same as `wanted`, if there is one.
 * It refuses to pass over the experiment's latest batch, if that is unfinished but different.
 */
export async function findResumable(store: Store, wanted: NewBatch): Promise<Batch | undefined> {
  const keyOf = ({ experiment: { name, shard } }: NewBatch): string => JSON.stringify([name, shard]);
  const newestFirst = (await readBatches(store)).filter((batch) => keyOf(batch) === keyOf(wanted)).reverse();
  for (const batch of newestFirst) {
    if (!(await isUnfinished(store, batch)) || batchChanges(batch, wanted).length > 0) continue;
    // The game is the same, but its files may have moved.
    return { ...batch, experiment: { ...batch.experiment, game: wanted.experiment.game } };
  }

  const [latest] = newestFirst;
  if (!latest || !(await isUnfinished(store, latest))) return undefined;
  const changes = listChanges(
    batchChanges(latest, wanted),
    ({ what, from, to }) => `${what} was ${from}, and is ${to}`,
  );
  throw new InputError(
    `--resume: ${latest.name} is unfinished, but cannot be continued after these changes:\n${changes}\nUndo them, or leave out --resume to start a new batch.`,
  );
}
