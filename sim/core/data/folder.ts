import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { InputError } from '../input-error.ts';
import { explainFileFault } from '../text-file.ts';

export const MOST_DATA_ENTRIES = 50_000;

/** What git, autoplay, file managers and open editors leave in a folder, and change without a word. */
const LITTER = /^(?:\.git|\.autoplay|\.DS_Store|Thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*#|\.#.*|\..*\.sw[a-p])$/s;

export interface Entry {
  /** Its path from the folder, with forward slashes. */
  name: string;
  path: string;
  kind: 'file' | 'folder' | 'link';
  /** For a link, where in the folder it leads, from the link's own place. */
  target?: string;
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

function list(root: string): Entry[] {
  if (statSync(root).isFile()) return [{ name: basename(root), path: root, kind: 'file' }];
  const home = realpathSync(root);
  const entries: Entry[] = [];
  const visit = (item: Dirent, path: string, name: string, above: readonly string[]): void => {
    const stats = item.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : item;
    if (LITTER.test(item.name) || !(stats?.isFile() || stats?.isDirectory())) return;
    if (entries.length === MOST_DATA_ENTRIES) {
      const fix = 'Name the folder that holds only the data.';
      throw new InputError(`${root}: it holds more than ${MOST_DATA_ENTRIES} files, which is the limit. ${fix}`);
    }
    const real = item.isSymbolicLink() ? realpathSync(path) : undefined;
    if (real && isWithin(home, real) && !/(^|[\\/])\./.test(relative(home, real))) {
      entries.push({ name, path, kind: 'link', target: relative(dirname(join(home, name)), real) || '.' });
    } else if (real && above.some((folder) => isWithin(real, folder))) {
      throw new InputError(`${path}: this link leads to a folder that holds it, so it has no end. Remove it.`);
    } else {
      entries.push({ name, path, kind: stats.isFile() ? 'file' : 'folder' });
      if (stats.isDirectory()) walk(path, `${name}/`, [...above, realpathSync(path)]);
    }
  };
  const walk = (folder: string, prefix: string, above: readonly string[]): void => {
    for (const item of readdirSync(folder, { withFileTypes: true }))
      visit(item, join(folder, item.name), prefix + item.name, above);
  };
  walk(root, '', [home]);
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/**
 * All that a folder holds, by name, or a single file. A link that leads out of the folder counts as what it leads to,
 * so that nothing can be written through a copy of it.
 */
export function entriesOf(root: string): Entry[] {
  try {
    return list(root);
  } catch (error) {
    throw explainFileFault((error as NodeJS.ErrnoException).path ?? root, error);
  }
}
