import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../sim/core/input-error.ts';
import { explainFileFault } from '../../sim/core/text-file.ts';
import { LIMITS } from '../experiment/limits.ts';
import { compareIds } from './cells.ts';
import type { FoundFile } from './log-file.ts';
import type { Remarks } from './summary.ts';

const NEVER_A_LOG =
  /^(?:_SUCCESS|_metadata|_common_metadata|~\$.*)$|\.(?:md|html?|xml|ya?ml|toml|ini|py|ipynb|sh|[cm]?[jt]s|png|jpe?g|gif|svg|pdf|duckdb|wal|crc|zip)$/i;
/** Such as its turns, its result and its settings. */
const MOST_FILES_OF_A_GAME = 4;
const SEED = /^(?:(.*?)[^a-z])??seed[-_= ]?(\d+)/i;
/** Before a seed, these tell one game's files apart, or its runs. */
const NAMES_A_PART =
  /\d{4}|^\d+$|(?:^|[^a-z])(?:(?:game|match|run)[-_]?\d*|turns?|results?|summary|config|meta|events?|logs?|stats|moves|states?|final|end|replay)$/i;
/** As Hive, Spark and DuckDB name the folders of a partitioned table. */
const PARTITION = /^([A-Za-z_]\w*)=(.*)$/;
const NULL_PARTITION = /^(?:__HIVE_DEFAULT_PARTITION__|NULL)$/;

function* filesUnder(folder: string, remarks: Remarks): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareIds(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) yield* filesUnder(path, remarks);
    else if (!NEVER_A_LOG.test(entry.name) && statSync(path, { throwIfNoEntry: false })?.isFile()) yield path;
    else remarks.leftOut.add('Files that are no logs, and links to folders.', path);
  }
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function commonFolder(folders: readonly string[]): string {
  let common = folders[0];
  for (const folder of folders) {
    while (!`${folder}${sep}`.startsWith(join(common, sep)) && dirname(common) !== common) common = dirname(common);
  }
  return common;
}

/** The seed and the partitions that a path names. `folder` is what else lies between the common folder and the file. */
function tagsOf(path: string): Record<string, string> {
  const tags: Record<string, string> = {};
  const parts = path.split(sep);
  const folders: string[] = [];
  for (const [index, part] of parts.entries()) {
    const isFolder = index < parts.length - 1;
    const [, key, value] = (isFolder && PARTITION.exec(part)) || [];
    const seed = SEED.exec(part);
    if (key) tags[key] = NULL_PARTITION.test(value) ? '' : unescaped(value);
    else if (seed) {
      tags.seed = seed[2].replace(/^0+(?=\d)/, '');
      // In nerfed_seed7.json, what comes before the seed does a folder's job.
      if (seed[1] && !NAMES_A_PART.test(seed[1])) folders.push(seed[1]);
    } else if (isFolder) folders.push(part);
  }
  return folders.length > 0 ? { ...tags, folder: folders.join('/') } : tags;
}

/** Folders are variants when the same seeds come in several, or when a few each hold files of the same names. */
function areVariants(files: readonly FoundFile[], paths: readonly string[]): boolean {
  if (files.some(({ tags }) => tags.folder === undefined || tags.variant !== undefined)) return false;
  const folders = new Set(files.map(({ tags }) => tags.folder));
  const differing = (key: (file: FoundFile, index: number) => unknown): number => new Set(files.map(key)).size;
  if (files.every(({ tags }) => tags.seed)) {
    return differing(({ tags }) => tags.seed) < differing(({ tags }) => `${tags.seed} ${tags.folder}`);
  }
  const differInNumbersOnly = new Set([...folders].map((folder) => folder.replace(/\d+/g, ''))).size < folders.size;
  const names = differing((_, index) => paths[index].split(sep).at(-1));
  return files[0].isFound && !differInNumbersOnly && names < files.length && folders.size <= names;
}

/** The files that some paths name or hold, with what their paths say. */
export function findFiles(given: readonly string[], remarks: Remarks): FoundFile[] {
  if (given.length === 0) throw new InputError('there is nothing to import. Name one or more files or folders.');
  const found: Pick<FoundFile, 'path' | 'isFound'>[] = [];
  const roots: string[] = [];
  for (const path of given) {
    try {
      accessSync(path, constants.R_OK);
      const isFound = statSync(path).isDirectory();
      const before = found.length;
      roots.push(resolve(isFound ? path : dirname(path)));
      for (const file of isFound ? filesUnder(path, remarks) : [path]) {
        if (found.push({ path: file, isFound }) <= LIMITS.importedFiles) continue;
        throw new InputError(
          `${path}: there are over ${LIMITS.importedFiles} files, which is the limit. Import fewer.`,
        );
      }
      if (found.length === before) throw new InputError(`${path}: this folder holds no logs. Check the path.`);
    } catch (error) {
      throw explainFileFault(path, error);
    }
  }
  const root = commonFolder(roots);
  const paths = found.map(({ path }) => relative(root, resolve(path)));
  const files = found.map((file, index) => ({ ...file, gameId: file.path, tags: tagsOf(paths[index]) }));
  const isOneFolder = files.every(({ tags }) => tags.folder === files[0].tags.folder);
  const name = isOneFolder ? undefined : areVariants(files, paths) ? 'variant' : 'folder';
  if (name === 'variant') remarks.notes.push('Each folder is a variant, unless its files name theirs.');
  if (name === 'folder')
    remarks.notes.push("The column folder has each game's. To compare them, pass --map variant=folder.");
  // One file's name is no sign of one game's seed: results_seed42.csv may hold a thousand.
  const hasSeeds = files.length > 1;
  const names = new Set(found.map(({ path }) => basename(path)));
  const isFolderPerGame =
    name === 'folder' &&
    files[0].isFound &&
    names.size <= MOST_FILES_OF_A_GAME &&
    ![...names].some((text) => /\d/.test(text));
  return files.map(({ tags: { folder, seed, ...tags }, ...file }) => ({
    ...file,
    gameId: (hasSeeds && seed) || (isFolderPerGame ? dirname(file.path) : file.path),
    tags: { ...tags, ...(hasSeeds && seed && { seed }), ...(name && folder && { [name]: folder }) },
  }));
}
