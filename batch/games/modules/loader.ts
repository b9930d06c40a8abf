import { createRequire, isBuiltin } from 'node:module';
import { dirname, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { types } from 'node:util';
import { findTsconfig as findUp } from 'get-tsconfig';
import { createJiti, type Jiti } from 'jiti';
import { InputError } from '../../../sim/core/input-error.ts';
import { readTextFile } from '../../../sim/core/text-file.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { isFile, isInPackage } from '../input-files.ts';
import { createCompiler, projectFinder, TYPESCRIPT } from './compile.ts';
import { defineGame } from './definition.ts';

const PACKAGE_NAME = 'autoplay-harness';

/** What a game gets from our package, installed beside it or not. The real entry would load DuckDB in each worker. */
const PACKAGE_FOR_GAMES = { defineGame, InputError };

/** jiti has no hook for imports, so each compiled file begins by trading its two import functions for ours. */
const LINKER = 'autoplay:link';
const LINK = `[require, jitiImport] = require("${LINKER}")(require, module.filename);`;
const PROLOGUE = /^(?:\/\/ #!.*\n)?(?:\s*["']use strict["'];)?/;

const MEANINGFUL_OPTIONS = ['target', 'useDefineForClassFields', 'experimentalDecorators', 'emitDecoratorMetadata'];

type Exports = { __esModule?: boolean; default?: unknown } | null | undefined;

const nodeRequire = createRequire(import.meta.url);

/** CommonJS exports as an ES module: all of them are its default export, and each is a named one. */
function asNamespace(exports: unknown): unknown {
  const named = Object.getOwnPropertyDescriptors(Object(exports));
  return Object.create(Object(exports), { ...named, default: { value: exports } });
}

/** Finds and runs a game's files as Node would after tsc, with no build step. */
export class Loader {
  private readonly projectOf = projectFinder();
  private readonly resolved = new Map<string, string | undefined>();
  private readonly jiti: Jiti;

  constructor(private readonly entry: string) {
    const compile = createCompiler(entry, this.projectOf);
    this.jiti = createJiti(entry, {
      // With it, every call into another file goes through a proxy, and a hot loop is many times slower.
      interopDefault: false,
      fsCache: false,
      tsconfigPaths: false,
      extensions: ['.js', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.jsx'],
      virtualModules: { [PACKAGE_NAME]: PACKAGE_FOR_GAMES, [LINKER]: this.link.bind(this) },
      transform: (file) => {
        const source = file.source.includes('\uFFFD') ? readSource(file.filename as string) : file.source;
        return { code: compile({ ...file, source }).replace(PROLOGUE, (prologue) => prologue + LINK) };
      },
    });
  }

  /** The file that an import names, if it names one that is there. */
  resolve(specifier: string, importer: string, by: 'import' | 'require' = 'import'): string | undefined {
    if (specifier === PACKAGE_NAME || isBuiltin(specifier)) return undefined;
    const aliases = isInPackage(importer) ? [] : this.projectOf(importer).pathsFor(specifier);
    const key = [dirname(importer), extname(importer), by, specifier, ...aliases].join('\0');
    const path = this.resolved.get(key) ?? this.firstFile([...aliases, specifier], importer, by);
    this.resolved.set(key, path);
    return path;
  }

  /** The settings of tsconfig.json that change what these files do. */
  settingsOf(files: readonly string[]): string[] {
    const settings = files
      .filter((file) => TYPESCRIPT.test(file) && !isInPackage(file))
      .map((file) => JSON.stringify(this.projectOf(file).options, MEANINGFUL_OPTIONS));
    return [...new Set(settings)].filter((text) => text !== '{}');
  }

  /** Runs the entry and gives its exports. `files` are run anew, since a host of several experiments must see each edit. */
  async run(files: readonly string[]): Promise<unknown> {
    for (const file of files) delete this.jiti.cache[file];
    return this.jiti.evalModule(readSource(this.entry), { filename: this.entry, async: true, forceTranspile: true });
  }

  private firstFile(specifiers: readonly string[], importer: string, by: string): string | undefined {
    // TypeScript that names x.js means its source, even where an old build has left an x.js.
    const endings = TYPESCRIPT.test(importer) ? ['.$1ts', '.tsx'] : [];
    const sourcesOf = (path: string): string[] => endings.map((ending) => path.replace(/\.([cm]?)jsx?$/, ending));
    for (const name of new Set(specifiers.flatMap((specifier) => [specifier, ...sourcesOf(specifier)]))) {
      const url = this.jiti.esmResolve(name, { parentURL: importer, try: true, conditions: ['node', by] });
      const path = url?.startsWith('file:') ? fileURLToPath(url) : undefined;
      if (path && isFile(path)) return (isInPackage(path) ? undefined : sourcesOf(path).find(isFile)) ?? path;
    }
    return undefined;
  }

  private link(own: Jiti, importer: string): [unknown, unknown] {
    const require = (specifier: string): unknown => own(this.resolve(specifier, importer, 'require') ?? specifier);
    const importFrom = async (specifier: string | URL): Promise<unknown> => {
      const path = this.resolve(String(specifier), importer);
      if (path && /\.(?:json|node)$/.test(path)) return asNamespace(nodeRequire(path));
      const loaded = (await own.import(path ?? String(specifier))) as Exports;
      const isNative = types.isModuleNamespaceObject(loaded);
      const commonJs = isNative && path ? nodeRequire.cache[path] : undefined;
      if (isNative && (!commonJs || commonJs.exports !== loaded?.default)) return loaded;
      const exports: Exports = commonJs ? commonJs.exports : loaded;
      // Node itself ignores __esModule, which compilers and bundlers honour.
      const isCompiledEsm = exports?.__esModule && !(isNative && this.followsNode(importer));
      return isCompiledEsm ? exports : asNamespace(exports);
    };
    return [Object.assign(require, own), importFrom];
  }

  /** Whether a file is written to run as one of Node's own ES modules. */
  private followsNode(file: string): boolean {
    if (/\.[cm][jt]s$/.test(file)) return /\.m[jt]s$/.test(file);
    if (TYPESCRIPT.test(file) && !/^node/i.test(this.projectOf(file).options.module ?? '')) return false;
    const manifest = findUp(dirname(file), 'package.json');
    return manifest !== undefined && nodeRequire(manifest).type === 'module';
  }
}

export const readSource = (path: string): string => readTextFile(path, LIMITS.moduleBytes);
