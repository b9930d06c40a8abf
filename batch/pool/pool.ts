import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { InputError } from '../../sim/core/input-error.ts';
import type { Job, JobResult, JobRunner } from '../job.ts';
import { LIMITS } from '../limits.ts';
import { faultOf } from '../match/fault.ts';
import { type MatchFault, ResultsBuilder } from '../match/results.ts';
import { messageOf, RunError } from '../run-error.ts';
import { LOADING_GAME, QUEUED, type Task, timeoutFault } from './task.ts';

const WATCH_EVERY_MS = 100;
/** Lets a game that keeps the timeout itself, as a process does, report first. */
const GRACE_MS = 500;
const LEAST_LOADING_SECONDS = 60;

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

/** Plays jobs on worker threads. */
export class Pool implements JobRunner {
  private readonly threads: Piscina<Task, JobResult>;

  constructor(readonly concurrency: number = availableParallelism()) {
    if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > LIMITS.workers) {
      throw new InputError(`--workers: it must be a whole number from 1 to ${LIMITS.workers}, but is ${concurrency}.`);
    }
    this.threads = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: concurrency,
      idleTimeout: Infinity,
      // A worker must keep its event loop turning between jobs, for games that are processes.
      atomics: 'disabled',
      recordTiming: false,
    });
    // A worker that dies between jobs has lost nothing, and is replaced.
    this.threads.on('error', () => {});
  }

  async play(job: Job, signal: AbortSignal): Promise<JobResult> {
    const total: JobResult = { results: [], milliseconds: 0 };
    const stretches = [job.matches];
    for (const matches of stretches) {
      if (matches.length === 0) continue;
      const start = performance.now();
      const played = await this.attempt({ ...job, matches }, signal);
      if ('results' in played) {
        total.results.push(...played.results);
        total.milliseconds += played.milliseconds;
        continue;
      }
      // The culprit is never played again. The matches before it were sound, but their results went with the worker.
      const error = new ResultsBuilder();
      error.addError(matches[played.position], played.fault);
      total.results.push(error.build());
      total.milliseconds += performance.now() - start;
      stretches.push(matches.slice(0, played.position), matches.slice(played.position + 1));
    }
    return total;
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }

  private async attempt(job: Job, signal: AbortSignal): Promise<JobResult | Loss> {
    signal.throwIfAborted();
    const task: Task = { job, playing: new Int32Array(new SharedArrayBuffer(4)).fill(QUEUED) };
    const stop = new AbortController();
    const interrupt = (): void => stop.abort();
    signal.addEventListener('abort', interrupt);
    const watchdog = watch(task, stop);
    try {
      return await this.threads.run(task, { signal: stop.signal });
    } catch (error) {
      signal.throwIfAborted();
      const loss: Loss = stop.signal.aborted
        ? stop.signal.reason
        : { position: Atomics.load(task.playing, 0), fault: workerFault(error) };
      if (loss.position >= 0) return loss;
      throw new RunError(
        `a worker could not play the game: ${stop.signal.aborted ? 'it never finished loading' : messageOf(error)}.`,
      );
    } finally {
      clearInterval(watchdog);
      signal.removeEventListener('abort', interrupt);
    }
  }
}

function workerFault(error: unknown): MatchFault {
  const code = /^worker exited with code: (\d+)/.exec(messageOf(error))?.[1];
  return code ? { message: `The game called process.exit(${code}). Return an outcome instead.` } : faultOf(error);
}
