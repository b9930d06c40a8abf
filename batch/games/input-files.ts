import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { InputError } from '../../sim/core/input-error.ts';
import { explainFileFault } from '../../sim/core/text-file.ts';
import { LIMITS } from '../limits.ts';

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

async function hashFile(path: string): Promise<string> {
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
  const names = new Set(files.map((file) => relative(folder, file).split(sep).join('/')));
  const entries: [string, string][] = [];
  for (const name of [...names].sort()) entries.push([name, await hashFile(resolve(folder, name))]);
  return createHash('sha256')
    .update(JSON.stringify([settings, entries]))
    .digest('hex');
}

/** Far cheaper than a digest, and differs whenever one of the files has been written. */
export function writeStamp(files: readonly string[]): string {
  return files
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => `${stats?.size} ${stats?.ctimeMs}`)
    .join();
}
