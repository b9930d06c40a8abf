// Plays a revision's game beside the user's own, seed for seed, and makes a baseline of it.
import { checkBaseline } from '../analysis/compare/baseline.ts';
import { openWherePossible } from '../analysis/compare/side.ts';
import { snapshotOf } from '../analysis/compare/snapshot.ts';
import { listErrors } from '../analysis/errors.ts';
import { counted } from '../analysis/wording.ts';
import type { Experiment } from '../batch/experiment/experiment.ts';
import { checkSetups, type LoadedExperiment } from '../batch/experiment/load.ts';
import type { LoadedSide } from '../batch/revisions/load-sides.ts';
import { changedSince, type Revision } from '../batch/revisions/repository.ts';
import type { CacheOptions } from '../batch/run/cache/cache.ts';
import type { Progress } from '../batch/run/play-batch.ts';
import { playReferences } from '../batch/run/reference-matches.ts';
import { RunError } from '../batch/run/run-error.ts';
import type { JobRunner } from '../batch/runner/job.ts';
import { Vault } from '../batch/secrets/variables.ts';
import { type Baseline, parseBaseline } from '../batch/store/baseline/read.ts';
import { formatBaseline } from '../batch/store/baseline/write.ts';
import {
  type Batch,
  completeBatch,
  countGames,
  type NewBatch,
  removeBatch,
  updatePlan,
} from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import type { StoreFile } from '../batch/store/store-file.ts';
import { countStored } from '../batch/store/stored-matches.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { KnobValues } from '../sim/core/knobs.ts';
import { openCache } from './cache.ts';
import { type BatchControls, playNewBatch, prepareBatch, withOpenBatch } from './play.ts';
import { type PoolOptions, withRunner } from './runner.ts';

const COMMIT_SHOWN = 8;
/** Beyond this share, the matches that are left no longer stand for the revision. */
const MOST_ERRORED = 0.25;
const NOT_JUDGED = { metrics: [], seatMetrics: [], gates: [], summary: [], standing: undefined, tune: undefined };

/** Today's experiment on the revision's game, without the knobs that it lacks, and with its own players if it needs them. */
async function onEarlierGame(
  { experiment: own }: LoadedExperiment,
  { experiment, game }: LoadedExperiment,
  { name, commit }: Revision,
  onWarning?: (message: string) => void,
): Promise<Experiment> {
  const names = new Set(game.knobs.map((knob) => knob.name));
  const known = (set: KnobValues): KnobValues =>
    Object.fromEntries(Object.entries(set).filter(([knob]) => names.has(knob)));
  const variables = new Vault([...(experiment.game.variables ?? []), ...(own.game.variables ?? [])]);
  const fitted: Experiment = {
    ...own,
    ...NOT_JUDGED,
    name: `${own.name}@${commit.slice(0, COMMIT_SHOWN)}`,
    game: { ...experiment.game, variables },
    set: known(experiment.set),
    variants: own.variants.map((variant) => ({ ...variant, set: known(variant.set) })),
  };
  try {
    await checkSetups(`--against: in ${name}`, fitted, game);
    return fitted;
  } catch (error) {
    const [{ players }] = experiment.variants;
    if (!(error instanceof InputError) || own.variants.length > 1) throw error;
    const asItWas = { ...fitted, variants: [{ ...fitted.variants[0], players }] };
    await checkSetups(`--against: in ${name}`, asItWas, game);
    onWarning?.(`${error.message} So its own players play: ${players.map(({ ai }) => ai).join(', ')}.`);
    return asItWas;
  }
}

/** The revision's matches so far, with what the gates of `own` need of them. */
async function baselineOf(
  store: Store,
  earlier: Batch,
  own: Batch,
  { name, commit }: Revision,
  files: string[],
): Promise<Baseline> {
  const { played, errored } = await countGames(store, earlier);
  if (errored > MOST_ERRORED * (played + errored)) {
    const [{ message, log }] = (await listErrors(store, earlier, () => '')).error_groups;
    throw new RunError(
      `--against: ${errored} of ${counted(played + errored, 'match', 'matches')} crashed or hung in ${name}, so it gives no baseline. Name a revision that plays.\n${[message, log].filter(Boolean).join('\n').replace(/^/gm, '  ')}`,
    );
  }
  const { metrics, seatMetrics, gates, cappedGames } = own.experiment;
  const experiment = { ...earlier.experiment, metrics, seatMetrics, gates, cappedGames };
  // A script that has been renamed is still the same game.
  const game = { ...earlier.game, name: own.game.name };
  const scope = await openWherePossible(store, { ...earlier, experiment, game, digest: '' }, experiment);
  const revision = { name, commit, batch: earlier.name, errored, files };
  return parseBaseline(name, formatBaseline(name, { ...(await snapshotOf(scope)), revision }));
}

/** One count for both sides, which play the same matches. */
function sharedProgress(onProgress?: (progress: Progress) => void): ((progress: Progress) => void)[] {
  const finished = [0, 0];
  let errored = 0;
  return finished.map((_, side) => (progress) => {
    finished[side] = progress.finished;
    if (side === 0) errored = progress.errored;
    onProgress?.({ ...progress, finished: finished[0] + finished[1], errored, planned: 2 * progress.planned });
  });
}

export interface AgainstSides {
  revision: Revision;
  own: LoadedExperiment;
  earlier: LoadedSide;
}

/** An adapter that is newer than the revision may need more than that has, which its first matches show. */
export async function canPlay(
  { revision, own, earlier }: AgainstSides,
  { workers, workerMemory, signal, onWarning }: PoolOptions & Pick<BatchControls, 'signal' | 'onWarning'>,
): Promise<boolean> {
  if (!earlier.lent?.length) return true;
  onWarning?.(`${revision.name} lacks ${earlier.lent.join(', ')}, so it is played with today's.`);
  const loaded = { ...earlier, experiment: await onEarlierGame(own, earlier, revision) };
  const play = (runner: JobRunner) => playReferences({ ...loaded, runner, signal });
  return Object.keys(await withRunner(loaded, { workers, workerMemory }, play)).length > 0;
}

/** Plays a batch, and after each step of it the same matches of the revision, which are stored as a batch of their own. */
export async function playAgainst(
  file: StoreFile,
  prepared: NewBatch,
  { revision, own, earlier }: AgainstSides,
  controls: BatchControls,
  { workers, workerMemory, cache: isCached }: PoolOptions & CacheOptions,
): Promise<Batch> {
  const { signal, onWarning, resume } = controls;
  const loaded = { ...earlier, experiment: await onEarlierGame(own, earlier, revision, onWarning) };
  const [planned, files] = [await prepareBatch(loaded), await changedSince(revision)];
  Object.assign(planned.provenance, { gitCommit: revision.commit, gitDirty: false, revision: revision.commit });
  const cache = await openCache(loaded, file, { cache: isCached, onWarning, revision: revision.commit });
  const [onProgress, onEarlierProgress] = sharedProgress(controls.onProgress);
  return withRunner(loaded, { workers, workerMemory }, (runner) => {
    const earlierControls = { runner, cache, signal, onWarning, resume, onProgress: onEarlierProgress };
    return withOpenBatch(file, planned, earlierControls, async (opened, play, patient) => {
      let following = opened;
      const baselineFor: BatchControls['baselineFor'] = async (batch, lastSeed) => {
        const { untilDecided, study } = batch.experiment;
        following = { ...opened, planned: batch.planned, experiment: { ...opened.experiment, untilDecided, study } };
        await patient.write((store) => updatePlan(store, following));
        await play(following, lastSeed);
        const baseline = await patient.read((store) => baselineOf(store, following, batch, revision, files));
        await checkBaseline(baseline, batch);
        return baseline;
      };
      try {
        const batch = await playNewBatch(file, prepared, { ...controls, onProgress, baselineFor });
        await patient.write((store) => completeBatch(store, following));
        return batch;
      } catch (error) {
        await patient.write(async (store) => {
          if ((await countStored(store, opened.id)) === 0) await removeBatch(store, opened.id);
        });
        throw error;
      }
    });
  });
}
