import type { MatchRecord, RecordedEvent } from '../match/record.ts';
import { gameColumnsOf } from '../store/columns.ts';
import { sqlName } from '../store/sql-text.ts';
import type { Store } from '../store/store.ts';
import { tableOf } from '../store/tables.ts';

/** What happened in a match, turn by turn. */
export type Trace = Pick<MatchRecord, 'rows' | 'events'>;

export interface TraceLimits {
  metrics: readonly string[];
  /** A longer match keeps evenly spaced turns, and its last. */
  turns: number;
  events: number;
}

export const emptyTrace = (): Trace => ({ rows: { turn: [], seat: [], metrics: new Map() }, events: [] });

/** Reads stored matches back, by id: whole, or within some limits. */
export async function readTraces(
  store: Store,
  batchId: number,
  ids: readonly number[],
  limits?: TraceLimits,
): Promise<Map<number, Trace>> {
  const traces = new Map(ids.map((id) => [id, emptyTrace()]));
  if (ids.length === 0) return traces;
  const metrics = limits?.metrics ?? (await gameColumnsOf(store, batchId, 'turns')).map(({ name }) => name);
  const wanted = `match_id IN (${ids.join(', ')})`;
  const thinning = limits
    ? `QUALIFY ("#step" - 1) % ceil(max("#step") OVER (PARTITION BY match_id) / ${limits.turns}) = 0`
    : '';
  const reader = await store.connection.runAndReadAll(`
    SELECT ${['match_id', 'turn', 'seat', ...metrics.map(sqlName)].join(', ')} FROM (
      SELECT *, dense_rank() OVER (PARTITION BY match_id ORDER BY turn DESC) AS "#step"
      FROM ${tableOf(batchId, 'turns')} WHERE ${wanted}
    ) ${thinning} ORDER BY match_id, turn, seat`);
  const [owners = [], turns, seats, ...columns] = reader.getColumns() as number[][];
  for (const [id, trace] of traces) {
    const start = owners.indexOf(id);
    if (start < 0) continue;
    const own = (column: (number | null)[]): number[] =>
      column.slice(start, owners.lastIndexOf(id) + 1).map((value) => value ?? Number.NaN);
    trace.rows = {
      turn: own(turns),
      seat: own(seats),
      metrics: new Map(metrics.map((name, index) => [name, own(columns[index])])),
    };
  }

  const events = await store.all<{ id: number }>(`
    SELECT match_id AS id, turn, seat, kind, name, value, x, y, place FROM ${tableOf(batchId, 'events')}
    WHERE ${wanted} ${limits ? `AND position < ${limits.events}` : ''} ORDER BY match_id, position`);
  for (const { id, ...fields } of events) {
    const present = Object.entries(fields).filter(([, value]) => value !== null);
    traces.get(id)?.events.push(Object.fromEntries(present) as unknown as RecordedEvent);
  }
  return traces;
}
