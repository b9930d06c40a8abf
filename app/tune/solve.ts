import type { MatchError } from '../../analysis/results.ts';
import type { TuneResult } from '../../analysis/tune/results.ts';
import { Tuner } from '../../analysis/tune/tuner.ts';
import { ruleOnTuning } from '../../analysis/tune/verdict.ts';
import type { StoreFile } from '../../batch/store/store-file.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { judgeStored } from '../gate.ts';
import { playNewBatch } from '../play.ts';
import { type Problem, withKnobValues } from './problem.ts';
import { playRound } from './rounds.ts';
import { removeSideStore } from './side-store.ts';
import { batchOf, readGates, type TuneJob } from './tune-job.ts';

export interface Stores {
  main: StoreFile;
  side: StoreFile;
}

/** Turns the progress of one batch into that of the whole budget. */
function counting(job: TuneJob, playedBefore: number): TuneJob {
  const { controls, problem } = job;
  const onProgress: TuneJob['controls']['onProgress'] = (progress) =>
    controls.onProgress?.({
      ...progress,
      finished: playedBefore + progress.finished,
      planned: problem.tuning.maxGames,
    });
  return { ...job, controls: { ...controls, onProgress } };
}

/** The result as it stands after the search, before any ruling. */
function describeSearch({ experiment, space, tuning, allowance }: Problem, tuner: Tuner): TuneResult {
  const set = tuner.path.at(-1)?.set ?? space.setOf(space.start);
  const games = tuner.gamesPlayed;
  return {
    experiment: experiment.name,
    verdict: 'error',
    set,
    knobs: tuning.knobs.map(({ name, low, high }, index) => ({
      name,
      from: space.axes[index].current,
      to: set[name],
      range: [low, high],
    })),
    games: { budget: tuning.maxGames, played: games, search: games, confirmation: 0 },
    seeds: { search: [allowance.firstSeed, tuner.unusedSeeds(0)[1]], confirmation: null },
    path: tuner.path,
    candidates: tuner.describeCandidates(),
    conflicts: [],
    errors: [],
    notes: [],
  };
}

function crashed(problem: Problem, tuner: Tuner, errors: MatchError[], games: number, lastSeed: number): TuneResult {
  const result = describeSearch(problem, tuner);
  const played = result.games.played + games;
  return {
    ...result,
    games: { ...result.games, played, search: played },
    seeds: { search: [problem.allowance.firstSeed, lastSeed], confirmation: null },
    errors,
    notes: ['Mend the game, or narrow the ranges so that they leave out the values that break it.'],
  };
}

/** Plays the leader on fresh seeds, as an ordinary batch in the user's store. */
async function confirm(job: TuneJob, tuner: Tuner, main: StoreFile): Promise<TuneResult> {
  const { problem, baseline } = job;
  const result = describeSearch(problem, tuner);
  const count = tuner.confirmationSeeds();
  const seeds = tuner.unusedSeeds(count);
  const tuned = withKnobValues(problem.experiment, result.set);
  const planned = batchOf(job, { ...tuned, name: `${tuned.name}-tuned`, seeds: [seeds] });
  const batch = await playNewBatch(main, planned, { ...counting(job, tuner.gamesPlayed).controls, baseline });
  const confirmation = await judgeStored(main, batch);
  const samples = await main.read((store) => readGates(store, batch, job));
  return {
    ...result,
    ...ruleOnTuning(tuner.search, confirmation.verdict, tuner.recordConfirmation(samples, count)),
    games: { ...result.games, played: result.games.search + batch.planned, confirmation: batch.planned },
    seeds: { ...result.seeds, confirmation: seeds },
    confirmation,
    errors: confirmation.errors,
  };
}

/** Searches round by round, then confirms the leader. A crash ends it, since no gate can be trusted after one. */
export async function solve(job: TuneJob, stores: Stores): Promise<TuneResult> {
  const { problem } = job;
  const tuner = new Tuner(problem.gates, problem.space, problem.allowance);
  for (let round = tuner.search.nextRound(); round; round = tuner.search.nextRound()) {
    const seeds = tuner.unusedSeeds(round.seeds);
    const played = await playRound(stores.side, counting(job, tuner.gamesPlayed), round, seeds).catch(
      (error: unknown) => {
        // A search whose gates were refused has nothing to resume.
        if (error instanceof InputError && tuner.path.length === 0) removeSideStore(stores.side);
        throw error;
      },
    );
    if ('errors' in played) {
      const games = round.seeds * round.points.length * problem.allowance.gamesPerSeed;
      return crashed(problem, tuner, played.errors, games, seeds[1]);
    }
    tuner.record(round, played);
  }
  if (tuner.path.length === 0) {
    throw new InputError(
      `${problem.tuning.place}: ${problem.game.name} refuses every setting in these ranges. Move them.`,
    );
  }
  return confirm(job, tuner, stores.main);
}
