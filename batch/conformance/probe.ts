import { Worker } from 'node:worker_threads';
import type { GameSource } from '../games/game-source.ts';
import type { Fault } from './results.ts';
import { crashFault, type Trace } from './trace.ts';
import type { Trial } from './trials.ts';

const LOADING_SECONDS = 60;
/** Lets a process game, which keeps the timeout itself, report first. */
const GRACE_SECONDS = 0.5;
const LONGEST_WAIT_SECONDS = 1_000_000;

function hangFault(seconds: number): Fault {
  return {
    kind: 'never-ends',
    message: `the match was still running after ${seconds} s.`,
    mend: 'Look for an endless loop or a promise that never settles. If the game is only slow, raise --timeout.',
  };
}

function exitFault(code: number): Fault {
  return { kind: 'crash', message: `the game called process.exit(${code}).`, mend: 'Return an outcome instead.' };
}

/**
 * Plays trials one after another in a new worker, where the game is loaded afresh.
 * It stops early at a match that never ends or that takes the worker down, whose trace is then the last.
 */
export async function probe(source: GameSource, trials: readonly Trial[], signal?: AbortSignal): Promise<Trace[]> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./probe-worker.js', import.meta.url), { workerData: { source, trials } });
  const traces: Trace[] = [];
  let end: (result: Trace[]) => void;
  const over = new Promise<Trace[]>((resolve) => {
    end = resolve;
  });
  let watchdog: NodeJS.Timeout | undefined;
  const endWith = (fault: Fault): void => end([...traces, { faults: [fault] }]);
  const allow = (seconds: number): void => {
    clearTimeout(watchdog);
    const wait = Math.min(seconds + GRACE_SECONDS, LONGEST_WAIT_SECONDS);
    watchdog = setTimeout(() => endWith(hangFault(seconds)), wait * 1000);
  };
  const interrupt = (): void => end([]);

  allow(LOADING_SECONDS);
  signal?.addEventListener('abort', interrupt);
  worker.on('error', (error) => endWith(crashFault(error)));
  worker.on('exit', (code) => endWith(exitFault(code)));
  worker.on('message', (trace: Trace | 'loaded') => {
    if (trace !== 'loaded') traces.push(trace);
    const isStuck = traces.at(-1)?.faults.some(({ kind }) => kind === 'never-ends');
    if (isStuck || traces.length === trials.length) end([...traces]);
    else allow(trials[traces.length].timeout ?? Infinity);
  });

  const result = await over;
  await worker.terminate();
  clearTimeout(watchdog);
  signal?.removeEventListener('abort', interrupt);
  signal?.throwIfAborted();
  return result;
}
