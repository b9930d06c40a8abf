import type { DryRunResult } from '../analysis/dry-run-result.ts';
import { withFairPlayers } from '../batch/experiment/fair-players.ts';
import { loadExperiment, type Overrides } from '../batch/experiment/load.ts';
import type { ExperimentFile } from '../batch/experiment/schema.ts';
import type { LoadedSide } from '../batch/revisions/load-sides.ts';
import type { JobRunner } from '../batch/runner/job.ts';
import { keptBaseline } from '../batch/store/baseline/stored.ts';
import type { Batch } from '../batch/store/batches.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { AgainstSides } from './against.ts';
import { finishWithBaseline, openBaseline, withSeedsForBaseline } from './baseline.ts';
import { openCache, unlessStale } from './cache.ts';
import { judgeStored } from './gate.ts';
import { checkOutputs, type OutputOptions, writeOutputs } from './outputs.ts';
import { playNewBatch, prepareBatch } from './play.ts';
import { withRunner } from './runner.ts';
import { type PlayingOptions, type RunResult, runShard } from './shard.ts';
import { rememberGame } from './trust.ts';

export interface RunOptions extends Overrides, PlayingOptions, OutputOptions {
  /** Plays only one share of the matches, such as "2/8", for `mergeShards` to join and judge. */
  shard?: string;
  /** A git revision, whose game is built and played on the same seeds as the baseline. */
  against?: string;
}

export interface DryRun {
  /** Only says how many matches would be played, how many the store holds, and about how long it would take. */
  dryRun: true;
}

type Input = string | ExperimentFile | undefined;

async function runLoaded(
  side: LoadedSide,
  input: Input,
  options: RunOptions,
  against?: Omit<AgainstSides, 'own'>,
): Promise<RunResult> {
  const played = { ...side, ...withSeedsForBaseline(withFairPlayers(side), options) };
  const own = { ...played, experiment: { ...played.experiment, game: side.home ?? side.experiment.game } };
  rememberGame(own.experiment.game, options.game === undefined ? input : undefined);
  if (options.shard !== undefined) return runShard(own, options.shard, options);
  const { onProgress, onWarning, signal, resume, replays } = options;
  const file = new StoreFile(options.db, { onWarning });
  const judge = async (batch: Batch, runner?: JobRunner): Promise<RunResult> => {
    const judged = await judgeStored(file, batch);
    const baseline = options.blame ? await file.read((store) => keptBaseline(store, batch.id)) : undefined;
    return finishWithBaseline(file, batch, judged, { ...options, baseline, runner });
  };
  const { batch, blamed } = await withRunner(played, options, async (runner) => {
    const prepared = await prepareBatch(own, options.command);
    const baseline = against ? undefined : await openBaseline(prepared, options);
    const cache = await openCache(played, file, options);
    const controls = { runner, cache, onProgress, onWarning, signal, resume, replays, baseline, game: own.game };
    const batch = await unlessStale(async () =>
      against
        ? await (await import('./against.ts')).playAgainst(file, prepared, { ...against, own }, controls, options)
        : await playNewBatch(file, prepared, controls),
    );
    // Only --blame needs the workers any longer.
    return { batch, blamed: options.blame ? await judge(batch, runner) : undefined };
  });
  return writeOutputs(file, batch, blamed ?? (await judge(batch)), options);
}

/**
 * Plays an experiment, stores it and judges its gates.
 * @param experiment A YAML or JSON file, or an object with its keys. By default, the game's default experiment.
 */
export function runExperiment(experiment: Input, options: RunOptions & DryRun): Promise<DryRunResult>;
export function runExperiment(experiment?: Input, options?: RunOptions): Promise<RunResult>;
export async function runExperiment(
  experiment?: Input,
  options: RunOptions & Partial<DryRun> = {},
): Promise<RunResult | DryRunResult> {
  checkOutputs(options, { 'the experiment': experiment });
  const { against } = options;
  if (against !== undefined && options.baseline !== undefined)
    throw new InputError('--against gives the baseline. Leave out --baseline.');
  if (against !== undefined && options.shard !== undefined) {
    throw new InputError('--against judges the batch, and a shard is not judged. Use --queue, or leave out --shard.');
  }
  if (options.dryRun) {
    const { dryRun } = await import('./dry-run.ts');
    return dryRun(withSeedsForBaseline(withFairPlayers(await loadExperiment(experiment, options)), options), options);
  }
  if (against === undefined) return runLoaded(await loadExperiment(experiment, options), experiment, options);
  const { withSides } = await import('../batch/revisions/load-sides.ts');
  return withSides(experiment, { ...options, against }, async ({ revision, own, earlier }) => {
    const { canPlay } = await import('./against.ts');
    if (earlier && (await canPlay({ revision, own, earlier }, options))) {
      return runLoaded(own, experiment, options, { revision, earlier });
    }
    options.onWarning?.(
      `${against} has neither this experiment nor a game that it can play, so there is nothing to compare with.`,
    );
    return runLoaded(own, experiment, { ...options, blame: false });
  });
}
