import { checkJudging } from '../analysis/check-judging.ts';
import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { countMatches } from '../batch/run/plan.ts';
import { type PlayOptions, playBatch } from '../batch/run/play-batch.ts';
import { playersVersionOf } from '../batch/run/players-version.ts';
import { gatherProvenance } from '../batch/run/provenance.ts';
import { findResumable, pinBuild } from '../batch/run/resume.ts';
import type { Baseline } from '../batch/store/baseline/read.ts';
import { keepBaseline } from '../batch/store/baseline/stored.ts';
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
import type { Game } from '../sim/core/game.ts';
import { effectiveKnobs } from '../sim/core/knobs.ts';
import { type CaptureControls, captureReplays } from './capture.ts';
import { playInRounds } from './screen-rounds.ts';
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
    provenance: { ...gatherProvenance(folder, command), playersVersion: playersVersionOf(game, experiment.variants) },
  };
  await checkJudging(batch);
  return batch;
}

export interface BatchControls
  extends Pick<PlayOptions, 'runner' | 'onProgress' | 'signal' | 'cache'>,
    CaptureControls {
  baseline?: Baseline;
  /** Gives a baseline that is played as the batch goes, for its matches so far. */
  baselineFor?(batch: Batch, lastSeed?: number): Promise<Baseline>;
  /** For a screen, which asks it what settings it accepts. */
  game?: Game;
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
async function playPlanned(file: StoreFile, batch: Batch, controls: BatchControls, lastSeed?: number): Promise<void> {
  const stored = await file.read((store) => StoredMatches.read(store, batch.id));
  let isRefused = false;
  const checkFirstResults: PlayOptions['checkFirstResults'] = (results) =>
    checkJudging(batch, results).catch((error: unknown) => {
      isRefused = true;
      throw error;
    });
  const isChecked = batch.game.records !== undefined || stored.size > stored.errored;
  try {
    await playBatch(file, batch, {
      ...controls,
      stored,
      lastSeed,
      checkFirstResults: isChecked ? undefined : checkFirstResults,
    });
  } catch (error) {
    if (isRefused) await file.write((store) => removeBatch(store, batch.id));
    throw error;
  }
}

/** Plays those of a batch's planned matches that are not yet stored, up to a seed. */
type PlayOutstanding = (batch: Batch, lastSeed?: number) => Promise<void>;

/** Stores a batch, or takes up its unfinished self, and keeps other runs off it while `work` plays it. */
export async function withOpenBatch<Result>(
  file: StoreFile,
  prepared: NewBatch,
  controls: BatchControls,
  work: (batch: Batch, play: PlayOutstanding, patient: StoreFile) => Promise<Result>,
): Promise<Result> {
  const { signal, onWarning, baselineFor } = controls;
  const open = await openBatch(file, prepared, controls);
  const patient = new StoreFile(file.path, { seconds: WAIT_WHILE_PLAYING_SECONDS, signal, onWarning });
  const play: PlayOutstanding = async (batch, lastSeed) => {
    await playPlanned(patient, batch, controls, lastSeed);
    const baseline = await baselineFor?.(batch, lastSeed);
    if (baseline) await patient.write((store) => store.transaction(() => keepBaseline(store, batch.id, baseline)));
  };
  try {
    await pinBuild(patient, open.batch, open.stored.size > 0, controls);
    return await work(open.batch, play, patient);
  } finally {
    open.claim.release();
  }
}

/** Stores a batch and plays all of it, or all of its shard. */
export function playNewBatch(file: StoreFile, prepared: NewBatch, controls: BatchControls): Promise<Batch> {
  return withOpenBatch(file, prepared, controls, async (batch, play, patient) => {
    const decided = await playUntilDecided(patient, await playInRounds(patient, batch, controls, play), play);
    await captureReplays(patient, decided, controls);
    if (decided.experiment.shard) return decided;
    return patient.write((store) => completeBatch(store, decided));
  });
}
