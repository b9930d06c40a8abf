import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../sim/core/input-error.ts';
import { RunError } from '../run-error.ts';
import { createDatabaseFile, hasContent } from './create-file.ts';
import { explainStoreFault, lockHolder } from './faults.ts';
import { FORMAT_VERSION, migrate, readFormatVersion } from './format.ts';
import { sqlText } from './sql-text.ts';
import { Store } from './store.ts';

export const DEFAULT_STORE_PATH = join('.autoplay', 'results.duckdb');

const USUAL_WAIT_SECONDS = 20;
const ANNOUNCE_WAIT_AFTER_SECONDS = 3;
const RETRY_MS = 10;
/** About a quarter of DuckDB's own. Each write compresses a table's last, unfilled group again. */
const ROW_GROUP_ROWS = 32_768;

/** How to wait while another program has the file open. */
export interface Patience {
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
    private readonly patience: Patience = {},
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
    const done = await this.use('READ_ONLY', async (store, version) => {
      if (version < FORMAT_VERSION) return undefined;
      if (output) await store.run(`SET allowed_paths = [${sqlText(output)}]`);
      await store.lockDown();
      return { result: await work(store) };
    });
    if (done) return done.result;
    await this.write(async () => {});
    return this.read(work, output);
  }

  /** Runs `work` on the store, which is first created or migrated if need be. */
  async write<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
    try {
      mkdirSync(dirname(this.path), { recursive: true });
    } catch (error) {
      throw explainStoreFault(this.path, error);
    }
    return this.use('READ_WRITE', async (store, version) => {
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
    const { seconds = USUAL_WAIT_SECONDS, signal, onWarning } = this.patience;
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
    work: (store: Store, version: number) => Promise<Result>,
  ): Promise<Result> {
    const { realPath } = this;
    const turn = (queues.get(realPath) ?? Promise.resolve()).then(async () => {
      const store = await Store.start();
      try {
        if (statSync(realPath, { throwIfNoEntry: false })?.isFile() === false) {
          throw new InputError(`${this.path}: this is not a file. Pass a file's path as --db.`);
        }
        if (access === 'READ_WRITE' && !this.exists()) await createDatabaseFile(store, realPath);
        await store.run(`SET temp_directory = ${sqlText(`${realPath}.tmp`)}`);
        await this.attach(store, 'store', access);
        return await work(store, await readFormatVersion(store, this.path));
      } catch (error) {
        throw explainStoreFault(this.path, error);
      } finally {
        store.close();
      }
    });
    queues.set(
      realPath,
      turn.catch(() => {}),
    );
    return turn;
  }
}

/** Runs `work` on an empty store in memory. */
export async function withScratchStore<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = await Store.start();
  try {
    await store.run(`ATTACH ':memory:' AS store`);
    await store.lockDown();
    await migrate(store, 0);
    return await work(store);
  } finally {
    store.close();
  }
}
