import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { messageOf } from '../batch/run-error.ts';
import { InputError } from '../sim/core/input-error.ts';
import { explainFileFault } from '../sim/core/text-file.ts';

const LONGEST_PART = 36;

function explaining(path: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    const explained = explainFileFault(path, error);
    throw explained instanceof InputError ? explained : new InputError(`${path}: cannot write it: ${messageOf(error)}`);
  }
}

/** Tries the first step of making a file, and leaves nothing behind. */
function probe(path: string): void {
  if (existsSync(path)) {
    if (statSync(path).isDirectory()) throw Object.assign(new Error(), { code: 'EISDIR' });
    accessSync(path, constants.W_OK);
    return;
  }
  if (/[\\/]$/.test(path)) throw Object.assign(new Error(), { code: 'EISDIR' });
  let missing = resolve(path);
  while (!existsSync(dirname(missing)) && dirname(missing) !== missing) missing = dirname(missing);
  // Under a name of its own, because another run may be making the same folder.
  const trial = `${missing}.${process.pid}`;
  writeFileSync(trial, '', { flag: 'wx' });
  rmSync(trial);
}

/**
 * Refuses outputs that cannot be written, or that would overwrite an input or each other.
 * @param outputs Paths, by the flag that names them.
 * @param inputs Paths, by what they hold.
 */
export function checkOutputPaths(outputs: Record<string, unknown>, inputs: Record<string, unknown>): void {
  const identity = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));
  const paths = (named: Record<string, unknown>) =>
    Object.entries(named).flatMap(([name, given]) =>
      [given].flat().flatMap((path) => (typeof path === 'string' ? [[name, path]] : [])),
    );
  const taken = new Map(paths(inputs).map(([holds, path]) => [identity(path), holds]));
  for (const [flag, path] of paths(outputs)) {
    if (path === '') throw new InputError(`${flag}: the path is empty. Name a file.`);
    const holder = taken.get(identity(path));
    if (holder)
      throw new InputError(`${flag}: ${path} is also ${holder}, and would be overwritten. Name another file.`);
    taken.set(identity(path), `the file of ${flag}`);
    explaining(`${flag} ${path}`, () => probe(path));
  }
}

export function writeOutput(path: string, text: string, { append = false } = {}): string {
  explaining(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    (append ? appendFileSync : writeFileSync)(path, text);
  });
  return path;
}

/** The path of a page beside the database. Whatever the names hold, it is one file name that any system takes. */
export function pageBeside(db: string, ...names: string[]): string {
  const safe = (name: string): string => {
    const letters = [...name.replace(/[^\p{L}\p{N}_+=-]+/gu, '_').replace(/^[-_=+]+/, '')];
    // The end of a batch's name is its id, which keeps its file apart from others'.
    if (letters.length > LONGEST_PART) letters.splice(LONGEST_PART - 12, letters.length - LONGEST_PART);
    return letters.join('');
  };
  return join(dirname(db), `${names.map(safe).join('-')}.html`);
}
