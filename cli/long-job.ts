import type { Progress } from '../batch/play-batch.ts';
import { EXIT } from './exit-codes.ts';

export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm passes on a Ctrl-C that the terminal has also sent, so one press can arrive twice. */
const SECOND_PRESS_AFTER_MS = 1000;

/** Runs a job that plays matches, with a progress bar. Ctrl-C stops it cleanly, and a second one at once. */
export async function longJob<Result>(
  work: (controls: { signal: AbortSignal; onProgress(progress: Progress): void }) => Promise<Result>,
  interruption = 'Interrupted. The finished matches are stored.',
): Promise<Result> {
  const { ProgressBar } = await import('./progress.ts');
  const bar = new ProgressBar();
  const stop = new AbortController();
  let firstPress = Infinity;
  const interrupt = (): void => {
    if (performance.now() - firstPress > SECOND_PRESS_AFTER_MS) process.exit(EXIT.interrupted);
    firstPress = Math.min(firstPress, performance.now());
    stop.abort(new Interrupted(interruption));
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work({ signal: stop.signal, onProgress: bar.update });
  } finally {
    bar.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
