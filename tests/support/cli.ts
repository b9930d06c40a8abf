import { spawn } from 'node:child_process';
import { join } from 'node:path';

export const projectRoot = join(import.meta.dirname, '..', '..');
export const diceGame = join(projectRoot, 'tests', 'fixtures', 'dice.mjs');

/** Starts a program. `done` gives its exit code and output, and `json` reads its stdout. */
export function start(program, args, { cwd, env = {} }) {
  const child = spawn(program, args, { cwd, env: { ...process.env, GITHUB_STEP_SUMMARY: undefined, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) =>
      resolve({
        code,
        signal,
        ...output,
        get json() {
          return JSON.parse(output.stdout);
        },
      }),
    );
  });
  return { child, done };
}

export function startAutoplay(cwd, args, env = {}) {
  return start(process.execPath, [join(projectRoot, 'dist', 'cli', 'main.js'), ...args], { cwd, env });
}

/** Runs the real command line in a folder, to its end. */
export function autoplay(cwd, ...args) {
  return startAutoplay(cwd, args).done;
}
