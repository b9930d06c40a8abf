import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createJiti, type Jiti } from 'jiti';
import { InputError } from '../../../sim/core/input-error.ts';
import { readTextFile } from '../../../sim/core/text-file.ts';
import { LIMITS } from '../../limits.ts';
import { messageOf } from '../../run-error.ts';
import { isFile } from '../input-files.ts';
import { defineGame } from './definition.ts';

const PACKAGE_NAME = 'autoplay-harness';

/** What a game gets from our package, installed beside it or not. The real entry would load DuckDB in each worker. */
const PACKAGE_FOR_GAMES = { defineGame, InputError };

const SCRIPT = /\.[cm]?[jt]sx?$/;
const NAMED_FILE = /\b(?:from|import|require|new URL)\s*\(?\s*(['"`])([^'"`\n]+)\1/g;

export function createLoader(path: string): Jiti {
  return createJiti(path, {
    // With it, every call into another file goes through a proxy, and a hot loop is many times slower.
    interopDefault: false,
    tsconfigPaths: true,
    virtualModules: { [PACKAGE_NAME]: PACKAGE_FOR_GAMES },
  });
}

function resolveLocal(loader: Jiti, specifier: string, importer: string): string | undefined {
  if (specifier === PACKAGE_NAME) return undefined;
  const url = loader.esmResolve(specifier, { parentURL: importer, try: true });
  const path = url?.startsWith('file:') ? fileURLToPath(url) : undefined;
  const isInPackage = path?.includes(`${sep}node_modules${sep}`) && !specifier.startsWith('.');
  return path && !isInPackage && isFile(path) ? path : undefined;
}

/** A module and the local files that it names, directly or not. The text is read, so none of them has to run. */
export function localFiles(loader: Jiti, entry: string): string[] {
  const files = new Set([entry]);
  for (const file of files) {
    if (!SCRIPT.test(file)) continue;
    for (const [, , specifier] of readTextFile(file, LIMITS.moduleBytes).matchAll(NAMED_FILE)) {
      const path = resolveLocal(loader, specifier, file);
      if (path) files.add(path);
    }
  }
  return [...files];
}

/** The place and the gist of an error that a module threw as it loaded. */
function explainLoadError(error: unknown, path: string, files: readonly string[]): InputError {
  const message = messageOf(error);
  const syntax = /^ParseError: (.*?)\s*\n\s*(.+:\d+):\d+$/s.exec(message);
  if (syntax) return new InputError(`${syntax[2]}: syntax error: ${syntax[1].split('\n')[0]}`);
  const missing = /^Cannot find (?:module|package) '(.+?)'/.exec(message)?.[1];
  if (missing)
    return new InputError(`${path}: it imports "${missing}", which is not there. Check the path, or install it.`);
  const lines = error instanceof Error ? (error.stack ?? '').split('\n') : [];
  const places = lines.flatMap((line) =>
    files
      .filter((file) => line.includes(`${file}:`))
      .map((file) => `${file}:${Number.parseInt(line.split(`${file}:`)[1], 10)}`),
  );
  return new InputError(`${places[0] ?? path}: the module failed as it loaded: ${message.split('\n')[0]}`);
}

/** Runs a module, which may be TypeScript, and gives its exports. */
export async function importModule(loader: Jiti, path: string, files: readonly string[]): Promise<unknown> {
  const source = readTextFile(path, LIMITS.moduleBytes);
  const { exit } = process;
  // Otherwise a script's exit(0) would end the whole run, and look like a pass.
  process.exit = () => {
    throw new Error('it called process.exit(). Export the game, and let autoplay play it.');
  };
  try {
    // A host that runs several experiments must see each edit.
    for (const file of files) delete loader.cache[file];
    return await loader.evalModule(source, { filename: path, async: true, forceTranspile: true });
  } catch (error) {
    throw explainLoadError(error, path, files);
  } finally {
    process.exit = exit;
  }
}
