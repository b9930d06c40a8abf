import { checkJudging } from '../analysis/check-judging.ts';
import type { Baseline } from '../batch/baseline/read.ts';
import { keepBaseline } from '../batch/baseline/stored.ts';
import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { countMatches } from '../batch/plan.ts';
import { type PlayOptions, playBatch } from '../batch/play-batch.ts';
import { gatherProvenance } from '../batch/provenance.ts';
import { findResumable } from '../batch/resume.ts';
import {
  type Batch,
  completeBatch,
  createBatch,
  gameFacts,
  type NewBatch,
  removeBatch,
} from '../batch/store/batches.ts';
import { Claim } from '../batch/store/claim.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { StoredMatches } from '../batch/store/stored-matches.ts';
import { effectiveKnobs } from '../sim/core/knobs.ts';
import { playUntilDecided } from './until-decided.ts';

/** Once there are matches to lose, a run outwaits even a forgotten database shell for this long. */
const WAIT_WHILE_PLAYING_SECONDS = 3600;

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

export interface BatchControls extends Pick<PlayOptions, 'runner' | 'onProgress' | 'signal'> {
  baseline?: Baseline;
  /** Continues an unfinished batch of the same experiment in place of a new one, if there is one. */
  resume?: boolean;
  onWarning?(message: string): void;
}

/** A batch that this run alone may play. */
interface OpenBatch {
  batch: Batch;
  claim: Claim;
  stored: StoredMatches;
}

function openBatch(file: StoreFile, prepared: NewBatch, { resume, baseline }: BatchControls): Promise<OpenBatch> {
  return file.write(async (store) => {
    const unfinished = resume ? await findResumable(store, prepared) : undefined;
    const batch = unfinished ?? (await store.transaction(() => createBatch(store, prepared)));
    const claim = await Claim.take(file, batch);
    try {
      if (baseline) await store.transaction(() => keepBaseline(store, batch.id, baseline));
      return { batch, claim, stored: unfinished ? await StoredMatches.read(store, batch.id) : new StoredMatches() };
    } catch (error) {
      claim.release();
      throw error;
    }
  });
}

/** Plays the planned matches. A game that declares no metrics has its gates checked against the first to finish. */
async function playPlanned(file: StoreFile, { batch, stored }: OpenBatch, controls: BatchControls): Promise<void> {
  let isRefused = false;
  const checkFirstResults: PlayOptions['checkFirstResults'] = (results) =>
    checkJudging(batch, results).catch((error: unknown) => {
      isRefused = true;
      throw error;
    });
  const isChecked = batch.game.records !== undefined || stored.size > stored.errored;
  try {
    await playBatch(file, batch, { ...controls, stored, checkFirstResults: isChecked ? undefined : checkFirstResults });
  } catch (error) {
    if (isRefused) await file.write((store) => removeBatch(store, batch.id));
    throw error;
  }
}

/** Stores a batch and plays all of it, or all of its shard. */
export async function playNewBatch(file: StoreFile, prepared: NewBatch, controls: BatchControls): Promise<Batch> {
  const { signal, onWarning } = controls;
  const open = await openBatch(file, prepared, controls);
  const patient = new StoreFile(file.path, { seconds: WAIT_WHILE_PLAYING_SECONDS, signal, onWarning });
  try {
    await playPlanned(patient, open, controls);
    if (open.batch.experiment.shard) return open.batch;
    const decided = await playUntilDecided(patient, open.batch, async (longer) => {
      const stored = await patient.read((store) => StoredMatches.read(store, longer.id));
      await playBatch(patient, longer, { ...controls, stored });
    });
    return await patient.write((store) => completeBatch(store, decided));
  } finally {
    open.claim.release();
  }
}
