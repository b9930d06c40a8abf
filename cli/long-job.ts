import type { Progress } from '../batch/run/play-batch.ts';
import { EXIT } from './exit-codes.ts';
import { notify } from './output.ts';

export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm passes on a Ctrl-C that the terminal has also sent, so one press can arrive twice. */
const SECOND_PRESS_AFTER_MS = 1000;

/** Runs a job that plays matches, and shows its progress. Ctrl-C stops it cleanly, and a second one at once. */
export async function longJob<Result>(
  work: (controls: {
    signal: AbortSignal;
    onProgress(progress: Progress): void;
    onNotice(message: string): void;
  }) => Promise<Result>,
  interruption = 'Interrupted. The finished matches are stored.',
): Promise<Result> {
  const { showProgress } = await import('./progress.ts');
  const progress = showProgress();
  const stop = new AbortController();
  let firstPress = Infinity;
  const interrupt = (): void => {
    if (performance.now() - firstPress > SECOND_PRESS_AFTER_MS) process.exit(EXIT.interrupted);
    firstPress = Math.min(firstPress, performance.now());
    stop.abort(new Interrupted(interruption));
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work({ signal: stop.signal, onProgress: progress.update, onNotice: notify });
  } finally {
    progress.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
