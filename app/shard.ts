import type { BatchResult } from '../analysis/results.ts';
import type { Shard } from '../batch/experiment/experiment.ts';
import type { LoadedExperiment } from '../batch/experiment/load.ts';
import type { CacheOptions } from '../batch/run/cache/cache.ts';
import { asShard } from '../batch/run/shards/shard.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { BaselineOptions } from './baseline.ts';
import { openCache, unlessStale } from './cache.ts';
import { judgeStored } from './gate.ts';
import type { StoreOptions } from './options.ts';
import { playNewBatch, prepareBatch } from './play.ts';
import { type RunnerOptions, withRunner } from './runner.ts';

/** What a run takes, whether it plays a whole batch or one shard. */
export interface PlayingOptions extends StoreOptions, BaselineOptions, RunnerOptions, CacheOptions {
  /** Continues this experiment's unfinished batch, if it has one. */
  resume?: boolean;
  replays?: number;
  /** Stops the run, which keeps its finished matches and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The command that plays this batch again, to store with it. */
  command?: string;
}

export interface RunResult extends BatchResult {
  /** Set when only this shard was played, and no gate was judged. */
  shard?: Shard;
}

const NOTHING_TO_JUDGE = { metrics: [], seatMetrics: [], gates: [], summary: [] };

/** Plays one shard of an experiment. Its gates are checked, but only the merged batch is judged. */
export async function runShard(whole: LoadedExperiment, shard: string, options: PlayingOptions): Promise<RunResult> {
  const { baseline, saveBaseline, blame, onProgress, onWarning, signal, resume, replays } = options;
  if (baseline !== undefined || saveBaseline !== undefined || blame) {
    throw new InputError('--shard: a shard is not judged, so it takes no baseline. Pass those flags to merge.');
  }
  const loaded = { ...whole, experiment: asShard(whole.experiment, shard) };
  const file = new StoreFile(options.db, { onWarning });
  const batch = await withRunner(loaded, options, (runner) =>
    unlessStale(async () =>
      playNewBatch(file, await prepareBatch(loaded, options.command), {
        runner,
        onProgress,
        onWarning,
        signal,
        resume,
        replays,
        cache: await openCache(loaded, file, options),
      }),
    ),
  );
  const result = await judgeStored(file, batch, NOTHING_TO_JUDGE);
  return { ...result, findings: [], shard: loaded.experiment.shard };
}
