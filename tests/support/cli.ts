import { spawn } from 'node:child_process';
import { join } from 'node:path';

export const projectRoot = join(import.meta.dirname, '..', '..');
export const diceGame = join(projectRoot, 'tests', 'fixtures', 'dice.mjs');

function jsonOf({ stdout, stderr }) {
  try {
    return JSON.parse(stdout);
  } catch (cause) {
    throw new Error(`the program printed no JSON:\n${stdout}${stderr}`, { cause });
  }
}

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
    // Not enumerable, or a failed comparison would read it, and show its error in place of the output.
    const json = { get: () => jsonOf(output) };
    child.on('error', reject).on('close', (code, signal) => {
      resolve(Object.defineProperty({ code, signal, ...output }, 'json', json));
    });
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

/** For a run whose verdict is all that is tested. A second worker would compile the game again, and a replay play it. */
export const VERDICT_ONLY = ['--no-report', '--replays', '0', '--workers', '1'];
