import type { BatchResult } from '../analysis/results.ts';
import type { Shard } from '../batch/experiment/experiment.ts';
import { loadExperiment, type Overrides } from '../batch/experiment/load.ts';
import type { ExperimentFile } from '../batch/experiment/schema.ts';
import type { Progress } from '../batch/play-batch.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { type BaselineOptions, finishWithBaseline, openBaseline, withSeedsForBaseline } from './baseline.ts';
import { judgeStored } from './gate.ts';
import type { StoreOptions } from './options.ts';
import { checkOutputs, type OutputOptions, writeOutputs } from './outputs.ts';
import { playNewBatch, prepareBatch } from './play.ts';
import { type RunnerOptions, withRunner } from './runner.ts';
import { runShard } from './shard.ts';

export interface RunOptions extends Overrides, StoreOptions, BaselineOptions, RunnerOptions, OutputOptions {
  /** Continues this experiment's unfinished batch, if it has one. */
  resume?: boolean;
  /** Plays only one share of the matches, such as "2/8", for `mergeShards` to join and judge. */
  shard?: string;
  onProgress?(progress: Progress): void;
  /** Stops the run, which keeps its finished matches and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The command that plays this batch again, to store with it. */
  command?: string;
}

export interface RunResult extends BatchResult {
  /** Set when only this shard was played, and no gate was judged. */
  shard?: Shard;
}

/**
 * Plays an experiment, stores it and judges its gates.
 * @param experiment A YAML or JSON file, or an object with its keys. By default, the game's default experiment.
 */
export async function runExperiment(
  experiment?: string | ExperimentFile,
  options: RunOptions = {},
): Promise<RunResult> {
  checkOutputs(options, { 'the experiment': experiment });
  const loaded = withSeedsForBaseline(await loadExperiment(experiment, options), options);
  if (options.shard !== undefined) return runShard(loaded, options.shard, options);
  const { onProgress, onWarning, signal, resume } = options;
  const file = new StoreFile(options.db, { onWarning });
  const { batch, baseline } = await withRunner(loaded, options, async (runner) => {
    const prepared = await prepareBatch(loaded, options.command);
    const opened = await openBaseline(prepared, options);
    const controls = { runner, onProgress, onWarning, signal, resume, baseline: opened };
    return { batch: await playNewBatch(file, prepared, controls), baseline: opened };
  });
  const result = await finishWithBaseline(file, batch, await judgeStored(file, batch), { ...options, baseline });
  return writeOutputs(file, batch, result, options);
}
