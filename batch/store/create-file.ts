import { randomUUID } from 'node:crypto';
import { linkSync, renameSync, rmSync, statSync } from 'node:fs';
import { sqlText } from './sql-text.ts';
import type { Store } from './store.ts';

/** The oldest DuckDB that can open our files. */
const STORAGE_VERSION = 'v1.0.0';

/** An empty file, such as mktemp makes, counts as none. */
export function hasContent(path: string): boolean {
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
export async function createDatabaseFile(store: Store, path: string): Promise<void> {
  const draft = `${path}.new-${randomUUID()}`;
  try {
    await store.run(`ATTACH ${sqlText(draft)} AS draft (TYPE duckdb, STORAGE_VERSION '${STORAGE_VERSION}')`);
    await store.run('DETACH draft');
    publish(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
