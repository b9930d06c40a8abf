import type { GameSource } from '../batch/games/game-source.ts';
import type { LoadedSide } from '../batch/revisions/load-sides.ts';
import { countMatches } from '../batch/run/plan.ts';
import { createJob, type JobRunner } from '../batch/runner/job.ts';
import { Pool } from '../batch/runner/pool/pool.ts';
import { parseQueueUrl } from '../batch/runner/queue/address.ts';
import { findReference } from '../batch/runner/queue/identity.ts';
import { InputError } from '../sim/core/input-error.ts';

export interface PoolOptions {
  /** How many matches are played at once. By default, one per core. It never changes a result. */
  workers?: number;
  /** The megabytes that each worker may use. By default, 2048. */
  workerMemory?: number;
}

export interface RunnerOptions extends PoolOptions {
  /** A Redis URL. The matches are then played by `autoplay worker` processes. */
  queue?: string;
  /** Seconds without Redis, or without any worker, after which the run stops. By default, 600. */
  queueTimeout?: number;
  signal?: AbortSignal;
  onWarning?(message: string): void;
  /** Told what is worth knowing while the job runs, such as that a build has begun. */
  onNotice?(message: string): void;
}

async function openRunner({ experiment, game, cwd }: LoadedSide, options: RunnerOptions): Promise<JobRunner> {
  const { workers, workerMemory, queue, queueTimeout, signal, onWarning } = options;
  if (queue === undefined) {
    if (queueTimeout !== undefined) throw new InputError('--queue-timeout: it needs --queue. Add that, or drop this.');
    const pool = new Pool(workers, workerMemory, game, cwd);
    pool.warmUp(createJob(experiment, game, []), countMatches(experiment));
    return pool;
  }
  const address = parseQueueUrl(queue);
  const { QueueRunner } = await import('../batch/runner/queue/queue-runner.ts');
  const here = new Pool(1, workerMemory);
  const runner = await QueueRunner.open(address, game, { timeout: queueTimeout, onWarning });
  try {
    // A coordinator may lack what the game needs to run, and then the first worker's build is the one.
    runner.reference = await findReference({ experiment, game, signal }, [here, runner], onWarning);
    return runner;
  } catch (error) {
    await runner.close();
    throw error;
  } finally {
    await here.close();
  }
}

/** For a game that was built in a copy. Its batch names the user's own, which outlasts the copy. */
function playingFrom(game: GameSource, runner: JobRunner): JobRunner {
  return {
    concurrency: runner.concurrency,
    usableThreads: runner.usableThreads?.bind(runner),
    play: (job, ...rest) => runner.play({ ...job, experiment: { ...job.experiment, game } }, ...rest),
    close: () => runner.close(),
  };
}

/** Runs `work` with something that plays this experiment's game: this machine's cores, or a queue. */
export async function withRunner<Result>(
  loaded: LoadedSide,
  options: RunnerOptions,
  work: (runner: JobRunner) => Promise<Result>,
): Promise<Result> {
  const runner = await openRunner(loaded, options);
  try {
    return await work(loaded.home ? playingFrom(loaded.experiment.game, runner) : runner);
  } finally {
    await runner.close();
  }
}
