import type { BatchResult } from '../analysis/results.ts';
import { loadExperiment, type Overrides } from '../batch/experiment/load.ts';
import type { ExperimentFile } from '../batch/experiment/schema.ts';
import type { Progress } from '../batch/play-batch.ts';
import { Pool } from '../batch/pool/pool.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { type BaselineOptions, finishWithBaseline, openBaseline, withSeedsForBaseline } from './baseline.ts';
import { judgeStored } from './gate.ts';
import type { StoreOptions } from './options.ts';
import { playNewBatch, prepareBatch } from './play.ts';

export interface RunOptions extends Overrides, StoreOptions, BaselineOptions {
  /** How many matches are played at once. By default, one per core. It never changes a result. */
  workers?: number;
  onProgress?(progress: Progress): void;
  /** Stops the run, which keeps its finished matches and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The command that plays this batch again, to store with it. */
  command?: string;
}

/**
 * Plays an experiment, stores it and judges its gates.
 * @param experiment A YAML or JSON file, or an object with its keys. By default, the game's default experiment.
 */
export async function runExperiment(
  experiment?: string | ExperimentFile,
  options: RunOptions = {},
): Promise<BatchResult> {
  const { onProgress, signal } = options;
  const loaded = withSeedsForBaseline(await loadExperiment(experiment, options), options);
  const prepared = await prepareBatch(loaded, options.command);
  const baseline = await openBaseline(prepared, options);
  const file = new StoreFile(options.db);
  const runner = new Pool(options.workers);
  const batch = await playNewBatch(file, prepared, { runner, onProgress, signal, baseline }).finally(() =>
    runner.close(),
  );
  return finishWithBaseline(file, batch, await judgeStored(file, batch), { ...options, baseline });
}
