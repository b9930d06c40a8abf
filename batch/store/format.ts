import { InputError } from '../../sim/core/input-error.ts';
import { messageOf } from '../run/run-error.ts';
import type { Store } from './store.ts';

/** Step N takes a store from format N to N + 1. A released step is never edited: add another. */
const MIGRATIONS: readonly ((store: Store) => Promise<void>)[] = [
  (store) =>
    store.run(`
      CREATE TABLE store.main.autoplay_store (format_version INTEGER NOT NULL, last_batch_id INTEGER NOT NULL);
      INSERT INTO store.main.autoplay_store VALUES (0, 0);
      CREATE TABLE store.main.autoplay_batches (
        id INTEGER NOT NULL,
        name VARCHAR NOT NULL,
        created_at VARCHAR NOT NULL,
        planned INTEGER NOT NULL,
        digest VARCHAR,
        experiment VARCHAR NOT NULL,
        game VARCHAR NOT NULL,
        knobs VARCHAR NOT NULL,
        provenance VARCHAR NOT NULL
      )`),
  async (store) => {
    for (const { id } of await store.all<{ id: number }>('SELECT id::INTEGER AS id FROM store.main.autoplay_batches')) {
      await store.run(
        `CREATE TABLE store.batch_${id}.replays (match_id INTEGER NOT NULL, replay BLOB, failure VARCHAR)`,
      );
    }
  },
];

export const FORMAT_VERSION = MIGRATIONS.length;

/** From this format on, a store is read as it is, so that reading needs no right to write. */
export const OLDEST_READ_IN_PLACE = 1;

/** The attached store's format version, which is 0 for a database with nothing in it. */
export async function readFormatVersion(store: Store, path: string): Promise<number> {
  // Asking outright is much quicker than listing the tables of a store with many batches.
  const [stamp] = await store
    .all<{ version: number }>('SELECT format_version AS version FROM store.main.autoplay_store')
    .catch((error: unknown) => (/^(Catalog|Binder) Error/.test(messageOf(error)) ? [] : Promise.reject(error)));
  if (!stamp) {
    const contents = await store.all(`
      SELECT 1 FROM duckdb_tables() WHERE database_name = 'store'
      UNION ALL SELECT 1 FROM duckdb_views() WHERE database_name = 'store' AND NOT internal`);
    if (contents.length === 0) return 0;
    throw new InputError(`${path}: this database belongs to another program, and was left alone. Pass another --db.`);
  }
  const { version } = stamp;
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${path}: a newer autoplay wrote this store (format ${version}; this one reads up to ${FORMAT_VERSION}). Upgrade autoplay, or pass another --db.`,
    );
  }
  return version;
}

export async function migrate(store: Store, fromVersion: number): Promise<void> {
  if (fromVersion === FORMAT_VERSION) return;
  await store.transaction(async () => {
    for (const step of MIGRATIONS.slice(fromVersion)) await step(store);
    await store.run(`UPDATE store.main.autoplay_store SET format_version = ${FORMAT_VERSION}`);
  });
}
