import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { createJob, type JobRunner } from '../batch/job.ts';
import { countMatches } from '../batch/plan.ts';
import { Pool } from '../batch/pool/pool.ts';
import { parseQueueUrl } from '../batch/queue/address.ts';
import { InputError } from '../sim/core/input-error.ts';

export interface PoolOptions {
  /** How many matches are played at once. By default, one per core. It never changes a result. */
  workers?: number;
  /** The megabytes that each worker may use. By default, 2048. */
  workerMemory?: number;
}

export interface RunnerOptions extends PoolOptions {
  /** A Redis URL. The matches are then played by `autoplay worker` processes, and none here. */
  queue?: string;
  /** Seconds without Redis, or without any worker, after which the run stops. By default, 600. */
  queueTimeout?: number;
  onWarning?(message: string): void;
}

async function openRunner({ experiment, game }: LoadedExperiment, options: RunnerOptions): Promise<JobRunner> {
  const { workers, workerMemory, queue, queueTimeout, onWarning } = options;
  if (queue === undefined) {
    if (queueTimeout !== undefined) throw new InputError('--queue-timeout: it needs --queue. Add that, or drop this.');
    const pool = new Pool(workers, workerMemory, game);
    pool.warmUp(createJob(experiment, game, []), countMatches(experiment));
    return pool;
  }
  const address = parseQueueUrl(queue);
  const { QueueRunner } = await import('../batch/queue/queue-runner.ts');
  return QueueRunner.open(address, game, { timeout: queueTimeout, onWarning });
}

/** Runs `work` with something that plays this experiment's game: this machine's cores, or a queue. */
export async function withRunner<Result>(
  loaded: LoadedExperiment,
  options: RunnerOptions,
  work: (runner: JobRunner) => Promise<Result>,
): Promise<Result> {
  const runner = await openRunner(loaded, options);
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}
