import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { harnessVersion } from '../batch/harness-version.ts';
import { InputError } from '../sim/core/input-error.ts';
import { explainFileFault } from '../sim/core/text-file.ts';

/** The starter is an example like any other, so it is type-checked and played in tests. This file runs from dist/. */
const STARTER = new URL('../../examples/starter/', import.meta.url);

const FILES = [
  { template: 'game.ts', target: 'game.ts', holds: 'a small game, to replace with your own' },
  { template: 'experiment.yaml', target: 'experiment.yaml', holds: 'its seeds, players and gates' },
  { template: 'balance.yml', target: '.github/workflows/balance.yml', holds: 'judges the gates on each pull request' },
];

export interface InitResult {
  folder: string;
  files: { path: string; holds: string }[];
}

function attempt<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explainFileFault(path, error);
  }
}

/** Writes a starter project. If any of its files is there already, it writes none. */
export function initProject(folder = '.'): InitResult {
  const files = FILES.map((file) => ({ ...file, path: join(folder, file.target) }));
  const taken = files.filter(({ path }) => attempt(path, () => lstatSync(path, { throwIfNoEntry: false })));
  if (taken.length > 0) {
    const paths = taken.map(({ path }) => path).join(', ');
    throw new InputError(`${paths}: there already, so nothing was written. Name a new folder: autoplay init balance.`);
  }
  for (const { path } of files.toReversed())
    attempt(dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
  for (const { template, path } of files) {
    const text = readFileSync(new URL(template, STARTER), 'utf8').replaceAll('@VERSION', `@${harnessVersion}`);
    attempt(path, () => writeFileSync(path, text, { flag: 'wx' }));
  }
  return { folder, files: files.map(({ path, holds }) => ({ path, holds })) };
}
