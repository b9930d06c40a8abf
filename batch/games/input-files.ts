import { createHash } from 'node:crypto';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../sim/core/input-error.ts';
import { explainFileFault } from '../../sim/core/text-file.ts';
import { LIMITS } from '../experiment/limits.ts';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

export const isInPackage = (path: string): boolean => PACKAGE_FOLDER.test(path);

/** A file's path from a folder, spelt alike on every system. */
export const nameFrom = (folder: string, file: string): string => relative(folder, file).split(sep).join('/');

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Any argument of a command is tried as a path, however long or odd.
    return false;
  }
}

/** The files that `inputs` names. A pattern that finds none is a mistake, which would leave a build unwatched. */
export async function findInputs(patterns: readonly string[], folder: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const ignore = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  const files = new Set<string>();
  for (const pattern of patterns.filter((other) => !other.startsWith('!'))) {
    const literal = resolve(folder, pattern);
    const found = isFile(literal) ? [literal] : await glob(pattern, { cwd: folder, absolute: true, ignore });
    if (found.length === 0) throw new InputError(`inputs: "${pattern}" matches no file in ${folder}. Check the path.`);
    for (const file of found) files.add(resolve(file));
    if (files.size > LIMITS.inputFiles) {
      throw new InputError(
        `inputs: they match more than ${LIMITS.inputFiles} files. Name only those that the game reads.`,
      );
    }
  }
  return [...files];
}

export async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk);
  } catch (error) {
    throw explainFileFault(path, error);
  }
  return hash.digest('hex');
}

/** A hash of `settings`, and of the files' contents and their paths from `folder`. It stays if the folder moves. */
export async function digestFiles(files: readonly string[], folder: string, settings: unknown = null): Promise<string> {
  const names = new Set(files.map((file) => nameFrom(folder, file)));
  const entries: [string, string][] = [];
  for (const name of [...names].sort()) entries.push([name, await hashFile(resolve(folder, name))]);
  return createHash('sha256')
    .update(JSON.stringify([settings, entries]))
    .digest('hex');
}

/** Of a package.json. Only a package that holds one platform's binary has `cpu`. */
type Manifest = { name?: string; version?: string; cpu?: unknown };

function readManifest(folder: string): Manifest {
  const path = join(folder, 'package.json');
  return isFile(path) ? JSON.parse(new TextDecoder().decode(readFileSync(path))) : {};
}

/**
 * A line for each file, with its hash, and its path from `folder` or its package's name and version. The lines are the
 * same under any package manager and on any system, since a package's binaries are left out.
 */
export async function describeFiles(files: readonly string[], folder: string): Promise<string[]> {
  const manifests = new Map<string, Manifest>();
  const lines = new Set<string>();
  for (const file of files) {
    const home = PACKAGE_FOLDER.exec(file)?.[0];
    if (home && !manifests.has(home)) manifests.set(home, readManifest(home));
    const { name, version, cpu } = manifests.get(home ?? '') ?? {};
    if (cpu || (home && file.endsWith('.node'))) continue;
    lines.add(JSON.stringify([name, version, nameFrom(home ?? folder, file), await hashFile(file)]));
  }
  return [...lines].sort();
}

const HALF_DIGEST = 32;

/**
 * A game's digest, from that of the files that it names and whatever else it was found to use. It ends with the start of
 * the first, which is all that a batch of store format 1 has.
 */
export function widenDigest(named: string, found: readonly string[]): string {
  if (found.length === 0) return named;
  const whole = createHash('sha256')
    .update(JSON.stringify([named, found]))
    .digest('hex');
  return whole.slice(0, HALF_DIGEST) + named.slice(0, HALF_DIGEST);
}

/** Whether two digests may be of one build: they are equal, or one is the other widened. */
export function digestsAgree(one: string, other: string): boolean {
  const widens = (wide: string, named: string): boolean =>
    wide.length === 2 * HALF_DIGEST && named.startsWith(wide.slice(HALF_DIGEST));
  return one === other || widens(one, other) || widens(other, one);
}

/** Far cheaper than a digest, and differs whenever one of the files has been written. */
export function writeStamp(files: readonly string[]): string {
  return files
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => `${stats?.size} ${stats?.ctimeMs}`)
    .join();
}
