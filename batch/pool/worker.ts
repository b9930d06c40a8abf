import type { Game } from '../../sim/core/game.ts';
import { loadGame } from '../games/load-game.ts';
import { setupOf, type Timing } from '../job.ts';
import { faultOf } from '../match/fault.ts';
import { packResults } from '../match/packing.ts';
import { playMatch } from '../match/play-match.ts';
import { ResultsBuilder } from '../match/results.ts';
import { Lockstep } from './lockstep.ts';
import { OutputTail } from './output-tail.ts';
import { FINISHED, LOADING_GAME, type PackedJobResult, type Task, timeoutFault } from './task.ts';

const output = new OutputTail();
const games = new Map<string, Game>();

async function gameOf({ job: { experiment, identity }, playing }: Task): Promise<Game> {
  const key = JSON.stringify([experiment.game, identity]);
  if (!games.has(key)) Atomics.store(playing, 0, LOADING_GAME);
  const game = games.get(key) ?? (await loadGame(experiment.game));
  if (game.version !== identity.version || game.dataDigest !== identity.dataDigest) {
    throw new Error(`its files changed after the batch began. Run the batch again`);
  }
  games.set(key, game);
  return game;
}

export default async function playTask(task: Task): Promise<PackedJobResult> {
  const { job, playing, crew } = task;
  const game = await gameOf(task);
  const { matchTimeout, recordEvery } = job.experiment;
  const builder = new ResultsBuilder(recordEvery);
  const timings = new Map<string, Timing>();

  for (const [position, match] of job.matches.entries()) {
    Atomics.store(playing, 0, position);
    output.take();
    const start = performance.now();
    const setup = setupOf(job.experiment, game, match);
    if (crew) setup.crew = new Lockstep(crew);
    try {
      const record = await playMatch(game, setup);
      if (performance.now() - start > matchTimeout * 1000) builder.addError(match, timeoutFault(matchTimeout));
      else builder.addMatch(match, setup.players, record);
    } catch (error) {
      builder.addError(match, faultOf(error, output.take()));
    }
    const timing = timings.get(match.variant) ?? { variant: match.variant, matches: 0, milliseconds: 0 };
    timing.matches++;
    timing.milliseconds += performance.now() - start;
    timings.set(match.variant, timing);
  }
  // Packing can run out of memory too, so the last match stays answerable until it is done.
  const bytes = packResults(builder.build());
  Atomics.store(playing, 0, FINISHED);
  // Copied, never moved: once a thread has given one buffer away, V8 checks every typed array there at every access.
  return { packed: [bytes], timings: [...timings.values()] };
}
