import { deflateSync, inflateSync } from 'node:zlib';
import { blobValue } from '@duckdb/node-api';
import { type CapturedReplay, capturedReplaySchema, toJson } from '../match/trace-json.ts';
import type { Store } from './store.ts';
import { hasTable, schemaOf } from './tables.ts';

const MOST_JSON_BYTES = 2 ** 28;

/** By match id, its replay, or a sentence on why it has none. */
export type Replays = Map<number, CapturedReplay | string>;

export const replaysOf = (batchId: number, database = 'store'): string => `${database}.${schemaOf(batchId)}.replays`;

/** `replay` is deflated JSON. */
export const defineReplays = (batchId: number): string =>
  `CREATE TABLE ${replaysOf(batchId)} (match_id INTEGER NOT NULL, replay BLOB, failure VARCHAR)`;

/** Stores a batch's replays, in place of any that it had. */
export function storeReplays(store: Store, batchId: number, replays: Replays): Promise<void> {
  return store.transaction(async () => {
    await store.run(`DELETE FROM ${replaysOf(batchId)}`);
    for (const [id, replay] of replays) {
      const cells = typeof replay === 'string' ? [null, replay] : [blobValue(deflateSync(toJson(replay))), null];
      await store.run(`INSERT INTO ${replaysOf(batchId)} VALUES (?, ?, ?)`, [id, ...cells]);
    }
  });
}

/** Adds the replays of a batch in an attached database, which may be of format 1, to another. */
export async function copyReplays(store: Store, database: string, fromId: number, toId: number): Promise<void> {
  if (!(await hasTable(store, fromId, 'replays', database))) return;
  await store.run(`INSERT INTO ${replaysOf(toId)} FROM ${replaysOf(fromId, database)}`);
}

/** The matches for which a replay was sought, in planned order, each with why it has none, if it has none. */
export async function listReplays(store: Store, batchId: number): Promise<{ id: number; failure: string | null }[]> {
  if (!(await hasTable(store, batchId, 'replays'))) return [];
  return store.all(`SELECT match_id AS id, failure FROM ${replaysOf(batchId)} ORDER BY match_id`);
}

/** Undefined if what is stored is no replay. */
export async function readReplay(store: Store, batchId: number, id: number): Promise<CapturedReplay | undefined> {
  const [{ replay }] = await store.all<{ replay: Uint8Array }>(
    `SELECT replay FROM ${replaysOf(batchId)} WHERE match_id = ?`,
    [id],
  );
  try {
    return capturedReplaySchema.parse(JSON.parse(inflateSync(replay, { maxOutputLength: MOST_JSON_BYTES }).toString()));
  } catch {
    return undefined;
  }
}
