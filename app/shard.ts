import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { asShard } from '../batch/shards/shard.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import { judgeStored } from './gate.ts';
import { playNewBatch, prepareBatch } from './play.ts';
import type { RunOptions, RunResult } from './run.ts';
import { withRunner } from './runner.ts';

const NOTHING_TO_JUDGE = { metrics: [], seatMetrics: [], gates: [], summary: [] };

/** Plays one shard of an experiment. Its gates are checked, but only the merged batch is judged. */
export async function runShard(whole: LoadedExperiment, shard: string, options: RunOptions): Promise<RunResult> {
  const { baseline, saveBaseline, blame, onProgress, onWarning, signal, resume } = options;
  if (baseline !== undefined || saveBaseline !== undefined || blame) {
    throw new InputError('--shard: a shard is not judged, so it takes no baseline. Pass those flags to merge.');
  }
  const loaded = { ...whole, experiment: asShard(whole.experiment, shard) };
  const file = new StoreFile(options.db, { onWarning });
  const batch = await withRunner(loaded, options, async (runner) =>
    playNewBatch(file, await prepareBatch(loaded, options.command), { runner, onProgress, onWarning, signal, resume }),
  );
  const result = await judgeStored(file, batch, NOTHING_TO_JUDGE);
  return { ...result, findings: [], shard: loaded.experiment.shard };
}
