import { type Side, sideOf, withBaselineSide } from '../../analysis/compare/side.ts';
import { type JudgedSample, readJudgedSamples } from '../../analysis/gates/versus.ts';
import { Scope } from '../../analysis/scope/scope.ts';
import type { Baseline } from '../../batch/baseline/read.ts';
import type { Experiment } from '../../batch/experiment/experiment.ts';
import { countMatches } from '../../batch/plan.ts';
import type { Batch, NewBatch } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { BatchControls } from '../play.ts';
import type { Problem } from './problem.ts';

/** What the search and the confirmation both need. */
export interface TuneJob {
  problem: Problem;
  /** The untuned experiment, as a batch. */
  prepared: NewBatch;
  baseline?: Baseline;
  controls: Omit<BatchControls, 'baseline'>;
  /** The command that plays one seed with these values. */
  runCommand(seed: number, set: KnobValues): string;
}

/** An experiment that was derived from the problem's, as a batch. */
export function batchOf({ prepared }: TuneJob, experiment: Experiment): NewBatch {
  return {
    ...prepared,
    experiment,
    knobs: { ...prepared.knobs, ...experiment.set },
    planned: countMatches(experiment),
  };
}

/** The samples of each gate that must hold. */
export async function readGates(store: Store, batch: Batch, { problem, baseline }: TuneJob): Promise<JudgedSample[][]> {
  const scope = await Scope.open(store, batch, batch.experiment);
  const readAll = async (baselineSide?: Side): Promise<JudgedSample[][]> => {
    const samples: JudgedSample[][] = [];
    for (const gate of problem.gates) samples.push(await readJudgedSamples(gate, sideOf(scope), baselineSide));
    return samples;
  };
  return baseline ? withBaselineSide(baseline, scope.queries, readAll) : readAll();
}
