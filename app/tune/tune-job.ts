import { type Side, sideOf, withBaselineSide } from '../../analysis/compare/side.ts';
import { readNames } from '../../analysis/content/gates.ts';
import { readJudgedSamples } from '../../analysis/gates/versus.ts';
import { Scope } from '../../analysis/scope/scope.ts';
import type { TunedSample } from '../../analysis/tune/ledger.ts';
import type { Experiment } from '../../batch/experiment/experiment.ts';
import { countMatches } from '../../batch/run/plan.ts';
import type { Baseline } from '../../batch/store/baseline/read.ts';
import type { Batch, NewBatch } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { SearchControls } from '../search/search.ts';
import type { Problem } from './problem.ts';

/** What the search and the confirmation both need. */
export interface TuneJob {
  problem: Problem;
  /** The untuned experiment, as a batch. */
  prepared: NewBatch;
  baseline?: Baseline;
  controls: SearchControls;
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
export async function readGates(store: Store, batch: Batch, { problem, baseline }: TuneJob): Promise<TunedSample[][]> {
  const scope = await Scope.open(store, batch, batch.experiment);
  const readAll = async (baselineSide?: Side): Promise<TunedSample[][]> => {
    const samples: TunedSample[][] = [];
    for (const gate of problem.gates) {
      const namesIn = gate.content && (await readNames(scope, gate));
      samples.push(
        (await readJudgedSamples(gate, sideOf(scope), baselineSide)).map((sample) => ({ ...sample, namesIn })),
      );
    }
    return samples;
  };
  return baseline ? withBaselineSide(baseline, scope.definitions, readAll) : readAll();
}
