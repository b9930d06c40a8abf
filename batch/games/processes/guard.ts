import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';

/** A process or a temporary folder that must not outlive this thread. */
export type Ward = { pid: number } | { folder: string };

const wards = new Set<Ward>();
let pipe: Socket | undefined;

/**
 * A terminated worker runs no clean-up, and nor does a killed process. Their pipes do close, though,
 * so a small process waits at the other end of one, and cleans up for them.
 */
export function startGuard(): Socket {
  if (pipe) return pipe;
  const script = fileURLToPath(new URL('./guard-main.js', import.meta.url));
  // Detached, or Ctrl-C would end it along with us.
  const guard = spawn(process.execPath, [script], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  const forget = (): void => {
    pipe = undefined;
  };
  guard.on('error', forget).on('exit', forget).unref();
  pipe = (guard.stdin as Socket).on('error', forget).unref();
  return pipe;
}

function tellGuard(): void {
  startGuard().write(`${JSON.stringify([...wards])}\n`);
}

/** Has `ward` cleaned up if this thread ends before the returned function is called. */
export function guard(ward: Ward): () => void {
  wards.add(ward);
  tellGuard();
  return () => {
    if (wards.delete(ward)) tellGuard();
  };
}
