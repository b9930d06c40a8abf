import { Piscina } from 'piscina';
import type { Job } from '../job.ts';
import { packResults } from '../match/packing.ts';
import { errorResults, type MatchFault } from '../match/results.ts';
import { messageOf, RunError } from '../run-error.ts';
import { createBoard, leaveBoard } from './lockstep.ts';
import {
  type Death,
  type HostSettings,
  LEAST_LOADING_SECONDS,
  LOADING_GAME,
  MEMORY_MESSAGE,
  type PackedJobResult,
  QUEUED,
  type Task,
  timeoutFault,
  workerFault,
} from './task.ts';

const WATCH_EVERY_MS = 100;
/** Lets a game that keeps the timeout itself, as a process does, report first. */
const GRACE_MS = 500;

/** A worker was lost at this position of its job. */
interface Loss {
  position: number;
  fault: MatchFault;
}

/** Aborts when one match outlasts the timeout. Time in the queue does not count. */
function watch({ job, playing }: Task, hung: AbortController): NodeJS.Timeout {
  const { matchTimeout } = job.experiment;
  let position = QUEUED;
  let since = 0;
  return setInterval(() => {
    const now = Atomics.load(playing, 0);
    if (now !== position) [position, since] = [now, performance.now()];
    const seconds = position === LOADING_GAME ? Math.max(matchTimeout, LEAST_LOADING_SECONDS) : matchTimeout;
    if (position < LOADING_GAME || performance.now() - since <= seconds * 1000 + GRACE_MS) return;
    hung.abort({ position, fault: timeoutFault(seconds) } satisfies Loss);
  }, WATCH_EVERY_MS);
}

/** Plays jobs on worker threads, and survives the loss of one. */
export class Threads {
  private readonly piscina: Piscina<Task, PackedJobResult>;

  constructor({ threads, megabytes }: HostSettings) {
    this.piscina = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: Infinity,
      resourceLimits: { maxOldGenerationSizeMb: megabytes },
      // A worker must keep its event loop turning between jobs, for games that are processes.
      atomics: 'disabled',
      recordTiming: false,
    });
    // A worker that dies between jobs has lost nothing, and is replaced.
    this.piscina.on('error', () => {});
  }

  async play(job: Job, signal: AbortSignal): Promise<PackedJobResult | Death> {
    const total: PackedJobResult = { packed: [], timings: [] };
    const stretches = [job.matches];
    for (const matches of stretches) {
      const start = performance.now();
      const played = await this.attemptWithCrew({ ...job, matches }, signal);
      if ('packed' in played) {
        total.packed.push(...played.packed);
        total.timings.push(...played.timings);
        continue;
      }
      if (played.fault.message === MEMORY_MESSAGE) return { fault: played.fault };
      // The culprit is never played again. The matches before it were sound, but their results went with the worker.
      const culprit = matches[played.position];
      total.packed.push(packResults(errorResults(culprit, played.fault)));
      total.timings.push({ variant: culprit.variant, matches: 1, milliseconds: performance.now() - start });
      const others = [matches.slice(0, played.position), matches.slice(played.position + 1)];
      stretches.push(...others.filter(({ length }) => length > 0));
    }
    return total;
  }

  private async attemptWithCrew(job: Job, signal: AbortSignal): Promise<PackedJobResult | Loss> {
    const { threads: size = 1 } = job;
    if (size === 1) return this.attempt(job, signal);
    const board = createBoard(size);
    const [leader] = await Promise.allSettled(
      Array.from({ length: size }, (_, rank) =>
        this.attempt(job, signal, { board, size, rank }).finally(() => leaveBoard(board, rank)),
      ),
    );
    if (leader.status === 'rejected') throw leader.reason;
    return leader.value;
  }

  private async attempt(job: Job, signal: AbortSignal, crew?: Task['crew']): Promise<PackedJobResult | Loss> {
    signal.throwIfAborted();
    const task: Task = { job, crew, playing: new Int32Array(new SharedArrayBuffer(4)).fill(QUEUED) };
    const stop = new AbortController();
    const interrupt = (): void => stop.abort();
    signal.addEventListener('abort', interrupt);
    const watchdog = watch(task, stop);
    try {
      return await this.piscina.run(task, { signal: stop.signal });
    } catch (error) {
      signal.throwIfAborted();
      const loss: Loss = stop.signal.aborted
        ? stop.signal.reason
        : { position: Atomics.load(task.playing, 0), fault: workerFault(error) };
      // What earlier matches leaked can exhaust a heap between two others.
      const isLeak = loss.fault.message === MEMORY_MESSAGE && loss.position !== LOADING_GAME;
      if (loss.position >= 0 || isLeak) return loss;
      const cause = stop.signal.aborted ? 'it never finished loading' : messageOf(error).replace(/\.$/, '');
      throw new RunError(`a worker could not play the game: ${cause}.`);
    } finally {
      clearInterval(watchdog);
      signal.removeEventListener('abort', interrupt);
    }
  }
}
