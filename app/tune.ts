import type { TuneResult } from '../analysis/tune/results.ts';
import { loadExperiment } from '../batch/experiment/load.ts';
import { checkSaveable, saveSet } from '../batch/experiment/save-set.ts';
import type { ExperimentFile } from '../batch/experiment/schema.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { KnobValues } from '../sim/core/knobs.ts';
import { openBaseline } from './baseline.ts';
import { commandLine } from './command-line.ts';
import { checkOutputs } from './outputs.ts';
import { prepareBatch } from './play.ts';
import type { RunOptions } from './run.ts';
import { withRunner } from './runner.ts';
import { writeTuneOutputs } from './tune/outputs.ts';
import { poseProblem } from './tune/problem.ts';
import { findSideStore, newSideStore, removeSideStore } from './tune/side-store.ts';
import { solve } from './tune/solve.ts';

export interface TuneOptions extends Omit<RunOptions, 'saveBaseline' | 'blame' | 'shard'> {
  /** In place of the file's `max_games`. */
  maxGames?: number;
  /** Saves the values into the experiment's file, if they pass. */
  write?: boolean;
  /** Continues an interrupted search of the same experiment, if there is one. */
  resume?: boolean;
}

/** The command that plays one seed of the experiment with these values. */
function runCommand(file: string, options: TuneOptions, seed: number, set: KnobValues): string {
  const { game, data, turnLimit, players } = options;
  const flags = Object.entries({ game, data, 'turn-limit': turnLimit, players: JSON.stringify(players) });
  return commandLine([
    ...['run', file, '--seeds', `${seed}..${seed}`],
    ...flags.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)])),
    ...Object.entries({ ...options.set, ...set }).flatMap(([knob, value]) => ['--set', `${knob}=${value}`]),
  ]);
}

/** A file that can no longer be written must not cost the result, so that becomes a note. */
function written(result: TuneResult, file: string, set: KnobValues): TuneResult {
  try {
    saveSet(file, set);
    return { ...result, written: file };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...result, notes: [...result.notes, `The values were not saved. ${error.message}`] };
  }
}

/**
 * Searches an experiment's `tune` ranges for the smallest change that passes its gates, and confirms it on fresh seeds.
 * @param experiment A YAML or JSON file, or an object with its keys.
 */
export async function tuneExperiment(
  experiment: string | ExperimentFile,
  options: TuneOptions = {},
): Promise<TuneResult> {
  const { write, resume, onProgress, onWarning, signal } = options;
  checkOutputs(options, { 'the experiment': experiment });
  const file = typeof experiment === 'string' ? experiment : undefined;
  const problem = poseProblem(await loadExperiment(experiment, options), file ?? 'the experiment', options.maxGames);
  if (write && file === undefined) throw new InputError('write needs a file. Pass the experiment by its path.');
  if (write && file) checkSaveable(file, { ...options.set, ...problem.space.setOf(problem.space.axes.map(() => 0)) });
  const prepared = await prepareBatch(problem, options.command);
  const baseline = await openBaseline(prepared, options);

  const main = new StoreFile(options.db, { onWarning });
  // A store that cannot be used is refused now, and not after the search.
  await main.write(async () => {});
  const unfinished = resume ? findSideStore(main, { problem, baseline }) : undefined;
  if (resume && !unfinished)
    onWarning?.('No search with these settings and this game was left unfinished, so a new one starts.');
  const side = unfinished ?? newSideStore(main, { problem, baseline });
  const result = await withRunner(problem, options, (runner) => {
    const job = {
      problem,
      prepared,
      baseline,
      controls: { runner, onProgress, onWarning, signal, resume: unfinished !== undefined },
      runCommand: (seed: number, set: KnobValues) => runCommand(file ?? 'FILE', options, seed, set),
    };
    return solve(job, { main, side });
  });
  removeSideStore(side);
  // The confirmation was played with any knobs that flags set, so they are saved too.
  const saved =
    write && file && result.verdict === 'pass' ? written(result, file, { ...options.set, ...result.set }) : result;
  return writeTuneOutputs(main, saved, options);
}
