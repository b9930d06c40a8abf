import { InputError } from '../../sim/core/input-error.ts';
import { batchChanges, listChanges } from '../batch-changes.ts';
import type { Shard } from '../experiment/experiment.ts';
import { isUnfinished } from '../resume.ts';
import { type Batch, readBatches } from '../store/batches.ts';
import type { Store } from '../store/store.ts';
import type { StoreFile } from '../store/store-file.ts';

export interface StoredShard extends Shard {
  file: StoreFile;
  batch: Batch;
  isUnfinished: boolean;
}

const MOST_MISSING_LISTED = 20;

const spell = ({ index, count }: Shard): string => `${index}/${count}`;

/** A store's latest shard, and the latest of each other shard there that belongs with it. */
async function shardsIn(store: Store, file: StoreFile, name?: string): Promise<StoredShard[]> {
  const found: StoredShard[] = [];
  for (const batch of (await readBatches(store)).reverse()) {
    const { shard } = batch.experiment;
    if (!shard || (name !== undefined && batch.experiment.name !== name)) continue;
    const [latest] = found;
    if (latest && (shard.count !== latest.count || batchChanges(batch, latest.batch).length > 0)) continue;
    if (found.some(({ index }) => index === shard.index)) continue;
    found.push({ ...shard, file, batch, isUnfinished: await isUnfinished(store, batch) });
  }
  if (found.length > 0) return found;
  const kind = name === undefined ? 'no shard' : `no shard of "${name}"`;
  throw new InputError(`${file.path}: this store holds ${kind}. Merge the stores that run --shard wrote.`);
}

function checkBelongs(shard: StoredShard, first: StoredShard): void {
  const changes = batchChanges(first.batch, shard.batch);
  if (shard.count !== first.count) {
    changes.unshift({ what: 'the number of shards', from: String(first.count), to: String(shard.count) });
  }
  if (changes.length === 0) return;
  const lines = listChanges(changes, ({ what, from, to }) => `${what} is ${to} here, and ${from} there`);
  throw new InputError(
    `${shard.file.path}: shard ${spell(shard)} does not belong with shard ${spell(first)} in ${first.file.path}:\n${lines}\nPlay every shard with the same experiment and game.`,
  );
}

function checkNoneMissing(byIndex: ReadonlyMap<number, StoredShard>, { count, batch }: StoredShard): void {
  const missing = Array.from({ length: count }, (_, at) => ({ index: at + 1, count })).filter(
    ({ index }) => !byIndex.has(index),
  );
  if (missing.length === 0) return;
  const more = missing.length > MOST_MISSING_LISTED ? ` and ${missing.length - MOST_MISSING_LISTED} more` : '';
  const names = missing.slice(0, MOST_MISSING_LISTED).map(spell).join(', ');
  throw new InputError(
    `${batch.experiment.name} is missing ${missing.length > 1 ? 'shards' : 'shard'} ${names}${more}. Play what is missing, and name every shard's store.`,
  );
}

/**
 * Every shard of one batch, in order, each finished and found once. Anything else is refused.
 * @param name The experiment, for stores that hold shards of several.
 */
export async function gatherShards(files: readonly StoreFile[], name?: string): Promise<StoredShard[]> {
  const shards: StoredShard[] = [];
  for (const file of files) shards.push(...(await file.read((store) => shardsIn(store, file, name))));

  const byIndex = new Map<number, StoredShard>();
  for (const shard of shards) {
    checkBelongs(shard, shards[0]);
    const place = `${shard.file.path}: shard ${spell(shard)}`;
    const twin = byIndex.get(shard.index);
    if (twin) throw new InputError(`${place} is also in ${twin.file.path}. Name each shard once.`);
    if (shard.isUnfinished) {
      throw new InputError(`${place} is unfinished. Continue it with run --shard ${spell(shard)} --resume.`);
    }
    byIndex.set(shard.index, shard);
  }
  checkNoneMissing(byIndex, shards[0]);
  return shards.sort((a, b) => a.index - b.index);
}
