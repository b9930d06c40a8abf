import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { explainFileFault } from '../../sim/core/text-file.ts';
import { sqlText } from './sql-text.ts';
import { Store } from './store.ts';

const MEGABYTES = 256;
/** DuckDB keeps a block of each column in memory while it writes or sorts. */
const MEGABYTES_PER_COLUMN = 2;

/** Runs `work` with a temporary folder, which is gone afterwards. */
export async function withTemporaryFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  let folder: string;
  try {
    folder = mkdtempSync(join(tmpdir(), 'autoplay-'));
  } catch (error) {
    throw explainFileFault(`the temporary folder ${tmpdir()}`, error);
  }
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  // A second Ctrl-C exits at once, without unwinding.
  process.once('exit', remove);
  try {
    return await work(folder);
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** Keeps DuckDB small, however large the data and the machine. What does not fit goes to disk. */
export function limitMemory(store: Store, columns = 0): Promise<void> {
  return store.run(`SET memory_limit = '${MEGABYTES + columns * MEGABYTES_PER_COLUMN}MB'; SET threads = 2`);
}

/** Runs `work` with an empty database in a temporary folder, for data that may be larger than memory. */
export function withWorkspace<Result>(work: (store: Store, folder: string) => Promise<Result>): Promise<Result> {
  return withTemporaryFolder(async (folder) => {
    const store = await Store.start();
    try {
      await limitMemory(store);
      await store.run(`SET temp_directory = ${sqlText(join(folder, 'overflow'))}`);
      return await work(store, folder);
    } finally {
      store.close();
    }
  });
}
