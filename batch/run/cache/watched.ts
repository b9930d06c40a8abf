// A game's digest covers the files that it is known to use. A cache has to suspect all that it could use: a data file
// that it opens itself may change only one match in a hundred, which no sample would show.
import { createHash } from 'node:crypto';
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, resolve } from 'node:path';
import type { Footprint } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { experimentSchema } from '../../experiment/schema.ts';
import { Source } from '../../experiment/source.ts';
import { isFile, nameFrom } from '../../games/input-files.ts';
import { privateHash } from '../../secrets/private-hash.ts';
import type { Variables } from '../../secrets/variables.ts';
import type { Origin } from '../../store/origins.ts';

/** By a file's path from the game's folder, or `$` and a variable's name, a hash of what it holds. */
export type Hashes = Record<string, string>;

/** Past these, a file's size and time stand for its content. */
const LARGEST_HASHED = 8e6;
const MOST_BYTES_HASHED = 64e6;
const LARGEST_SEARCHED = 200e6;

const NEVER_WATCHED =
  /\.log$|\.duckdb(?:\.|$)|^(?:\.(?:git|autoplay|godot|cache)|node_modules|__pycache__|README\.md)$/;
/** Of a compiler's cache, and of a Python environment. */
const SKIPPED_BY = ['CACHEDIR.TAG', 'pyvenv.cfg'];
/** These are watched only if the game's code names them, as are hidden folders and empty files. */
const SELDOM_READ = /\.(?:md|html|swp)$|~$|^\.(?:git|DS_Store)/;
/** A plain hash of one of these would let a store's reader test guesses. */
const PRIVATE_FILE = /^\.(?:env|npmrc|netrc)|secret|passw|credential/i;
const OWN_OUTPUT = /<testsuites name="autoplay"|"autoplay_baseline"|^\{\n {2}"(?:batch|experiment)": "/;
const EXPERIMENT_KEY = /(?:^|[{,])\s*"?(?:game|gates|seeds)"?\s*:/m;
const READS_VARIABLE = /(?:env(?:iron\w*)?|ENV|Variable)(?:\W{1,2}(?:get|var|var_os|fetch))?\W{1,3}([A-Z][A-Z\d_]+)\b/g;
const OUTER_PATH = /(?<![\w.:/-])(?:\.\.\/|\/(?!dev\/|proc\/|sys\/|\/))[\w./-]*\w/g;
const SHELL_VARIABLE = /\$\{?([A-Z][A-Z\d_]+)\b/g;
/** These say where a game runs, and differ from one terminal or job to the next. */
const PLACE_VARIABLE = /^(?:PWD|OLDPWD|HOME|PATH|TMPDIR|(?:GITHUB|RUNNER)_\w+)$/;

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

const stampOf = (stats?: Stats): string => `${stats?.size} ${stats?.mtimeMs}`;
const hashOf = (path: string, text: string): string =>
  PRIVATE_FILE.test(basename(path)) ? privateHash(text) : createHash('sha256').update(text).digest('hex').slice(0, 16);

/** What cannot be read here cannot be read by the game. */
function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError || (error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}

/** Undefined if there are too many. */
function listFiles(
  { files, folders, covered }: Footprint,
  isNamed: (name: string) => boolean,
): Map<string, Stats> | undefined {
  const found = new Map<string, Stats>();
  const [seen, waiting] = [new Set(covered), [...folders]];
  const add = (path: string): void => {
    const name = basename(path);
    const stats = seen.has(path) || NEVER_WATCHED.test(name) ? undefined : statsOf(path);
    const isLikely = stats?.isFile() ? stats.size > 0 && !SELDOM_READ.test(name) : !name.startsWith('.');
    if (!stats || !(isLikely || isNamed(name))) return;
    if (stats.isFile()) found.set(path, stats);
    else if (stats.isDirectory()) waiting.push(path);
  };
  for (const file of files) add(file);
  for (const folder of waiting) {
    const real = ifReadable(() => realpathSync(folder)) ?? folder;
    const entries: Dirent[] = seen.has(real)
      ? []
      : (ifReadable(() => readdirSync(folder, { withFileTypes: true })) ?? []);
    seen.add(real);
    if (!folders.includes(folder) && entries.some(({ name }) => SKIPPED_BY.includes(name))) continue;
    if (found.size + waiting.length + entries.length > LIMITS.inputFiles) return undefined;
    for (const { name } of entries) add(join(folder, name));
  }
  return found;
}

function isOurs(path: string, text: string): boolean {
  if (OWN_OUTPUT.test(text.slice(0, 200))) return true;
  if (!/\.(?:ya?ml|json)$/.test(path) || !EXPERIMENT_KEY.test(text)) return false;
  return ifReadable(() => experimentSchema.safeParse(Source.ofFile(path).value).success) === true;
}

function variablesIn(path: string, text: string): string[] {
  const isShell = /^\.(?:ba)?sh$/.test(extname(path)) || /^#!.*sh\b/.test(text);
  return [...text.matchAll(isShell ? SHELL_VARIABLE : READS_VARIABLE)].map(([, name]) => name);
}

/** Files that a game numbers, such as a log for each seed, are one family. */
const familyOf = (name: string): string => name.replace(/\d+/g, '#');

/** The outermost folder of a path, below any that it climbs out of. */
const topOf = (name: string): string => /^((?:\.\.\/)*[^/]+)\//.exec(name)?.[1] ?? '';
const kindOf = (name: string): string => `${topOf(name)}/*${extname(name)}`;

export function outsideOf(names: readonly string[], written: readonly string[]): string[] {
  const families = new Set(written.map(familyOf));
  return names.filter((name) => !families.has(familyOf(name)));
}

const textOf = (path: string): string => ifReadable(() => readFileSync(path, 'latin1')) ?? '';

/** With the files and folders elsewhere that the game's code spells out, unless it lists its inputs. */
function widened(footprint: Footprint, texts: ReadonlyMap<string, string>): Footprint {
  const { folders } = footprint;
  const files = new Set(footprint.files);
  for (const [source, text] of folders.length > 0 ? texts : []) {
    for (const [path] of text.matchAll(OUTER_PATH)) {
      if (!isAbsolute(path)) for (const from of [...folders, dirname(source)]) files.add(resolve(from, path));
      else if (!statsOf(path)?.isDirectory()) files.add(path);
    }
  }
  return { ...footprint, files: [...files] };
}

/** What was written by the end of a job's first matches, which a person is unlikely to do in one job after another. */
interface Writes {
  written: string[];
  /** Those of them with a new content. A game may also save a file that it reads, as it was. */
  outputs: string[];
}

const NOWHERE: Footprint = { home: '.', sources: [], files: [], folders: [], covered: [] };

/** The files and variables that a game might read, as they were when a job began. */
export class Watched {
  /** Left out when there are too many files to watch. */
  readonly hashes?: Hashes;
  private readonly stamps = new Map<string, string>();
  /** By name, the file that a variable points to. */
  private readonly pointed = new Map<string, string>();
  private readonly footprint: Footprint;
  private readonly programs: string[];
  private readonly code: string;
  private sourceTexts?: Buffer[];
  private readonly mentioned = new Map<string, boolean>();
  private early?: Writes;

  constructor(footprint: Footprint = NOWHERE, given: Variables = new Map()) {
    const readable = footprint.sources.filter((file) => (statsOf(file)?.size ?? 0) <= LARGEST_HASHED);
    const texts = new Map(readable.map((file) => [file, textOf(file)]));
    this.programs = footprint.files;
    this.footprint = widened(footprint, texts);
    this.code = [...texts.values()].join('\n');
    const files = this.listFiles();
    if (!files) return;
    const hashes: Hashes = Object.create(null);
    const named = new Set([...texts].flatMap(([path, text]) => variablesIn(path, text)));
    let budget = MOST_BYTES_HASHED;
    for (const [path, stats] of [...files].sort(([a, one], [b, other]) => one.size - other.size || (a < b ? -1 : 1))) {
      budget -= stats.size;
      const text = stats.size <= LARGEST_HASHED && budget >= 0 ? textOf(path) : stampOf(stats);
      this.stamps.set(this.nameOf(path), stampOf(stats));
      if (isOurs(path, text)) continue;
      hashes[this.nameOf(path)] = hashOf(path, text);
      if (!text.includes('\0')) for (const name of variablesIn(path, text)) named.add(name);
    }
    const inherited = [...named].filter((name) => !PLACE_VARIABLE.test(name)).map((name) => [name, process.env[name]]);
    for (const [name, value] of [...inherited, ...given]) {
      const path = resolve(footprint.home, String(value));
      const isPath = value !== undefined && (isAbsolute(String(value)) || isFile(path));
      if (isPath) this.pointed.set(`$${name}`, path);
      const stamp = isPath && isFile(path) ? stampOf(statsOf(path)) : '';
      this.stamps.set(`$${name}`, stamp);
      hashes[`$${name}`] = value === undefined ? 'unset' : privateHash(`${value} ${stamp}`);
    }
    this.hashes = hashes;
  }

  /** What has been written or removed since the job began, by the game or by anybody else. */
  written(): string[] {
    const now = new Map([...(this.listFiles() ?? [])].map(([path, stats]) => [this.nameOf(path), stampOf(stats)]));
    for (const [name, path] of this.pointed) now.set(name, isFile(path) ? stampOf(statsOf(path)) : '');
    const files = [...this.stamps.keys()].filter((name) => !name.startsWith('$'));
    return [...new Set([...files, ...now.keys()])].filter((name) => now.get(name) !== this.stamps.get(name));
  }

  /** What the game itself writes. Call it as soon as a job's first matches are over. */
  ownWrites(): Writes {
    const isAsItWas = (name: string): boolean => {
      const path = resolve(this.footprint.home, name);
      return (statsOf(path)?.size ?? Infinity) <= LARGEST_HASHED && hashOf(path, textOf(path)) === this.hashes?.[name];
    };
    if (!this.early) {
      const written = this.hashes ? this.written() : [];
      this.early = { written, outputs: written.filter((name) => !isAsItWas(name)) };
    }
    return this.early;
  }

  /**
   * What may have made an earlier job's matches other than today's. Each of the `doubts` is harmless only if the game
   * proves to write it. `changed` is one that it did not write then.
   */
  compare({ watched: earlier, written, outputs }: Origin): { changed?: string; doubts: string[] } {
    const now = this.hashes ?? {};
    const hashIn = (hashes: Hashes, name: string) => (Object.hasOwn(hashes, name) ? hashes[name] : undefined);
    const kinds = new Set(Object.keys(earlier).map(kindOf));
    const wasWritten = new Set(written);
    const doubts = [...new Set([...Object.keys(earlier), ...Object.keys(now), ...written])].filter((name) => {
      const [was, is] = [hashIn(earlier, name), hashIn(now, name)];
      if (was === is && !wasWritten.has(name)) return false;
      // Another experiment may name other variables.
      if (name.startsWith('$')) return was !== undefined && is !== undefined;
      // A new file counts if the game could list it among others of its kind, or asks for it or its folder by name.
      return (
        was !== undefined ||
        kinds.has(kindOf(name)) ||
        [basename(name), basename(topOf(name)), `*${extname(name)}`].some(
          (word) => word.length > 2 && this.mentions(word),
        )
      );
    });
    const [changed] = outsideOf(
      doubts.filter((name) => hashIn(earlier, name) !== hashIn(now, name)),
      outputs,
    );
    return { changed, doubts };
  }

  /** The path of a file that is watched because it is run, which no list of inputs changes. */
  programAt(name: string): string | undefined {
    return this.programs.find((path) => this.nameOf(path) === name);
  }

  private listFiles(): Map<string, Stats> | undefined {
    return listFiles(this.footprint, (name) => this.code.includes(name));
  }

  private mentions(word: string): boolean {
    this.sourceTexts ??= this.footprint.sources
      .filter((path) => (statsOf(path)?.size ?? Infinity) <= LARGEST_SEARCHED)
      .flatMap((path) => ifReadable(() => readFileSync(path)) ?? []);
    if (!this.mentioned.has(word))
      this.mentioned.set(
        word,
        this.sourceTexts.some((text) => text.includes(word)),
      );
    return this.mentioned.get(word) === true;
  }

  private nameOf(path: string): string {
    const name = nameFrom(this.footprint.home, path);
    return name.startsWith('$') ? `./${name}` : name;
  }
}
