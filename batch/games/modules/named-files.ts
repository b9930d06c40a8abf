// Finds the files of a game by reading its text, so that none of them has to run.
import { readFileSync } from 'node:fs';
import { isInPackage } from '../input-files.ts';
import { type Loader, readSource } from './loader.ts';

const SCRIPT = /\.[cm]?[jt]sx?$/;
const NAMED_FILE = /\b(?:from|import|require|new URL)\s*\(?\s*(['"`])([^'"`\n]+)\1/g;
/** Comment lines, whose examples import much, and imports of types. */
const NEVER_RUN = /^[ \t]*(?:\/\/|\/?\*(?!.*\*\/)).*|\b(?:import|export) type\s+(?:\{[^{}]*\}|[\w* ]+?)\s*from\b/gm;

/** A module and the local files that it names, directly or not. */
export function localFiles(loader: Loader, entry: string): string[] {
  const files = new Set([entry]);
  for (const file of files) {
    if (!SCRIPT.test(file)) continue;
    for (const [, , specifier] of readSource(file).matchAll(NAMED_FILE)) {
      const path = loader.resolve(specifier, file);
      if (path && (specifier.startsWith('.') || !isInPackage(path))) files.add(path);
    }
  }
  return [...files];
}

/** The files that some scripts import, directly or not, in their project and in its packages. */
export function reachedFiles(loader: Loader, scripts: readonly string[]): string[] {
  const files = new Set(scripts);
  for (const file of files) {
    if (!SCRIPT.test(file) && !scripts.includes(file)) continue;
    for (const [words, , specifier] of readFileSync(file, 'latin1').replace(NEVER_RUN, '').matchAll(NAMED_FILE)) {
      // In a project, a URL may name a file that the game writes.
      if (words.startsWith('new') && !isInPackage(file)) continue;
      const path = loader.resolve(specifier, file, words.startsWith('require') ? 'require' : 'import');
      if (path) files.add(path);
    }
  }
  return [...files];
}
