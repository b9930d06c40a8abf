import { checkJudging } from '../../analysis/check-judging.ts';
import { type Side, sideOf, withBaselineSide } from '../../analysis/compare/side.ts';
import { type JudgedSample, readJudgedSamples } from '../../analysis/gates/versus.ts';
import { Scope } from '../../analysis/scope/scope.ts';
import type { Baseline } from '../../batch/baseline/read.ts';
import type { Experiment } from '../../batch/experiment/experiment.ts';
import { countMatches } from '../../batch/plan.ts';
import { type PlayOptions, playBatch } from '../../batch/play-batch.ts';
import { type Batch, createBatch, type NewBatch } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import type { StoreFile } from '../../batch/store/store-file.ts';
import { StoredMatches } from '../../batch/store/stored-matches.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Problem } from './problem.ts';

/** What the search and the confirmation both need. */
export interface Session {
  problem: Problem;
  /** The untuned experiment, as a batch. */
  prepared: NewBatch;
  baseline?: Baseline;
  controls: Pick<PlayOptions, 'runner' | 'onProgress' | 'signal'>;
  /** The command that plays one seed with these values. */
  runCommand(seed: number, set: KnobValues): string;
}

export function addBatch(file: StoreFile, { prepared }: Session, experiment: Experiment): Promise<Batch> {
  const knobs = { ...prepared.knobs, ...experiment.set };
  const batch = { ...prepared, experiment, knobs, planned: countMatches(experiment) };
  return file.write((store) => store.transaction(() => createBatch(store, batch)));
}

/** Plays those of a batch's matches that are not stored yet. */
export async function playOutstanding(file: StoreFile, batch: Batch, session: Session, isFirst = false): Promise<void> {
  const stored = await file.read((store) => StoredMatches.read(store, batch.id));
  const isUnchecked = isFirst && !batch.game.records;
  await playBatch(file, batch, {
    ...session.controls,
    stored,
    checkFirstResults: isUnchecked ? (results) => checkJudging(session.prepared, results) : undefined,
  });
}

/** The samples of each gate that must hold. */
export async function readGates(store: Store, batch: Batch, { problem, baseline }: Session): Promise<JudgedSample[][]> {
  const scope = await Scope.open(store, batch, batch.experiment);
  const readAll = async (baselineSide?: Side): Promise<JudgedSample[][]> => {
    const samples: JudgedSample[][] = [];
    for (const gate of problem.gates) samples.push(await readJudgedSamples(gate, sideOf(scope), baselineSide));
    return samples;
  };
  return baseline ? withBaselineSide(baseline, scope.queries, readAll) : readAll();
}
