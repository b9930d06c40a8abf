// A checkout has no node_modules, so it borrows the user's.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { isFile, isInPackage } from '../games/input-files.ts';

const PACKAGES = 'node_modules';
const LOCK_FILES = ['package-lock.json', 'npm-shrinkwrap.json', 'yarn.lock', 'pnpm-lock.yaml', 'bun.lock'];

export interface Copy {
  /** The user's work tree, and its temporary counterpart. */
  root: string;
  tree: string;
}

/** A path's counterpart in the copy, if it lies in the work tree. */
export function inCopy({ root, tree }: Copy, path: string): string | undefined {
  const within = relative(root, path);
  return isAbsolute(within) || within.split(sep)[0] === '..' ? undefined : join(tree, within);
}

/** One link for each package, so that a build which clears the folder removes only links. */
function linkEach(copy: Copy, from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from).filter((other) => other === '.bin' || !other.startsWith('.'))) {
    const [path, link] = [from, to].map((folder) => join(folder, name));
    if (!existsSync(path)) continue;
    const real = realpathSync(path);
    // A workspace is a link into the project, and must lead to the copy's own code.
    const target = (isInPackage(real) ? undefined : inCopy(copy, real)) ?? real;
    if (name.startsWith('@') || name === '.bin') linkEach(copy, path, link);
    else symlinkSync(target, link, statSync(real).isDirectory() ? 'junction' : 'file');
  }
}

/**
 * Lends a copy the packages that are installed in the work tree, or above it.
 * @param paths The copy's files.
 * @returns Its lock files that ask for other packages than it was lent.
 */
export function lendPackages(copy: Copy, paths: readonly string[], folder: string): string[] {
  const { root, tree } = copy;
  const homes = new Set(
    paths.filter((path) => basename(path) === 'package.json').map((path) => dirname(join(root, path))),
  );
  for (let home = folder; inCopy(copy, home) && home !== dirname(home); home = dirname(home)) homes.add(home);
  const lent: string[] = [];
  for (const home of homes) {
    const there = inCopy(copy, home) as string;
    if (!existsSync(join(home, PACKAGES)) || !existsSync(there) || existsSync(join(there, PACKAGES))) continue;
    linkEach(copy, join(home, PACKAGES), join(there, PACKAGES));
    lent.push(home);
  }
  let above = dirname(root);
  while (above !== dirname(above) && !existsSync(join(above, PACKAGES))) above = dirname(above);
  if (existsSync(join(above, PACKAGES))) linkEach(copy, join(above, PACKAGES), join(dirname(tree), PACKAGES));

  const differs = (path: string): boolean => {
    const there = inCopy(copy, path) as string;
    return isFile(path) && isFile(there) && !readFileSync(path).equals(readFileSync(there));
  };
  const locks = lent.flatMap((home) => LOCK_FILES.map((name) => join(home, name)));
  return locks.filter(differs).map((path) => relative(root, path));
}

/** Whether a build gets its own packages. */
export const installsPackages = (build: readonly string[] = []): boolean =>
  /\b(?:p?npm|yarn|bun)\s+(?:ci|i|install)\b/.test(build.join(' '));
