import { foldCase } from '../../batch/match/names.ts';
import { type MatchKey, seating } from '../../batch/plan.ts';
import type { Batch } from '../../batch/store/batches.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import type { Store } from '../../batch/store/store.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';
import type { MatchLine, MatchTable } from './data.ts';
import { rounded } from './histogram.ts';

const MOST_COLUMNS = 6;
const MOST_LABELS = 3;
const LONGEST_TEXT = 80;

type LineRow = Omit<MatchLine, 'values' | 'behind'> & { values: (string | null)[] };

function cellOf(text: string | null): number | string | null {
  if (text === null || /^-?(nan|inf)$/.test(text)) return null;
  return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(text) ? rounded(Number(text)) : text.slice(0, LONGEST_TEXT);
}

/** The lines of the finished matches that a SQL condition on `match_id` picks, in planned order. */
export async function readFinishedLines({ store, batch, queries }: Scope, wanted: string): Promise<MatchTable> {
  const own = queries.metrics.map(({ name }) => name);
  const columns = [...new Set([...own, ...queries.matchFields])].slice(0, MOST_COLUMNS);
  const labels = queries.shape.perSeat.labels.slice(0, MOST_LABELS).map(({ column }) => sqlName(column));
  // Gathering every seat's metrics is slow, and only the file's metrics can need them.
  const mentions = own.length > 0 ? undefined : new Set(columns.map(foldCase));
  const rows = await store.all<LineRow>(`
    SELECT match_id AS id, variant, seed, rotation, "#turns" AS turns, open_ended AS "openEnded", reason, winners,
      "#seats" AS seats, [${columns.map((name) => `m.${sqlName(name)}::VARCHAR`).join(', ')}] AS "values"
    FROM (FROM (${queries.matches({ mentions })}) WHERE ${wanted}) m JOIN (
      SELECT match_id, list(left(concat_ws(' · ', ${['player', ...labels].join(', ')}), ${LONGEST_TEXT}) ORDER BY seat) AS "#seats"
      FROM ${tableOf(batch.id, 'seats')} WHERE ${wanted} GROUP BY match_id
    ) USING (match_id) ORDER BY match_id`);
  return { columns, lines: rows.map((row) => ({ ...row, values: row.values.map(cellOf), behind: [] })) };
}

function plannedSeats({ experiment }: Batch, { variant, rotation }: MatchKey): string[] {
  const planned = experiment.variants.find(({ name }) => name === variant);
  return planned
    ? seating(planned, rotation).map(({ ai, options }) => [ai, ...Object.values(options)].join(' · '))
    : [];
}

/** The lines of the first matches that crashed or hung, among those that a SQL condition picks. */
export async function readErroredLines(store: Store, batch: Batch, wanted: string, most: number): Promise<MatchLine[]> {
  const errors = await store.all<MatchKey & { id: number; error: string }>(`
    SELECT match_id AS id, variant, seed, rotation, message AS error FROM ${tableOf(batch.id, 'errors')}
    WHERE ${wanted} ORDER BY match_id LIMIT ${most}`);
  const unfinished = { turns: null, openEnded: false, reason: 'error', winners: [], values: [], behind: [] };
  return errors.map((error) => ({ ...error, ...unfinished, seats: plannedSeats(batch, error) }));
}
