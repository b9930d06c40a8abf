import { setMaxListeners } from 'node:events';
import { Backlog } from './backlog.ts';
import type { Job, JobRunner } from './job.ts';
import type { Results } from './match/results.ts';
import type { PlannedMatch } from './plan.ts';

/** A job this long hides the cost of sending it, and still loses little when interrupted. */
const JOB_MILLISECONDS = 50;
/** Jobs of very quick matches end sooner, since a worker holds all their results until then. */
const MOST_MATCHES_PER_MILLISECOND = 5;
/** Jobs in flight for each one that can play, so that no worker waits for the main thread. */
const JOBS_PER_WORKER = 2;
const LOOK_FOR_WORKERS_EVERY_MS = 500;

export interface Schedule {
  matches: Iterator<PlannedMatch>;
  count: number;
  jobOf(matches: PlannedMatch[]): Job;
  /** No more matches are sent in its place until it resolves. */
  onResults(results: Results): Promise<void> | void;
  signal?: AbortSignal;
}

/** With fewer matches than workers, each match gets its share of the spare ones, if its game can use them. */
function withSpareThreads(job: Job, runner: JobRunner, count: number): Job {
  const share = Math.floor(runner.concurrency / count);
  const usable = share > 1 ? Math.floor(runner.usableThreads?.(job) ?? 1) : 1;
  return usable > 1 ? { ...job, threads: Math.min(share, usable) } : job;
}

/** Plays matches in jobs sized by how fast they turn out to be. The first failure stops them all. */
export async function playSchedule(runner: JobRunner, schedule: Schedule): Promise<void> {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const interrupt = (): void => stop.abort(schedule.signal?.reason);
  schedule.signal?.throwIfAborted();
  schedule.signal?.addEventListener('abort', interrupt);

  const backlog = new Backlog(schedule.matches, schedule.count);
  const milliseconds = runner.jobMilliseconds ?? JOB_MILLISECONDS;
  const lanes: Promise<void>[] = [];
  let openLanes = 0;
  const wantedLanes = (): number => Math.max(1, runner.concurrency) * JOBS_PER_WORKER;

  const playLane = async (): Promise<void> => {
    while (backlog.remaining > 0 && openLanes <= wantedLanes()) {
      // Jobs shrink toward the end, so that the workers finish together.
      const most = Math.min(Math.ceil(backlog.remaining / wantedLanes()), MOST_MATCHES_PER_MILLISECOND * milliseconds);
      const job = schedule.jobOf(backlog.take(milliseconds, most));
      const { results, timings } = await runner.play(withSpareThreads(job, runner, schedule.count), stop.signal);
      backlog.learn(timings);
      for (const some of results) await schedule.onResults(some);
    }
    openLanes--;
  };

  const addLanes = (): void => {
    while (openLanes < wantedLanes() && backlog.remaining > 0 && !stop.signal.aborted) {
      openLanes++;
      lanes.push(playLane().catch((error: unknown) => stop.abort(error)));
    }
  };

  addLanes();
  const looking = setInterval(addLanes, LOOK_FOR_WORKERS_EVERY_MS);
  // This also sees the lanes that are added meanwhile.
  for (const lane of lanes) await lane;
  clearInterval(looking);
  schedule.signal?.removeEventListener('abort', interrupt);
  stop.signal.throwIfAborted();
}
