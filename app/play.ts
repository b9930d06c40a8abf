import { checkJudging } from '../analysis/check-judging.ts';
import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { countMatches } from '../batch/plan.ts';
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
  options: Pick<PlayOptions, 'runner' | 'onProgress' | 'signal'>,
): Promise<Batch> {
  const batch = await file.write((store) => store.transaction(() => createBatch(store, prepared)));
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
  return file.write((store) => completeBatch(store, batch));
}
