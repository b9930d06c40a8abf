import { checkJudging } from '../analysis/check-judging.ts';
import type { Baseline } from '../batch/baseline/read.ts';
import { keepBaseline } from '../batch/baseline/stored.ts';
import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { countMatches, plannedMatches } from '../batch/plan.ts';
import { type PlayOptions, playBatch } from '../batch/play-batch.ts';
import { gatherProvenance } from '../batch/provenance.ts';
import {
  type Batch,
  completeBatch,
  createBatch,
  gameFacts,
  type NewBatch,
  removeBatch,
} from '../batch/store/batches.ts';
import type { StoreFile } from '../batch/store/store-file.ts';
import { effectiveKnobs } from '../sim/core/knobs.ts';
import { playUntilDecided } from './until-decided.ts';

/** Describes an experiment's batch, once all that can be checked without playing has been. */
export async function prepareBatch(
  { experiment, game, folder }: LoadedExperiment,
  command?: string,
): Promise<NewBatch> {
  const batch: NewBatch = {
    experiment,
    game: gameFacts(game),
    knobs: effectiveKnobs(game.knobs, experiment.set),
    planned: countMatches(experiment),
    provenance: gatherProvenance(folder, command),
  };
  await checkJudging(batch);
  return batch;
}

/** Stores a new batch and plays all of it. */
export async function playNewBatch(
  file: StoreFile,
  prepared: NewBatch,
  { baseline, ...options }: Pick<PlayOptions, 'runner' | 'onProgress' | 'signal'> & { baseline?: Baseline },
): Promise<Batch> {
  const batch = await file.write((store) => store.transaction(() => createBatch(store, prepared)));
  if (baseline) await file.write((store) => keepBaseline(store, batch.id, baseline));
  let isRefused = false;
  const checkFirstResults: PlayOptions['checkFirstResults'] = (results) =>
    checkJudging(prepared, results).catch((error: unknown) => {
      isRefused = true;
      throw error;
    });
  try {
    await playBatch(file, batch, { ...options, checkFirstResults: batch.game.records ? undefined : checkFirstResults });
  } catch (error) {
    if (isRefused) await file.write((store) => removeBatch(store, batch.id));
    throw error;
  }
  let played = batch;
  const decided = await playUntilDecided(file, batch, async (longer) => {
    const stored = new Set(Array.from(plannedMatches(played.experiment), ({ id }) => id));
    await playBatch(file, longer, { ...options, stored });
    played = longer;
  });
  return file.write((store) => completeBatch(store, decided));
}
