import { existsSync, mkdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../sim/core/input-error.ts';
import { explainFileFault } from '../../sim/core/text-file.ts';
import { messageOf, RunError } from '../run-error.ts';
import { FORMAT_VERSION, migrate, readFormatVersion } from './format.ts';
import { sqlText } from './sql-text.ts';
import { Store } from './store.ts';

export const DEFAULT_STORE_PATH = join('.autoplay', 'results.duckdb');

const LOCK_WAIT_SECONDS = 30;
const LOCK_RETRY_MS = 25;
/** The oldest DuckDB that can open our files. */
const STORAGE_VERSION = 'v1.0.0';

/** By real path, the end of the line of this process's users. Two DuckDBs on one file in one process lose rows. */
const queues = new Map<string, Promise<unknown>>();

/** A results file. It is open only during a `read` or `write`, so that other commands can use it in between. */
export class StoreFile {
  constructor(readonly path: string = DEFAULT_STORE_PATH) {}

  exists(): boolean {
    return existsSync(this.path) && statSync(this.path).size > 0;
  }

  /** Runs `work` on the store, read-only and with no access to other files but `output`. */
  async read<Result>(work: (store: Store) => Promise<Result>, output?: string): Promise<Result> {
    if (!this.exists()) {
      throw new InputError(`${this.path}: there are no results here. Run an experiment first, or pass another --db.`);
    }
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
      throw explainFileFault(this.path, error);
    }
    return this.use(`STORAGE_VERSION '${STORAGE_VERSION}'`, async (store, version) => {
      await migrate(store, version);
      return work(store);
    });
  }

  private use<Result>(options: string, work: (store: Store, version: number) => Promise<Result>): Promise<Result> {
    const path = existsSync(this.path)
      ? realpathSync(this.path)
      : join(realpathSync(dirname(this.path)), basename(this.path));
    const turn = (queues.get(path) ?? Promise.resolve()).then(async () => {
      const store = await Store.start();
      try {
        await this.attach(store, options);
        return await work(store, await readFormatVersion(store, this.path));
      } catch (error) {
        throw this.explain(error);
      } finally {
        store.close();
      }
    });
    queues.set(
      path,
      turn.catch(() => {}),
    );
    return turn;
  }

  private async attach(store: Store, options: string): Promise<void> {
    const found = statSync(this.path, { throwIfNoEntry: false });
    if (found && !found.isFile()) throw new InputError(`${this.path}: this is not a file. Pass a file's path as --db.`);
    // DuckDB refuses an empty file, such as mktemp makes.
    if (found?.size === 0) rmSync(this.path);

    const deadline = performance.now() + LOCK_WAIT_SECONDS * 1000;
    for (;;) {
      try {
        await store.run(`SET temp_directory = ${sqlText(`${resolve(this.path)}.tmp`)}`);
        return await store.run(`ATTACH ${sqlText(resolve(this.path))} AS store (TYPE duckdb, ${options})`);
      } catch (error) {
        if (!isLockConflict(error) || performance.now() > deadline) throw error;
        await sleep(LOCK_RETRY_MS);
      }
    }
  }

  private explain(error: unknown): unknown {
    if (error instanceof InputError || error instanceof RunError) return error;
    const message = messageOf(error);
    if (isLockConflict(error)) {
      const holder = /(?:held|open) in\s+(.*?\(PID \d+\))/s.exec(message)?.[1] ?? 'another program';
      return new RunError(
        `${this.path}: ${holder} has held this file for ${LOCK_WAIT_SECONDS} seconds. Close it there, and try again.`,
      );
    }
    if (/not a valid DuckDB/i.test(message)) {
      return new InputError(`${this.path}: this is not an autoplay store, and was left alone. Pass another --db.`);
    }
    if (/Cannot open file/i.test(message)) {
      return new InputError(`${this.path}: cannot open it: ${message.split(': ').at(-1)}. Pass another --db.`);
    }
    return /^IO Error/.test(message) ? new RunError(`${this.path}: ${message}`) : error;
  }
}

function isLockConflict(error: unknown): boolean {
  return /Could not set lock|used by another process/.test(messageOf(error));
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
