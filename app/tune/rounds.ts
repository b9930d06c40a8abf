import { checkJudging } from '../../analysis/check-judging.ts';
import { listErrors } from '../../analysis/errors.ts';
import type { MatchError } from '../../analysis/results.ts';
import type { PlayedRound } from '../../analysis/tune/tuner.ts';
import type { Experiment, SeedRange, Study } from '../../batch/experiment/experiment.ts';
import { drawnFor } from '../../batch/experiment/study.ts';
import { type PlayOptions, playBatch } from '../../batch/run/play-batch.ts';
import { type Batch, completeBatch, createBatch, readBatches } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import type { StoreFile } from '../../batch/store/store-file.ts';
import { StoredMatches } from '../../batch/store/stored-matches.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { Crash, withinBudget } from '../search/search.ts';
import { removeSideStore } from '../search/side-store.ts';
import { batchOf, readGates, type TuneJob } from './tune-job.ts';

/** One batch holds a whole round, so that no worker idles: each setting's variants are named "0 base", "1 base". */
function roundExperiment(
  experiment: Experiment,
  sets: readonly KnobValues[],
  seeds: SeedRange,
  study?: Study,
): Experiment {
  const variants = sets.flatMap((own, index) =>
    experiment.variants.map((variant) => ({
      ...variant,
      name: `${index} ${variant.name}`,
      set: { ...own, ...variant.set },
    })),
  );
  return { ...experiment, seeds: [seeds], variants, study: study ?? experiment.study };
}

/** Gives the variants their own names back, since gates may use them, and marks the batch complete. */
function finish(store: Store, batch: Batch): Promise<Batch> {
  return store.transaction(async () => {
    await store.run(`UPDATE ${tableOf(batch.id, 'matches')} SET variant = variant[strpos(variant, ' ') + 1:]`);
    return completeBatch(store, batch);
  });
}

/** Plays a search's rounds into its side store, each on seeds that none has used, and keeps count. */
export class Rounds {
  games = 0;
  nextSeed: number;
  private batches = 0;

  constructor(
    private readonly file: StoreFile,
    private readonly job: TuneJob,
  ) {
    this.nextSeed = job.problem.allowance.firstSeed;
  }

  get controls(): TuneJob['controls'] {
    return withinBudget(this.job.controls, this.games, this.job.problem.tuning.maxGames);
  }

  unusedSeeds(count: number): SeedRange {
    return [this.nextSeed, this.nextSeed + count - 1];
  }

  /**
   * Plays some settings on the same seeds, or as much of that as an interrupted search left unplayed.
   * @param study One that draws more knob values for each match.
   */
  async play(sets: readonly KnobValues[], count: number, study?: Study): Promise<PlayedRound> {
    const { file, job, controls } = this;
    const { experiment, allowance } = job.problem;
    const [seeds, number] = [this.unusedSeeds(count), ++this.batches];
    const planned = batchOf(job, roundExperiment(experiment, sets, seeds, study));
    this.nextSeed += count;
    this.games += planned.planned;
    try {
      const batch = await file.write(async (store) => {
        const [earlier] = await readBatches(store, number);
        return earlier ?? store.transaction(() => createBatch(store, planned));
      });
      if (batch.digest === null) await this.playOutstanding(batch, controls);
      return await file.read(async (store) => {
        await this.checkForErrors(store, batch, sets);
        return {
          samples: await readGates(store, { ...batch, experiment: { ...experiment, seeds: [seeds] } }, job),
          // Matches are planned seed by seed, and within a seed setting by setting.
          ownerOf: ({ match }) => Math.floor(match / allowance.gamesPerSeed) % sets.length,
        };
      });
    } catch (error) {
      // A search whose gates were refused has nothing to resume.
      if (error instanceof InputError && number === 1) removeSideStore(file);
      throw error;
    }
  }

  private async playOutstanding(batch: Batch, controls: TuneJob['controls']): Promise<void> {
    const { file, job } = this;
    const stored = await file.read((store) => StoredMatches.read(store, batch.id));
    const isChecked = batch.id > 1 || batch.game.records !== undefined;
    const checkFirstResults: PlayOptions['checkFirstResults'] = (results) => checkJudging(job.prepared, results);
    await playBatch(file, batch, { ...controls, stored, checkFirstResults: isChecked ? undefined : checkFirstResults });
    await file.write((store) => finish(store, batch));
  }

  /** The side store does not last, so the commands of the matches that crashed or hung run them anew. */
  private async checkForErrors(store: Store, batch: Batch, sets: readonly KnobValues[]): Promise<void> {
    const { errors, error_groups } = await listErrors(store, batch, ({ variant, seed }) =>
      this.job.runCommand(seed, {
        ...sets[Number.parseInt(variant, 10)],
        ...drawnFor(batch.experiment, seed, variant)?.set,
      }),
    );
    const renamed = <Failed extends MatchError>(error: Failed): Failed => ({
      ...error,
      variant: error.variant.slice(error.variant.indexOf(' ') + 1),
    });
    if (errors.length > 0) throw new Crash({ errors: errors.map(renamed), error_groups: error_groups.map(renamed) });
  }
}
