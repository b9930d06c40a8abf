import type { Store } from '../../batch/store/store.ts';
import { type TableName, tableOf } from '../../batch/store/tables.ts';

/** The matches of a range of seeds. A large batch is read one window at a time, which keeps DuckDB's memory level. */
export interface Window {
  /** SQL conditions: on the matches' seeds, and on the `match_id` of any table. */
  seeds: string;
  ids: string;
}

/** About this many of a query's rows make a window. */
const WINDOW_ROWS = 65_536;
const MOST_WINDOWS = 4_000;

export const WHOLE_BATCH: Window = { seeds: 'true', ids: 'true' };

/** One of a batch's tables, or the part of it in a window. */
export function tableIn(batchId: number, table: TableName, window: Window = WHOLE_BATCH): string {
  if (window === WHOLE_BATCH) return tableOf(batchId, table);
  return `(FROM ${tableOf(batchId, table)} WHERE ${table === 'matches' ? window.seeds : window.ids})`;
}

async function windowOf(store: Store, matches: string, seeds: string): Promise<Window> {
  const [{ first, last, count }] = await store.all<Record<'first' | 'last' | 'count', number>>(
    `SELECT coalesce(min(match_id), 0) AS first, coalesce(max(match_id), 0) AS last, count(*) AS count
     FROM ${matches} WHERE ${seeds}`,
  );
  // Played matches are in the order of their seeds. Imported ones need not be.
  const among = last - first < 2 * count ? '' : ` AND match_id IN (SELECT match_id FROM ${matches} WHERE ${seeds})`;
  return { seeds, ids: `match_id BETWEEN ${first} AND ${last}${among}` };
}

/**
 * Windows that hold every match once, in the order of their seeds. No result depends on where they are cut.
 * @param rows About how many rows a query over the whole batch would give.
 */
export async function readWindows(store: Store, batchId: number, rows: number): Promise<Window[]> {
  const count = Math.min(Math.ceil(rows / WINDOW_ROWS), MOST_WINDOWS);
  if (count < 2) return [WHOLE_BATCH];
  const matches = tableOf(batchId, 'matches');
  const shares = Array.from({ length: count - 1 }, (_, index) => (index + 1) / count);
  const [{ cuts }] = await store.all<{ cuts: number[] | null }>(
    `SELECT approx_quantile(seed, [${shares.join(', ')}]) AS cuts FROM ${matches}`,
  );
  const edges = [-Number.MAX_SAFE_INTEGER - 1, ...new Set(cuts?.toSorted((a, b) => a - b)), Number.MAX_SAFE_INTEGER];
  const windows: Window[] = [];
  for (let at = 1; at < edges.length; at++) {
    windows.push(await windowOf(store, matches, `seed > ${edges[at - 1]} AND seed <= ${edges[at]}`));
  }
  return windows;
}
