import {
  accessSync,
  appendFileSync,
  type BigIntStats,
  constants,
  createWriteStream,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Writable } from 'node:stream';
import { isCommitted } from '../batch/run/provenance.ts';
import { messageOf } from '../batch/run/run-error.ts';
import { DEFAULT_STORE_PATH } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import { explainFileFault, replaceFile } from '../sim/core/text-file.ts';
import { OUTPUT_KINDS, type OutputFlag, type OutputKind } from './output-kinds.ts';
import { Receipts } from './receipts.ts';

const LONGEST_PART = 36;

function explained(path: string, error: unknown): InputError {
  const known = explainFileFault(path, error);
  return known instanceof InputError ? known : new InputError(`${path}: cannot write it: ${messageOf(error)}`);
}

function explaining<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explained(path, error);
  }
}

/** Where a file that does not exist yet would be made, past every link. */
function destinationOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const made = join(dirname(path) === path ? path : destinationOf(dirname(path)), basename(path));
  return lstatSync(made, { throwIfNoEntry: false }) ? destinationOf(resolve(dirname(made), readlinkSync(made))) : made;
}

const inodeOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** The same for every spelling of a path, and for every link to its file. */
function identityOf(path: string): string {
  try {
    return existsSync(path) ? inodeOf(statSync(path, { bigint: true })) : destinationOf(path);
  } catch {
    // Whoever opens it says what is wrong with it.
    return resolve(path);
  }
}

export const isSameFile = (a: string, b: string): boolean => identityOf(a) === identityOf(b);

/** Our own stdout or stderr, if the path leads there. Opened anew, a log that it is added to would be emptied. */
function standardStream(path: string): Writable | undefined {
  const stream = [process.stdout, process.stderr].find(
    ({ fd }) => fd !== undefined && inodeOf(fstatSync(fd, { bigint: true })) === identityOf(path),
  );
  // The command line sends the `write` of stdout itself to stderr.
  return (
    stream && new Writable({ write: (bytes, how, done) => Writable.prototype.write.call(stream, bytes, how, done) })
  );
}

/** A pipe, a device or our own output, in which writing replaces nothing. */
function isStream(path: string): boolean {
  const found = existsSync(path) && statSync(path);
  return found && !found.isDirectory() && (!found.isFile() || standardStream(path) !== undefined);
}

/** Tries the first step of making a file, and leaves nothing behind. */
function probe(path: string): void {
  if (existsSync(path) ? statSync(path).isDirectory() : /[\\/]$/.test(path)) {
    throw Object.assign(new Error(), { code: 'EISDIR' });
  }
  if (existsSync(path)) {
    accessSync(path, constants.W_OK);
    return;
  }
  let missing = destinationOf(path);
  while (!existsSync(dirname(missing)) && dirname(missing) !== missing) missing = dirname(missing);
  // Under a name of its own, because another run may be making the same folder.
  const trial = `${missing}.${process.pid}`;
  writeFileSync(trial, '', { flag: 'wx' });
  rmSync(trial);
}

/** A file that a flag names. It replaces only an empty file, or an earlier output of its kind. */
export class OutputFile {
  private readonly kind: OutputKind;
  private readonly receipts?: Receipts;

  constructor(
    readonly flag: OutputFlag,
    readonly path: string,
    db = DEFAULT_STORE_PATH,
  ) {
    this.kind = OUTPUT_KINDS[flag];
    if (this.kind.editable && !isStream(path)) this.receipts = new Receipts(db, flag);
  }

  /** Why what stands at the path must be kept, if it must. */
  whyKept(): string | undefined {
    const { path, kind } = this;
    const found = existsSync(path) && statSync(path);
    if (!found || (found.isFile() && found.size === 0)) return undefined;
    const isUnchanged = found.isFile() ? this.receipts?.isUnchanged(path) : undefined;
    if (isUnchanged) return undefined;
    if (!found.isFile() || !kind.fits(path)) return `this file is not ${kind.name}`;
    // A checkout changes a committed file too, and git keeps what it held.
    return isUnchanged === false && !isCommitted(realpathSync(path))
      ? 'this file has changed since autoplay wrote it'
      : undefined;
  }

  /** Refuses a path that cannot be written, or that holds somebody's work. */
  check(): void {
    const { flag, path } = this;
    if (path === '') throw new InputError(`${flag}: the path is empty. Name a file.`);
    if (isStream(path)) return;
    const reason = explaining(`${flag} ${path}`, () => {
      probe(path);
      return this.whyKept();
    });
    if (reason)
      throw new InputError(`${flag} ${path}: ${reason}, and was left alone. Name another file, or delete it.`);
  }

  /** @param atomically Whether a failure must leave the earlier output whole. */
  write(text: string, { atomically = false } = {}): void {
    const { path } = this;
    const stream = this.prepare();
    explaining(path, () => {
      if (stream) stream.on('error', () => {}).end(text);
      else if (atomically && !isStream(path)) replaceFile(destinationOf(path), text);
      else writeFileSync(path, text);
    });
    this.receipts?.record(path);
  }

  /** Writes what `fill` sends, for an output too large to hold in memory. */
  async stream(fill: (target: Writable) => Promise<void>): Promise<void> {
    const { path } = this;
    const stream = this.prepare();
    this.receipts?.forget(path);
    await fill(stream ?? createWriteStream(path)).catch((error: NodeJS.ErrnoException) => {
      // A reader such as `head` may close the pipe early.
      if (error.code !== 'EPIPE') throw explained(path, error);
    });
    this.receipts?.record(path);
  }

  /** Checks again, since somebody may have saved a file here during a long run. */
  private prepare(): Writable | undefined {
    const { path } = this;
    this.check();
    if (!existsSync(path)) explaining(path, () => mkdirSync(dirname(destinationOf(path)), { recursive: true }));
    return standardStream(path);
  }
}

/**
 * Refuses outputs that cannot be written, or that would overwrite an input, each other or somebody's work.
 * @param inputs Paths, by what they hold.
 */
export function checkOutputFiles(outputs: readonly OutputFile[], inputs: Record<string, unknown>): void {
  const taken = new Map<string, string>();
  for (const [holds, given] of Object.entries(inputs)) {
    for (const path of [given].flat()) if (typeof path === 'string') taken.set(identityOf(path), holds);
  }
  for (const output of outputs) {
    const { flag, path } = output;
    const holder = taken.get(identityOf(path));
    if (holder && !isStream(path)) {
      throw new InputError(`${flag}: ${path} is also ${holder}, and would be overwritten. Name another file.`);
    }
    taken.set(identityOf(path), `the file of ${flag}`);
    output.check();
  }
}

export function appendOutput(path: string, text: string): void {
  explaining(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, text);
  });
}

/**
 * The path of a page beside the database. Whatever the names hold, it is one file name that any system takes. It is
 * apart from the pages of other stores in that folder, and from any file that is not a page.
 */
export function pageBeside(db: string, ...names: string[]): string {
  const safe = (name: string): string => {
    const letters = [...name.replace(/[^\p{L}\p{N}_+=-]+/gu, '_').replace(/^[-_=+]+/, '')];
    // The end of a batch's name is its id, which keeps its file apart from others'.
    if (letters.length > LONGEST_PART) letters.splice(LONGEST_PART - 12, letters.length - LONGEST_PART);
    return letters.join('');
  };
  const store = basename(db) === basename(DEFAULT_STORE_PATH) ? '' : `${basename(db)}.`;
  for (let copy = 1; ; copy++) {
    const path = join(dirname(db), `${store}${names.map(safe).join('-')}${copy > 1 ? `~${copy}` : ''}.html`);
    if (!explaining(path, () => new OutputFile('--report', path).whyKept())) return path;
  }
}
