import type { BatchResult } from '../analysis/results.ts';
import { gatherShards, storeMerged } from '../batch/run/shards/merge.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import { openBaseline } from './baseline.ts';
import { type JudgeOptions, judgeGates } from './gate.ts';
import { checkOutputs } from './outputs.ts';

export interface MergeOptions extends Omit<JudgeOptions, 'batch' | 'gates'> {
  /** The experiment, for stores that hold shards of several. By default, that of each store's latest shard. */
  name?: string;
}

/** Joins the shards in some stores into one new batch in `db`, and judges it. */
export async function mergeShards(stores: readonly string[], options: MergeOptions = {}): Promise<BatchResult> {
  const { db, name, onWarning } = options;
  if (stores.length === 0) throw new InputError('there is nothing to merge. Name the stores that run --shard wrote.');
  checkOutputs(options, Object.fromEntries(stores.map((path) => [`the shard ${path}`, path])));
  const shards = await gatherShards(
    stores.map((path) => new StoreFile(path, { onWarning })),
    name,
    onWarning,
  );
  // Refused now, a wrong baseline leaves no batch behind.
  await openBaseline(shards[0].batch, options);
  const batch = await storeMerged(new StoreFile(db, { onWarning }), shards);
  return judgeGates({ ...options, batch: batch.name });
}
