import { createRequire } from 'node:module';
import { dirname, extname, resolve } from 'node:path';
import type { TransformFailure } from 'esbuild';
import { createFilesMatcher, createPathsMatcher, findTsconfig, parseTsconfig, type TsConfigJson } from 'get-tsconfig';
import { createJiti, type TransformOptions, type TransformResult } from 'jiti';
import { InputError } from '../../../sim/core/input-error.ts';
import { harnessVersion } from '../../run/provenance.ts';
import { messageOf } from '../../run/run-error.ts';
import { isFile } from '../input-files.ts';
import { decoratorMetadata, keepSourceLines, skipNeedlessNaming } from './babel-plugins.ts';

export const TYPESCRIPT = /\.[cm]?tsx?$/;

/** What a tsconfig.json says, with all that it extends. */
export interface Project {
  options: TsConfigJson.CompilerOptions;
  /** The files that `paths` and `baseUrl` offer for an import. */
  pathsFor(specifier: string): string[];
}

interface ListedProject extends Project {
  includes(file: string): boolean;
}

const NO_PROJECT: Project = { options: {}, pathsFor: () => [] };

/** A tsconfig.json, and then the projects that it refers to. */
function readProjects(path: string, seen = new Set<string>()): ListedProject[] {
  if (seen.has(path)) return [];
  seen.add(path);
  const config = parseTsconfig(path);
  const includes = createFilesMatcher({ path, config });
  const project: ListedProject = {
    options: config.compilerOptions ?? {},
    pathsFor: createPathsMatcher({ path, config }) ?? NO_PROJECT.pathsFor,
    includes: (file) => includes(file) !== undefined,
  };
  const referred = (config.references ?? [])
    .map((reference) => resolve(dirname(path), reference.path))
    .map((target) => (extname(target) === '.json' ? target : resolve(target, 'tsconfig.json')));
  return [project, ...referred.filter(isFile).flatMap((target) => readProjects(target, seen))];
}

/** Finds a file's project as an editor does: the nearest tsconfig.json, or the one of its references that lists it. */
export function projectFinder(): (file: string) => Project {
  const lookups = new Map<string, string>();
  const known = new Map<string, ListedProject[]>();
  return (file) => {
    const path = findTsconfig(dirname(file), 'tsconfig.json', lookups);
    if (!path) return NO_PROJECT;
    try {
      if (!known.has(path)) known.set(path, readProjects(path));
    } catch (error) {
      // JavaScript runs without it.
      if (!TYPESCRIPT.test(file)) return NO_PROJECT;
      throw new InputError(`${path}: ${messageOf(error).replace(/\.$/, '')}. Fix that, or install what it extends.`);
    }
    const projects = known.get(path) as ListedProject[];
    return (projects.length > 1 && projects.find(({ includes }) => includes(file))) || projects[0];
  };
}

// Turns a game's file into what jiti runs. esbuild compiles TypeScript by the file's tsconfig.json, as tsc would.
// jiti's Babel then turns the imports into plain property reads, which are faster than esbuild's getters.

/** Babel's `export *` reads every name through one getter, which V8 cannot optimise. Each name gets its own. */
const SHARED_GETTER =
  /(?<=Object\.defineProperty\(exports, key, \{ enumerable: true, get: )function \(\) \{return (\w+)\[key\];\}/g;
const OWN_GETTER = 'new globalThis.Function("m", "return () => m[" + JSON.stringify(key) + "]")($1)';

const babel = createJiti(import.meta.url, { fsCache: false, tsconfigPaths: false });

function stripTypes(source: string, filename: string, compilerOptions: Project['options']) {
  // Loaded only when the cache lacks a file, since it starts a process.
  const esbuild: typeof import('esbuild') = createRequire(import.meta.url)('esbuild');
  try {
    return esbuild.transformSync(source, {
      loader: filename.endsWith('x') ? 'tsx' : 'ts',
      sourcefile: filename,
      target: `node${process.versions.node}`,
      tsconfigRaw: JSON.stringify({ compilerOptions }),
      keepNames: true,
      sourcemap: true,
      sourcesContent: false,
      logLevel: 'silent',
    });
  } catch (error) {
    const [first] = (error as TransformFailure).errors ?? [];
    if (!first?.location) throw error;
    const hint = /experimental decorators/.test(first.text) ? '. Set experimentalDecorators in tsconfig.json.' : '';
    throw new InputError(`${filename}:${first.location.line}: syntax error: ${first.text}${hint}`);
  }
}

/** esbuild cannot emit decorators' metadata, so Babel works it out, and it is written into the source. */
function withMetadata(source: string, filename: string): string {
  const insertions: [offset: number, text: string][] = [];
  babel.transform({ source, filename, ts: true, jsx: true, babel: { plugins: [decoratorMetadata(insertions)] } });
  return insertions
    .sort(([a], [b]) => b - a)
    .reduce((text, [offset, added]) => `${text.slice(0, offset)} ${added} ${text.slice(offset)}`, source);
}

function compileAnew(file: TransformOptions, options: Project['options']): TransformResult {
  const { source, filename = '' } = file;
  // A file that is reached by require() cannot await its imports, so Babel gives CommonJS its default export there.
  const javaScript = { ...file, ts: false, jsx: true, interopDefault: !file.async };
  if (!TYPESCRIPT.test(filename)) return { code: babel.transform(javaScript) };
  const wantsMetadata = options.experimentalDecorators && options.emitDecoratorMetadata && source.includes('@');
  const { code, map } = stripTypes(wantsMetadata ? withMetadata(source, filename) : source, filename, options);
  const plugins = [keepSourceLines(map), skipNeedlessNaming];
  return { code: babel.transform({ ...javaScript, source: code, babel: { plugins, comments: false } }) };
}

/** Compiles the files of the game at `entry`, through jiti's cache on disk. */
export function createCompiler(entry: string, projectOf: (file: string) => Project) {
  const optionsOf = ({ filename = '' }: TransformOptions): Project['options'] => projectOf(filename).options;
  const cache = createJiti(entry, { tsconfigPaths: false, transform: (file) => compileAnew(file, optionsOf(file)) });
  return (file: TransformOptions): string => {
    // The cache goes by the source alone, so whatever else shapes the output is added to that.
    const settings = encodeURIComponent(JSON.stringify([harnessVersion, process.versions.node, optionsOf(file)]));
    return cache.transform({ ...file, source: `${file.source}\n//${settings}` }).replace(SHARED_GETTER, OWN_GETTER);
  };
}
