import type { Game } from '../../sim/core/game.ts';
import { loadGame } from '../games/load-game.ts';
import { type Job, type JobResult, setupOf } from '../job.ts';
import { faultOf } from '../match/fault.ts';
import { playMatch } from '../match/play-match.ts';
import { ResultsBuilder } from '../match/results.ts';
import { OutputTail } from './output-tail.ts';
import { FINISHED, LOADING_GAME, type Task, timeoutFault } from './task.ts';

const output = new OutputTail();
const games = new Map<string, Game>();

async function gameOf({ experiment, identity }: Job): Promise<Game> {
  const key = JSON.stringify([experiment.game, identity]);
  const game = games.get(key) ?? (await loadGame(experiment.game));
  if (game.version !== identity.version || game.dataDigest !== identity.dataDigest) {
    throw new Error(`its files changed after the batch began. Run the batch again`);
  }
  games.set(key, game);
  return game;
}

export default async function playTask({ job, playing }: Task): Promise<JobResult> {
  Atomics.store(playing, 0, LOADING_GAME);
  const game = await gameOf(job);
  const { matchTimeout } = job.experiment;
  const builder = new ResultsBuilder();
  const jobStart = performance.now();

  for (const [position, match] of job.matches.entries()) {
    Atomics.store(playing, 0, position);
    output.take();
    const start = performance.now();
    const setup = setupOf(job.experiment, game, match);
    try {
      const record = await playMatch(game, setup);
      if (performance.now() - start > matchTimeout * 1000) builder.addError(match, timeoutFault(matchTimeout));
      else builder.addMatch(match, setup.players, record);
    } catch (error) {
      builder.addError(match, faultOf(error, output.take()));
    }
  }
  Atomics.store(playing, 0, FINISHED);
  return { results: [builder.build()], milliseconds: performance.now() - jobStart };
}
