import type { DryRunResult } from '../analysis/dry-run-result.ts';
import type { TuneResult } from '../analysis/tune/results.ts';
import { withFairPlayers } from '../batch/experiment/fair-players.ts';
import { resolveKnobSettings } from '../batch/experiment/knob-settings.ts';
import { loadExperiment } from '../batch/experiment/load.ts';
import { checkSaveable, saveSet } from '../batch/experiment/save-set.ts';
import { type ExperimentFile, experimentSchema } from '../batch/experiment/schema.ts';
import { Source } from '../batch/experiment/source.ts';
import { tuneReport } from '../reports/sections/tune.ts';
import type { Game } from '../sim/core/game.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { KnobValues } from '../sim/core/knobs.ts';
import { openBaseline } from './baseline.ts';
import { checkOutputs } from './outputs.ts';
import { prepareBatch } from './play.ts';
import type { DryRun } from './run.ts';
import { writeSearchOutputs } from './search/outputs.ts';
import { runCommand, runSearch, type SearchOptions } from './search/search.ts';
import { rememberGame } from './trust.ts';
import { poseProblem } from './tune/problem.ts';
import { solve } from './tune/solve.ts';
import { checkDataWritable, leftForExperiment, unwrittenNotes, writeData } from './tune/write-data.ts';

export interface TuneOptions extends SearchOptions {
  /** Saves the values into the experiment's file, if they pass. */
  write?: boolean;
  /** Saves the values into the game's data files, if they pass. */
  writeData?: boolean;
}

/** Says which flags the values depend on, since neither their block nor `--write` holds those. */
function flagNotes({ game, data, turnLimit, players }: TuneOptions): string[] {
  const given = Object.entries({ game, data, 'turn-limit': turnLimit, players }).filter(
    ([, value]) => value !== undefined,
  );
  const flags = given.map(([flag]) => `--${flag}`).join(' and ');
  return flags ? [`These values were found with ${flags}. To keep the result, write that into the file too.`] : [];
}

/** A file that can no longer be written must not cost the result, so that becomes a note. */
function attempt(result: TuneResult, save: () => Partial<TuneResult>): TuneResult {
  try {
    return { ...result, ...save() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...result, notes: [...result.notes, `The values were not saved. ${error.message}`] };
  }
}

/** @param own The experiment's `set`, without any flags. */
function saved(
  result: TuneResult,
  game: Game,
  file: string | undefined,
  own: KnobValues,
  options: TuneOptions,
): TuneResult {
  // The confirmation was played with any knobs that flags set, so they are saved too.
  const set = { ...options.set, ...result.set };
  const data = options.writeData ? game.data : undefined;
  const withData = !data
    ? result
    : attempt(result, () => ({
        written_data: writeData(data, set),
        notes: [...result.notes, ...unwrittenNotes(game, result, set)],
      }));
  if (!options.write || !file || (data && !withData.written_data)) return withData;
  return attempt(withData, () => {
    saveSet(file, data ? leftForExperiment(data, set, own) : set);
    return { written: file };
  });
}

/** An experiment's `set`, without what flags add to it. */
function resolveOwnSet(experiment: string | ExperimentFile, game: Game): KnobValues {
  const source =
    typeof experiment === 'string' ? Source.ofFile(experiment) : Source.ofObject('the experiment', experiment);
  return resolveKnobSettings(source, ['set'], source.parse(experimentSchema).set, game);
}

/**
 * Searches an experiment's `tune` ranges for the smallest change that passes its gates, and confirms it on fresh seeds.
 * @param experiment A YAML or JSON file, or an object with its keys.
 */
export function tuneExperiment(
  experiment: string | ExperimentFile,
  options: TuneOptions & DryRun,
): Promise<DryRunResult>;
export function tuneExperiment(experiment: string | ExperimentFile, options?: TuneOptions): Promise<TuneResult>;
export async function tuneExperiment(
  experiment: string | ExperimentFile,
  options: TuneOptions & Partial<DryRun> = {},
): Promise<TuneResult | DryRunResult> {
  const { write } = options;
  checkOutputs(options, { 'the experiment': experiment });
  const file = typeof experiment === 'string' ? experiment : undefined;
  const problem = poseProblem(
    withFairPlayers(await loadExperiment(experiment, options)),
    file ?? 'the experiment',
    options.maxGames,
  );
  if (write && file === undefined) throw new InputError('write needs a file. Pass the experiment by its path.');
  if (write && file) checkSaveable(file, { ...options.set, ...problem.space.setOf(problem.space.axes.map(() => 0)) });
  const own = options.writeData ? resolveOwnSet(experiment, problem.game) : {};
  const tuned = problem.tuning.knobs.map(({ name }) => name);
  if (options.writeData) checkDataWritable(problem.game, tuned, write ? undefined : own);
  if (options.dryRun) return (await import('./dry-run.ts')).dryRun(problem, options, problem.tuning.maxGames);
  rememberGame(problem.experiment.game, options.game === undefined ? experiment : undefined);
  const prepared = await prepareBatch(problem, options.command);
  const baseline = await openBaseline(prepared, options);

  const commandFor = (seed: number, set: KnobValues): string =>
    runCommand(file ?? 'FILE', seed, { ...options, set: { ...options.set, ...set } });
  const solved = await runSearch(
    problem,
    [problem.space.axes, problem.allowance, baseline?.text],
    options,
    (stores, controls) => solve({ problem, prepared, baseline, controls, runCommand: commandFor }, stores),
  );
  const result = { ...solved, notes: [...solved.notes, ...(solved.verdict === 'error' ? [] : flagNotes(options))] };
  const done = result.verdict === 'pass' ? saved(result, problem.game, file, own, options) : result;
  const subject = { experiment: done.experiment, batch: done.confirmation?.batch, judged: done.confirmation };
  return { ...done, ...(await writeSearchOutputs(subject, (charted) => tuneReport(done, charted), options)) };
}
