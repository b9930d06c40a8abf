import { loadExperiment, type Overrides } from '../batch/experiment/load.ts';
import { parseQueueUrl } from '../batch/runner/queue/address.ts';
import { serveQueue, type WorkerSettings } from '../batch/runner/queue/queue-worker.ts';
import { type PoolOptions, withRunner } from './runner.ts';

export interface WorkerOptions
  extends PoolOptions,
    Pick<Overrides, 'game' | 'data'>,
    Pick<WorkerSettings, 'signal' | 'onWarning'> {
  queue: string;
  onReady?(message: string): void;
}

/** Plays matches of an experiment's game from a queue, until `signal` stops it. */
export async function runWorker(file: string | undefined, options: WorkerOptions): Promise<never> {
  const { queue, workers, workerMemory, signal, onWarning, onReady } = options;
  const address = parseQueueUrl(queue);
  const loaded = await loadExperiment(file, { game: options.game, data: options.data });
  const { game, experiment } = loaded;
  return withRunner(loaded, { workers, workerMemory }, (runner) =>
    serveQueue(address, {
      game,
      source: experiment.game,
      runner,
      signal,
      onWarning,
      onReady: (name) =>
        onReady?.(
          `Worker ${name} plays ${game.name} v${game.version} from ${address.shown}, ${runner.concurrency} at a time.`,
        ),
    }),
  );
}
