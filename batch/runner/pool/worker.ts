import { threadId } from 'node:worker_threads';
import type { Game } from '../../../sim/core/game.ts';
import { loadGame } from '../../games/load-game.ts';
import { faultOf, type MatchFault, timeoutFault } from '../../match/fault.ts';
import { packResults } from '../../match/packing.ts';
import { playMatch } from '../../match/play-match.ts';
import { ResultsBuilder } from '../../match/results.ts';
import type { TraceMessage } from '../../match/trace.ts';
import { setupOf, type Timing } from '../job.ts';
import { Callbacks } from './callbacks.ts';
import { Lockstep } from './lockstep.ts';
import { LOADING_GAME, type Task, type TaskResult } from './task.ts';
import { traceMatch } from './tracing.ts';

const TAIL_LENGTH = 4000;
/** A loop that prints for ever must not fill a listener's memory before it is stopped. */
const MOST_FORWARDED = 4_000_000;

/** Keeps the end of what this worker's game prints, which must not reach stdout, where results go. */
class OutputTail {
  private text = '';
  private length = 0;
  private onOutput?: (text: string) => void;

  constructor() {
    const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const text = typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString();
      if (this.length < MOST_FORWARDED) this.onOutput?.(text);
      this.length += text.length;
      this.text += text;
      if (this.text.length > 2 * TAIL_LENGTH) this.text = this.text.slice(-TAIL_LENGTH);
      const whenWritten = rest.at(-1);
      if (typeof whenWritten === 'function') whenWritten();
      return true;
    };
    process.stdout.write = write;
    process.stderr.write = write;
  }

  get tail(): string {
    return this.text.slice(-TAIL_LENGTH);
  }

  /** Forgets what was printed, as a match begins. */
  restart(onOutput?: (text: string) => void): void {
    [this.text, this.length, this.onOutput] = ['', 0, onOutput];
  }
}

const output = new OutputTail();
const games = new Map<string, Game>();

async function gameOf({ job: { experiment, identity }, playing }: Task): Promise<Game> {
  const key = JSON.stringify([experiment.game, identity]);
  Atomics.store(playing, 0, LOADING_GAME);
  const game = games.get(key) ?? (await loadGame(experiment.game));
  if (game.version !== identity.version || game.dataDigest !== identity.dataDigest) {
    throw new Error(`its files changed after the batch began. Run the batch again`);
  }
  games.set(key, game);
  return game;
}

export default async function playTask(task: Task): Promise<TaskResult> {
  const { job, crew, port } = task;
  const callbacks = new Callbacks(task, () => output.tail);
  const game = await gameOf(task);
  const { matchTimeout, recordEvery } = job.experiment;
  const builder = new ResultsBuilder(recordEvery);
  const timings = new Map<string, Timing>();

  for (const [position, match] of job.matches.entries()) {
    const tell = (note: TraceMessage): void => port.postMessage({ ...note, id: match.id });
    const fail = (fault: MatchFault): void => {
      builder.addError(match, fault);
      if (job.mode !== 'record') tell({ type: 'failed', fault });
    };
    output.restart(job.mode === 'frames' ? (text) => tell({ type: 'output', text }) : undefined);
    const start = performance.now();
    const setup = setupOf(job.experiment, game, match);
    if (crew) setup.crew = new Lockstep(crew);
    try {
      const record = await callbacks.own(position, () =>
        job.mode === 'record' ? playMatch(game, setup) : traceMatch(game, setup, job, tell),
      );
      if (performance.now() - start > matchTimeout * 1000) fail(timeoutFault(matchTimeout));
      else builder.addMatch(match, setup.players, record);
    } catch (error) {
      fail(faultOf(error, output.tail));
    }
    const timing = timings.get(match.variant) ?? { variant: match.variant, matches: 0, milliseconds: 0 };
    timing.matches++;
    timing.milliseconds += performance.now() - start;
    timings.set(match.variant, timing);
  }
  // Packing can run out of memory too, so the last match stays answerable until it is done.
  const bytes = packResults(builder.build());
  const heldBy = (await callbacks.finish()) ? threadId : undefined;
  // Copied, never moved: once a thread has given one buffer away, V8 checks every typed array there at every access.
  return { packed: [bytes], timings: [...timings.values()], heldBy };
}
