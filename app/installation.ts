import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { nameFrom } from '../batch/games/input-files.ts';
import { git } from '../batch/run/provenance.ts';
import { RunError } from '../batch/run/run-error.ts';
import { withTemporaryFolder } from '../batch/store/workspace.ts';
import { isWithin } from '../sim/core/data/folder.ts';
import { InputError } from '../sim/core/input-error.ts';
import { readTextFile } from '../sim/core/text-file.ts';

export const PACKAGE = 'autoplay-harness';
/** This file runs from dist/. */
export const PACKAGE_FOLDER = fileURLToPath(new URL('../../', import.meta.url));

/** How a user's repository gets autoplay. */
export interface Installation {
  /** The repository's root. */
  root: string;
  /** The folder in which `npm install` is run. */
  project: string;
  /** Whether `npm install` in a clone on another machine would find autoplay. */
  isPortable: boolean;
}

const upwardsFrom = (folder: string): string[] => [
  folder,
  ...(dirname(folder) === folder ? [] : upwardsFrom(dirname(folder))),
];

/** Where a folder's package.json gets autoplay from, if it does. */
function sourceIn(folder: string): string | undefined {
  const path = join(folder, 'package.json');
  if (!existsSync(path)) return undefined;
  const text = readTextFile(path, Infinity);
  try {
    const { dependencies, devDependencies } = JSON.parse(text);
    return { ...dependencies, ...devDependencies }[PACKAGE];
  } catch (error) {
    throw new InputError(`${path}: this is not JSON (${(error as Error).message}). Fix it, and try again.`);
  }
}

function reachesClones(source: string, project: string, root: string): boolean {
  if (!/^(?:git\+file:|file:|link:|[./~]\S*\/)/.test(source)) return true;
  const path = resolve(project, source.replace(/^file:/, ''));
  const isTarball = statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  return isTarball && isWithin(root, path) && git(root, 'check-ignore', path) === null;
}

/** @param folder An absolute path, which need not exist. */
export function findInstallation(folder: string): Installation {
  const above = upwardsFrom(folder);
  const repository = above.find((path) => existsSync(join(path, '.git')));
  const inReach = above.filter((path) => !repository || isWithin(repository, path));
  const depending = inReach.find(sourceIn);
  const root = repository ?? depending ?? folder;
  const project =
    depending ?? inReach.find((path) => isWithin(root, path) && existsSync(join(path, 'package.json'))) ?? root;
  return {
    root,
    project,
    isPortable: depending !== undefined && reachesClones(sourceIn(project) ?? '', project, root),
  };
}

/** A path as a workflow or an editor wants it on any system. */
export const portablePath = (from: string, to: string): string => nameFrom(from, to) || '.';

/** The running package, as the bytes of a tarball that npm installs. */
export function packSelf(): Promise<Buffer> {
  return withTemporaryFolder(async (folder) => {
    // Packed from a copy without scripts, since npm 10 runs `prepare` whatever it is told.
    const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(PACKAGE_FOLDER, 'package.json'), 'utf8'));
    writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
    for (const [top] of manifest.files.map((pattern: string) => pattern.split('/'))) {
      if (!top.startsWith('!')) cpSync(join(PACKAGE_FOLDER, top), join(folder, top), { recursive: true });
    }
    // Through a shell, because on Windows npm is a batch file.
    const { status, stderr } = spawnSync('npm pack --loglevel=error', { cwd: folder, shell: true, encoding: 'utf8' });
    if (status !== 0)
      throw new RunError(`npm could not pack autoplay for the workflow, so nothing was written.\n${stderr}`);
    return readFileSync(join(folder, `${PACKAGE}-${manifest.version}.tgz`));
  });
}
