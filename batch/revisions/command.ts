import { InputError } from '../../sim/core/input-error.ts';
import { Engine, type Launch } from '../games/processes/engine.ts';
import { redact } from '../secrets/redact.ts';
import { WITHOUT_REPOSITORY } from './repository.ts';

const LINES_KEPT = 30;
const LONGEST_LINE = 500;

/**
 * Runs a program to its end, as a game's process is run, so that neither it nor its children outlive this one.
 * @param what Begins the message if it fails, which ends with the last of its output.
 */
export function runToEnd(what: string, launch: Launch, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const engine = new Engine({ ...launch, env: { ...WITHOUT_REPOSITORY, ...launch.env } as Launch['env'] });
  const stop = (): void => engine.kill();
  signal?.addEventListener('abort', stop);
  return new Promise<void>((resolve, reject) => {
    let output: string[] = [];
    const fail = (cause: string): void => {
      const lines = [...output, ...Object.values(engine.readers).map((reader) => reader.flush())].filter(Boolean);
      const shown = lines.map((line) => `\n  ${redact(line).slice(0, LONGEST_LINE)}`).join('');
      reject(signal?.aborted ? signal.reason : new InputError(`${what}: ${cause}${shown}`));
    };
    engine.listen({
      onOutput(lines) {
        output = [...output, ...lines].slice(-LINES_KEPT);
      },
      onExit: ({ code, signal: ending }) =>
        code === 0 ? resolve() : fail(ending ? `it was ended by ${ending}.` : `it exited with code ${code}.`),
      onFault: ({ message }) => fail(message),
    });
    engine.send('', true);
  }).finally(() => signal?.removeEventListener('abort', stop));
}
