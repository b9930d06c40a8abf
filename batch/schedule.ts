import { setMaxListeners } from 'node:events';
import type { Job, JobRunner } from './job.ts';
import type { Results } from './match/results.ts';
import type { PlannedMatch } from './plan.ts';

/** A job this long hides the cost of sending it, and still loses little when interrupted. */
const JOB_MILLISECONDS = 50;
const MOST_MATCHES_PER_JOB = 2048;
/** Jobs in flight for each one that can play, so that no worker waits for the main thread. */
const JOBS_PER_WORKER = 2;

export interface Schedule {
  matches: Iterator<PlannedMatch>;
  count: number;
  jobOf(matches: PlannedMatch[]): Job;
  /** No more matches are sent in its place until it resolves. */
  onResults(results: Results): Promise<void> | void;
  signal?: AbortSignal;
}

/** Plays matches in jobs sized by how fast they turn out to be. The first failure stops them all. */
export async function playSchedule(runner: JobRunner, schedule: Schedule): Promise<void> {
  const lanes = runner.concurrency * JOBS_PER_WORKER;
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const interrupt = (): void => stop.abort(schedule.signal?.reason);
  schedule.signal?.throwIfAborted();
  schedule.signal?.addEventListener('abort', interrupt);

  let remaining = schedule.count;
  let jobSize = 1;

  const take = (): PlannedMatch[] => {
    // Jobs shrink toward the end, so that the workers finish together.
    const size = Math.min(jobSize, Math.ceil(remaining / lanes));
    remaining -= size;
    return Array.from({ length: size }, () => schedule.matches.next().value);
  };

  const playLane = async (): Promise<void> => {
    while (remaining > 0) {
      const matches = take();
      const { results, milliseconds } = await runner.play(schedule.jobOf(matches), stop.signal);
      const fitting = Math.floor((JOB_MILLISECONDS * matches.length) / Math.max(milliseconds, 0.01));
      jobSize = Math.max(1, Math.min(fitting, 4 * matches.length, MOST_MATCHES_PER_JOB));
      for (const some of results) await schedule.onResults(some);
    }
  };

  await Promise.all(Array.from({ length: lanes }, () => playLane().catch((error: unknown) => stop.abort(error))));
  schedule.signal?.removeEventListener('abort', interrupt);
  stop.signal.throwIfAborted();
}
