import { setMaxListeners } from 'node:events';
import type { Results } from '../match/results.ts';
import type { Job, JobRunner, Timing } from '../runner/job.ts';
import { Backlog } from './backlog.ts';
import type { PlannedMatch } from './plan.ts';

/** Jobs begin short, so that progress shows, and grow until the cost of sending one is hidden. */
const FIRST_JOB_MILLISECONDS = 50;
const LAST_JOB_MILLISECONDS = 200;
const ELAPSED_PER_JOB = 20;
/** Jobs of very quick matches end sooner, since a worker holds all their results until then. */
const MOST_MATCHES_PER_MILLISECOND = 5;
/** When interrupted, jobs of several matches get this long to end, because some of those matches are finished. */
const GRACE_MS = 1000;
/** Jobs in flight for each one that can play, so that no worker waits for the main thread. */
const JOBS_PER_WORKER = 2;
const POLL_WORKERS_MS = 500;

export interface Schedule {
  matches: Iterator<PlannedMatch>;
  count: number;
  jobOf(matches: PlannedMatch[]): Job;
  /** No more matches are sent in its place until it resolves. */
  onResults(results: Results): Promise<void> | void;
  onTimings?(timings: readonly Timing[]): void;
  signal?: AbortSignal;
}

/** With fewer matches than workers, each match gets its share of the spare ones, if its game can use them. */
function withSpareThreads(job: Job, runner: JobRunner, count: number): Job {
  const share = Math.floor(runner.concurrency / count);
  const usable = share > 1 ? Math.floor(runner.usableThreads?.(job) ?? 1) : 1;
  return usable > 1 ? { ...job, threads: Math.min(share, usable) } : job;
}

function jobMilliseconds(runner: JobRunner, elapsed: number): number {
  const fitting = Math.max(FIRST_JOB_MILLISECONDS, Math.min(elapsed / ELAPSED_PER_JOB, LAST_JOB_MILLISECONDS));
  return runner.jobMilliseconds ?? fitting;
}

/** Plays matches in jobs sized by how fast they turn out to be. The first failure stops them all. */
export async function playSchedule(runner: JobRunner, schedule: Schedule): Promise<void> {
  const { signal } = schedule;
  signal?.throwIfAborted();
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const inFlight = new Map<Job, Promise<void>>();
  let graceTimer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    const end = (): void => stop.abort(signal?.reason);
    if ([...inFlight.keys()].some(({ matches }) => matches.length > 1)) graceTimer = setTimeout(end, GRACE_MS);
    else end();
  };
  signal?.addEventListener('abort', interrupt);

  const start = performance.now();
  const backlog = new Backlog(schedule.matches, schedule.count);
  const mostMatches = MOST_MATCHES_PER_MILLISECOND * jobMilliseconds(runner, 0);
  const lanes: Promise<void>[] = [];
  let openLanes = 0;
  const wantedLanes = (): number => Math.max(1, runner.concurrency) * JOBS_PER_WORKER;
  const hasWork = (): boolean => backlog.remaining > 0 && !stop.signal.aborted && !signal?.aborted;

  let storing: Promise<void> | void;
  const playJob = async (job: Job, onHeld: () => void): Promise<void> => {
    const { results, timings } = await runner.play(
      withSpareThreads(job, runner, schedule.count),
      stop.signal,
      (held) => {
        backlog.learn(held);
        onHeld();
      },
    );
    backlog.learn(timings);
    schedule.onTimings?.(timings);
    for (const some of results) {
      // A Ctrl-C also strikes a game's own processes, which is no fault of their matches.
      if (!signal?.aborted || some.errors.rows === 0) storing = schedule.onResults(some);
      await storing;
    }
    inFlight.delete(job);
  };

  const playLane = async (): Promise<void> => {
    while (hasWork() && openLanes <= wantedLanes()) {
      // Jobs shrink toward the end, so that the workers finish together.
      const most = Math.min(Math.ceil(backlog.remaining / wantedLanes()), mostMatches);
      const job = schedule.jobOf(backlog.take(jobMilliseconds(runner, performance.now() - start), most));
      await new Promise<void>((goOn) => {
        const playing = playJob(job, goOn).catch((error: unknown) => stop.abort(error));
        inFlight.set(job, playing);
        playing.then(goOn);
      });
      await storing;
    }
    openLanes--;
  };

  const addLanes = (): void => {
    while (openLanes < wantedLanes() && hasWork()) {
      openLanes++;
      lanes.push(playLane().catch((error: unknown) => stop.abort(error)));
    }
  };

  addLanes();
  const polling = setInterval(addLanes, POLL_WORKERS_MS);
  // This also sees the lanes that are added meanwhile.
  for (const lane of lanes) await lane;
  await Promise.all(inFlight.values());
  clearInterval(polling);
  clearTimeout(graceTimer);
  signal?.removeEventListener('abort', interrupt);
  stop.signal.throwIfAborted();
  signal?.throwIfAborted();
}
