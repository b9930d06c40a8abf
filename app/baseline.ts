import { checkBaseline } from '../analysis/compare/baseline.ts';
import type { Setup } from '../analysis/compare/differences.ts';
import { snapshotOf } from '../analysis/compare/snapshot.ts';
import { BASELINE, needsBaseline } from '../analysis/gates/versus.ts';
import type { BatchResult } from '../analysis/results.ts';
import { Scope, subjectOf } from '../analysis/scope/scope.ts';
import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { withSeedsReached } from '../batch/experiment/until-decided.ts';
import type { JobRunner } from '../batch/runner/job.ts';
import { type Baseline, readBaseline } from '../batch/store/baseline/read.ts';
import { formatBaseline } from '../batch/store/baseline/write.ts';
import type { Batch } from '../batch/store/batches.ts';
import type { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { BlameOptions } from './blame.ts';
import { OutputFile } from './output-files.ts';
import type { TrustOptions } from './trust.ts';

export interface BaselineOptions extends BlameOptions {
  /** A baseline file to judge against. */
  baseline?: string;
  /** Where to write this batch as a baseline. */
  saveBaseline?: string;
  /** When a gate has turned, plays the batch again with each knob that differs from the baseline put back. */
  blame?: boolean;
}

/** A baseline that stopped as soon as its own gates were decided would leave later runs too few seeds to pair with. */
export function withSeedsForBaseline(loaded: LoadedExperiment, { saveBaseline }: BaselineOptions): LoadedExperiment {
  const { experiment } = loaded;
  const willBePaired = experiment.gates.some(({ versus, confidence }) => versus === BASELINE && confidence);
  return saveBaseline !== undefined && willBePaired ? { ...loaded, experiment: withSeedsReached(experiment) } : loaded;
}

/**
 * Reads the baseline that the options name, and refuses what could not be done with it, before any game is played.
 * @param kept The baseline to use when they name none.
 */
export async function openBaseline(
  batch: Setup,
  options: BaselineOptions & { against?: string },
  kept?: Baseline,
): Promise<Baseline | undefined> {
  const baseline = options.baseline === undefined ? kept : readBaseline(options.baseline);
  if (options.blame && !baseline)
    throw new InputError('--blame needs a baseline to go back to. Pass --baseline FILE, or run with --against REV.');
  if (options.blame && batch.experiment.game.kind === 'imported') {
    throw new InputError('--blame plays the batch again, and this one was imported. Leave the flag out.');
  }
  const wanting = batch.experiment.gates.find((gate) => needsBaseline(gate, batch.experiment));
  if (wanting && !baseline && options.saveBaseline === undefined) {
    const fix =
      options.against === undefined
        ? '. Pass --baseline FILE, or write the first one with --save-baseline FILE. Or run with --against REV.'
        : `, and ${options.against} gives none. Add that gate once the game is committed there, or write a first baseline with --save-baseline FILE.`;
    throw new InputError(`${subjectOf('gate', wanting)} is versus baseline${fix}`);
  }
  if (baseline) await checkBaseline(baseline, batch);
  return baseline;
}

/** Saves a judged batch as a baseline, and looks for the knob to blame, as the options ask. */
export async function finishWithBaseline(
  file: StoreFile,
  batch: Batch,
  result: BatchResult,
  {
    baseline,
    ...options
  }: Omit<BaselineOptions, 'baseline'> & TrustOptions & { baseline?: Baseline; runner?: JobRunner },
): Promise<BatchResult> {
  const { saveBaseline: path } = options;
  const isWhole = !result.partial && result.games.errored === 0;
  if (path !== undefined && isWhole) {
    const snapshot = await file.read(async (store) => snapshotOf(await Scope.open(store, batch, batch.experiment)));
    new OutputFile('--save-baseline', path).write(formatBaseline(path, snapshot), { atomically: true });
  }
  const saved = path === undefined ? result : { ...result, saved_baseline: isWhole ? path : null };
  const standing = result.baseline;
  if (!options.blame || !baseline || !standing || !isWhole) return saved;
  const { blame } = await import('./blame.ts');
  return {
    ...saved,
    baseline: { ...standing, blame: await blame({ batch, baseline, standing, gates: result.gates }, options) },
  };
}
