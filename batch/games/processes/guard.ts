import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A process or a temporary folder that must not outlive this thread. */
export type Resource = { pid: number } | { folder: string };

const resources = new Set<Resource>();
let pipe: Socket | undefined;

/**
 * A terminated worker runs no clean-up, and nor does a killed process. Their pipes do close, though,
 * so a small process waits at the other end of one, and cleans up for them.
 */
export function startGuard(): Socket {
  if (pipe) return pipe;
  const script = fileURLToPath(new URL('./guard-main.js', import.meta.url));
  // Detached, or Ctrl-C would end it along with us.
  // It holds our stderr, so whoever reads that can tell when all is cleaned up.
  const guard = spawn(process.execPath, [script], {
    stdio: ['pipe', 'ignore', 2],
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
  startGuard().write(`${JSON.stringify([...resources])}\n`);
}

/** Has `resource` cleaned up if this thread ends before the returned function is called. */
export function guard(resource: Resource): () => void {
  resources.add(resource);
  tellGuard();
  return () => {
    if (resources.delete(resource)) tellGuard();
  };
}

/** A process that has only just been ended may still write a file or two. */
export const removeFolder = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 5 });

/**
 * A private folder that is removed even if this process is killed.
 * @param ending What its name ends in, unless that is taken.
 */
export function temporaryFolder(purpose: string, ending?: string): { path: string; remove(): void } {
  const stem = join(tmpdir(), `autoplay-${purpose}-`);
  startGuard();
  let path = stem + ending;
  try {
    if (ending === undefined) path = mkdtempSync(stem);
    else mkdirSync(path, { mode: 0o700 });
  } catch {
    path = mkdtempSync(stem);
  }
  const release = guard({ folder: path });
  return {
    path,
    remove() {
      removeFolder(path);
      release();
    },
  };
}
