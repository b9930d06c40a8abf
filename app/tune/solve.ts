import { listed } from '../../analysis/findings/phrases.ts';
import type { TuneResult } from '../../analysis/tune/results.ts';
import type { StoreFile } from '../../batch/store/store-file.ts';
import { judgeStored } from '../gate.ts';
import { playNewBatch } from '../play.ts';
import { Crash, type Stores } from '../search/search.ts';
import { type Method, methodOf } from './methods.ts';
import { type Problem, withKnobValues } from './problem.ts';
import { Rounds } from './rounds.ts';
import { batchOf, readGates, type TuneJob } from './tune-job.ts';

const MOST_NAMED = 4;

/** The result as it stands after the search, before any ruling. */
function describeSearch(
  { experiment, tuning, allowance }: Problem,
  method: Method,
  { games, nextSeed }: Rounds,
): TuneResult {
  const { set, notes, ...found } = method.describe();
  return {
    experiment: experiment.name,
    verdict: 'error',
    set,
    fixed: Object.fromEntries(Object.entries(experiment.set).filter(([name]) => !Object.hasOwn(set, name))),
    ...found,
    games: { budget: tuning.maxGames, played: games, search: games, confirmation: 0 },
    seeds: { search: [allowance.firstSeed, nextSeed - 1], confirmation: null },
    conflicts: [],
    errors: [],
    error_groups: [],
    notes: [
      ...notes,
      ...(tuning.unmoved ? [`Not tuned, having no room to move: ${listed(tuning.unmoved, MOST_NAMED)}.`] : []),
    ],
  };
}

/** Plays the values that were found on fresh seeds, as an ordinary batch in the user's store. */
async function confirm(job: TuneJob, method: Method, rounds: Rounds, main: StoreFile): Promise<TuneResult> {
  const { problem, baseline } = job;
  const result = describeSearch(problem, method, rounds);
  const seeds = rounds.unusedSeeds(method.confirmationSeeds(rounds));
  const tuned = withKnobValues(problem.experiment, result.set);
  const planned = batchOf(job, { ...tuned, name: `${tuned.name}-tuned`, seeds: [seeds] });
  const batch = await playNewBatch(main, planned, { ...rounds.controls, baseline });
  const confirmation = await judgeStored(main, batch);
  const ruling = method.rule(confirmation.verdict, await main.read((store) => readGates(store, batch, job)));
  return {
    ...result,
    ...ruling,
    notes: [...result.notes, ...ruling.notes],
    games: { ...result.games, played: result.games.search + batch.planned, confirmation: batch.planned },
    seeds: { ...result.seeds, confirmation: seeds },
    confirmation,
    errors: confirmation.errors,
    error_groups: confirmation.error_groups,
  };
}

/** Looks for a setting round by round, then confirms it. */
export async function solve(job: TuneJob, { main, side }: Stores): Promise<TuneResult> {
  const [method, rounds] = [methodOf(job.problem), new Rounds(side, job)];
  try {
    await method.run(rounds);
  } catch (error) {
    if (!(error instanceof Crash)) throw error;
    const notes = ['Fix the game, or narrow the ranges so that they leave out the values that break it.'];
    return { ...describeSearch(job.problem, method, rounds), ...error.errors, notes };
  }
  return confirm(job, method, rounds, main);
}
