import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../sim/core/input-error.ts';
import { RunError } from '../run/run-error.ts';
import { explainStoreFault, lockHolder } from './faults.ts';
import { migrate, OLDEST_READ_IN_PLACE, readFormatVersion } from './format.ts';
import { withSpareStore } from './spare-stores.ts';
import { sqlText } from './sql-text.ts';
import type { Store } from './store.ts';

/** The oldest DuckDB that can open our files. */
const STORAGE_VERSION = 'v1.0.0';

/** An empty file, such as mktemp makes, counts as none. */
function hasContent(path: string): boolean {
  try {
    return statSync(path).size > 0;
  } catch {
    return false;
  }
}

/** Unlike a rename, a link fails if another run has just made the file. */
function publish(draft: string, path: string): void {
  if (hasContent(path)) return;
  // DuckDB would replay a deleted store's log into the new one.
  rmSync(`${path}.wal`, { force: true });
  try {
    linkSync(draft, path);
  } catch {
    // An empty file is in the way, or the file system has no links.
    if (!hasContent(path)) renameSync(draft, path);
  }
}

/** Makes an empty database appear whole, because one that a kill left half written could never be opened. */
async function createDatabaseFile(store: Store, path: string): Promise<void> {
  const draft = `${path}.new-${randomUUID()}`;
  try {
    await store.run(`ATTACH ${sqlText(draft)} AS draft (TYPE duckdb, STORAGE_VERSION '${STORAGE_VERSION}')`);
    await store.run('DETACH draft');
    publish(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export const DEFAULT_STORE_PATH = join('.autoplay', 'results.duckdb');

const USUAL_WAIT_SECONDS = 20;
const ANNOUNCE_WAIT_AFTER_SECONDS = 3;
const RETRY_MS = 10;
/** About a quarter of DuckDB's own. Each write compresses a table's last, unfilled group again. */
const ROW_GROUP_ROWS = 32_768;

/** How to wait while another program has the file open. */
export interface WaitOptions {
  seconds?: number;
  /** Cuts a longer wait back to the usual one, counted from when it aborts. */
  signal?: AbortSignal;
  onWarning?(message: string): void;
}

/** By real path, the end of the line of this process's users. Two DuckDBs on one file in one process lose rows. */
const queues = new Map<string, Promise<unknown>>();

/** A results file. It is open only during a `read` or `write`, so that other commands can use it in between. */
export class StoreFile {
  constructor(
    readonly path: string = DEFAULT_STORE_PATH,
    private readonly waiting: WaitOptions = {},
  ) {}

  exists(): boolean {
    return hasContent(this.path);
  }

  /** The same for every spelling of the path. Its folder must exist. */
  get realPath(): string {
    const { path } = this;
    return existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  }

  /** Runs `work` on the store, read-only and with no access to other files but `output`. */
  async read<Result>(work: (store: Store) => Promise<Result>, output?: string): Promise<Result> {
    this.checkExists();
    const settings = output && `SET allowed_paths = [${sqlText(output)}]`;
    const done = await this.use('READ_ONLY', settings, async (store, version) =>
      version < OLDEST_READ_IN_PLACE ? undefined : { result: await work(store) },
    );
    if (done) return done.result;
    await this.write(async () => {});
    return this.read(work, output);
  }

  /**
   * Runs `work` on the store, which is first created or migrated if need be.
   * @param settings SET statements to run first.
   */
  async write<Result>(work: (store: Store) => Promise<Result>, settings?: string): Promise<Result> {
    try {
      mkdirSync(dirname(this.path), { recursive: true });
    } catch (error) {
      throw explainStoreFault(this.path, error);
    }
    return this.use('READ_WRITE', settings, async (store, version) => {
      await migrate(store, version);
      return work(store);
    });
  }

  checkExists(): void {
    if (this.exists()) return;
    throw new InputError(`${this.path}: there are no results here. Run an experiment first, or pass another --db.`);
  }

  /** Opens this file under a name in some DuckDB, once no other program stands in the way. */
  async attach(store: Store, name: string, access: 'READ_ONLY' | 'READ_WRITE'): Promise<void> {
    const { seconds = USUAL_WAIT_SECONDS, signal, onWarning } = this.waiting;
    const start = performance.now();
    let limit = seconds;
    let announce = onWarning;
    for (;;) {
      const holder = await this.tryToAttach(store, name, access);
      if (holder === undefined) return;
      const waited = (performance.now() - start) / 1000;
      if (signal?.aborted) limit = Math.min(limit, waited + USUAL_WAIT_SECONDS);
      if (waited > limit) {
        throw new RunError(
          `${this.path}: ${holder} has held this file for ${Math.round(waited)} seconds. Close it there, and try again.`,
        );
      }
      if (waited > ANNOUNCE_WAIT_AFTER_SECONDS) {
        announce?.(`${this.path}: ${holder} holds this file. Waiting for up to ${seconds} seconds.`);
        announce = undefined;
      }
      await sleep(RETRY_MS);
    }
  }

  /** Resolves with whoever holds the file, if somebody does. */
  private async tryToAttach(store: Store, name: string, access: string): Promise<string | undefined> {
    try {
      await store.run(
        `ATTACH ${sqlText(this.realPath)} AS ${name} (TYPE duckdb, ${access}, ROW_GROUP_SIZE ${ROW_GROUP_ROWS})`,
      );
      return undefined;
    } catch (error) {
      const holder = lockHolder(error);
      if (holder === undefined) throw explainStoreFault(this.path, error);
      return holder;
    }
  }

  private use<Result>(
    access: 'READ_ONLY' | 'READ_WRITE',
    settings: string | undefined,
    work: (store: Store, version: number) => Promise<Result>,
  ): Promise<Result> {
    const { realPath } = this;
    const open = async (store: Store, isNew: boolean): Promise<void> => {
      if (statSync(realPath, { throwIfNoEntry: false })?.isFile() === false) {
        throw new InputError(`${this.path}: this is not a file. Pass a file's path as --db.`);
      }
      if (access === 'READ_WRITE' && !this.exists()) await createDatabaseFile(store, realPath);
      if (!store.isLockedDown) await store.run(`SET temp_directory = ${sqlText(`${realPath}.tmp`)}`);
      await this.attach(store, 'store', access);
      if (isNew && settings) await store.run(settings);
      if (isNew && access === 'READ_ONLY') await store.lockDown();
    };
    // A DuckDB that is locked down can attach only the file that it had then.
    const purpose = JSON.stringify([settings, access === 'READ_ONLY' && realPath]);
    const turn = (queues.get(realPath) ?? Promise.resolve())
      .then(() =>
        withSpareStore(purpose, open, async (store) => work(store, await readFormatVersion(store, this.path))),
      )
      .catch((error: unknown) => {
        throw explainStoreFault(this.path, error);
      });
    queues.set(
      realPath,
      turn.catch(() => {}),
    );
    return turn;
  }
}

/** Runs `work` on an empty store in memory. */
export function withScratchStore<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
  const open = async (store: Store, isNew: boolean): Promise<void> => {
    await store.run(`ATTACH ':memory:' AS store`);
    if (isNew) await store.lockDown();
    await migrate(store, 0);
  };
  return withSpareStore('scratch', open, work);
}
