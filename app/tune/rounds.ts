import { checkJudging } from '../../analysis/check-judging.ts';
import { listErrors } from '../../analysis/judge-batch.ts';
import type { MatchError } from '../../analysis/results.ts';
import type { Round } from '../../analysis/tune/search.ts';
import type { PlayedRound } from '../../analysis/tune/tuner.ts';
import type { Experiment, SeedRange } from '../../batch/experiment/experiment.ts';
import { type PlayOptions, playBatch } from '../../batch/play-batch.ts';
import { type Batch, completeBatch, createBatch, readBatches } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import type { StoreFile } from '../../batch/store/store-file.ts';
import { StoredMatches } from '../../batch/store/stored-matches.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { batchOf, readGates, type TuneJob } from './tune-job.ts';

/** One batch holds a whole round, so that no worker idles: each candidate's variants are named "0 base", "1 base". */
function roundExperiment({ problem }: TuneJob, { points }: Round, seeds: SeedRange): Experiment {
  const { experiment, space } = problem;
  const variants = points.flatMap((point, index) =>
    experiment.variants.map(({ name, players, set }) => ({
      name: `${index} ${name}`,
      players,
      set: { ...space.setOf(point), ...set },
    })),
  );
  return { ...experiment, seeds: [seeds], variants };
}

/** Gives the variants their own names back, since gates may use them, and marks the batch complete. */
function finish(store: Store, batch: Batch): Promise<Batch> {
  return store.transaction(async () => {
    await store.run(`UPDATE ${tableOf(batch.id, 'matches')} SET variant = variant[strpos(variant, ' ') + 1:]`);
    return completeBatch(store, batch);
  });
}

async function playOutstanding(file: StoreFile, batch: Batch, { controls, prepared }: TuneJob): Promise<void> {
  const stored = await file.read((store) => StoredMatches.read(store, batch.id));
  const isChecked = batch.id > 1 || batch.game.records !== undefined;
  const checkFirstResults: PlayOptions['checkFirstResults'] = (results) => checkJudging(prepared, results);
  await playBatch(file, batch, { ...controls, stored, checkFirstResults: isChecked ? undefined : checkFirstResults });
  await file.write((store) => finish(store, batch));
}

/** The matches that crashed or hung. The side store does not last, so their commands run them anew. */
async function readErrors(store: Store, batch: Batch, job: TuneJob, { points }: Round): Promise<MatchError[]> {
  const errors = await listErrors(store, batch, {
    commandFor: ({ variant, seed }) =>
      job.runCommand(seed, job.problem.space.setOf(points[Number.parseInt(variant, 10)])),
  });
  return errors.map((error) => ({ ...error, variant: error.variant.slice(error.variant.indexOf(' ') + 1) }));
}

/** Plays a round, or as much of it as an interrupted search left unplayed. */
export async function playRound(
  file: StoreFile,
  job: TuneJob,
  round: Round,
  seeds: SeedRange,
): Promise<PlayedRound | { errors: MatchError[] }> {
  const { problem } = job;
  const planned = batchOf(job, roundExperiment(job, round, seeds));
  const batch = await file.write(async (store) => {
    const [earlier] = await readBatches(store, round.number);
    return earlier ?? store.transaction(() => createBatch(store, planned));
  });
  if (batch.digest === null) await playOutstanding(file, batch, job);
  return file.read(async (store) => {
    const errors = await readErrors(store, batch, job, round);
    if (errors.length > 0) return { errors };
    return {
      samples: await readGates(store, { ...batch, experiment: { ...problem.experiment, seeds: [seeds] } }, job),
      // Matches are planned seed by seed, and within a seed candidate by candidate.
      ownerOf: ({ match }) => Math.floor(match / problem.allowance.gamesPerSeed) % round.points.length,
    };
  });
}
