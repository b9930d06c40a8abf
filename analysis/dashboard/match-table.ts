import { poolsOf } from '../../batch/experiment/strata.ts';
import { foldCase } from '../../batch/match/names.ts';
import { type MatchKey, seating } from '../../batch/run/plan.ts';
import { redact } from '../../batch/secrets/redact.ts';
import type { Batch } from '../../batch/store/batches.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import type { Store } from '../../batch/store/store.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';
import { WHOLE_BATCH, type Window } from '../scope/windows.ts';
import { SeedSample } from '../seed-sample.ts';
import { counted } from '../wording.ts';
import type { Causes } from './causes.ts';
import type { MatchLine, MatchTable } from './data.ts';
import { rounded } from './histogram.ts';
import { Omissions } from './omissions.ts';

const MOST_LINES = 10_000;
const MOST_SEATS_LISTED = 80_000;
const MOST_COLUMNS = 6;
const MOST_LABELS = 3;
/** Longer than any name may be, so that only free text is cut. */
const LONGEST_TEXT = 240;

type LineRow = Omit<MatchLine, 'values' | 'behind'> & { values: (string | null)[] };

/** The SQL for a value as text, with the middle of a very long one left out. */
const shortened = (value: string): string => `CASE WHEN length(${value}::VARCHAR) > ${LONGEST_TEXT}
  THEN left(${value}::VARCHAR, ${LONGEST_TEXT / 2}) || '…' || right(${value}::VARCHAR, ${LONGEST_TEXT / 2}) ELSE ${value}::VARCHAR END`;

function cellOf(text: string | null): number | string | null {
  if (text === null || /^-?(nan|inf)$/.test(text)) return null;
  return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(text) ? rounded(Number(text)) : text;
}

/** The lines of the finished matches that a SQL condition on `match_id` picks, in planned order. */
export async function readFinishedLines(
  scope: Scope,
  wanted: string,
  omissions = new Omissions(),
): Promise<Pick<MatchTable, 'columns' | 'lines'>> {
  const { store, batch, queries } = scope;
  const { isLengthUnknown, isWinnerUnknown } = await scope.unknowns();
  const own = queries.metrics.map(({ name }) => name);
  const fields = [...new Set([...own, ...queries.matchFields])];
  const columns = omissions.limit(['matches'], fields, MOST_COLUMNS, 'figures of each match');
  const labels = omissions
    .limit(['matches'], queries.shape.perSeat.labels, MOST_LABELS, 'labels of each seat', ({ name }) => name)
    .map(({ column }) => shortened(sqlName(column)));
  // Gathering every seat's metrics is slow, and only the file's metrics can need them.
  const mentions = own.length > 0 ? undefined : new Set(columns.map(foldCase));
  const rows = await store.all<LineRow>(`
    SELECT match_id AS id, variant, seed, rotation, "#turns" AS turns, ${isLengthUnknown} AS "openEnded", reason, winners,
      CASE WHEN len(winners) > 0 THEN 'won' WHEN ${isWinnerUnknown} THEN 'unknown'
        ELSE '${batch.game.cooperative ? 'lost' : 'draw'}' END AS outcome,
      "#seats" AS seats, [${columns.map((name) => shortened(`m.${sqlName(name)}`)).join(', ')}] AS "values"
    FROM (${queries.matches({ mentions, window: { seeds: wanted, ids: wanted } })}) m JOIN (
      SELECT match_id, list(concat_ws(' · ', ${[shortened('player'), ...labels].join(', ')}) ORDER BY seat) AS "#seats"
      FROM ${tableOf(batch.id, 'seats')} WHERE ${wanted} GROUP BY match_id
    ) USING (match_id) ORDER BY match_id`);
  return { columns, lines: rows.map((row) => ({ ...row, values: row.values.map(cellOf), behind: [] })) };
}

function plannedSeats({ experiment }: Batch, match: MatchKey): string[] {
  const planned = experiment.variants.find(({ name }) => name === match.variant);
  return planned
    ? seating(experiment, planned, match).map(({ ai, options }) => [ai, ...Object.values(options)].join(' · '))
    : [];
}

/** The lines of the first matches that crashed or hung, among those that a SQL condition picks. */
export async function readErroredLines(store: Store, batch: Batch, wanted: string, most: number): Promise<MatchLine[]> {
  const errors = await store.all<MatchKey & { id: number; error: string }>(`
    SELECT match_id AS id, variant, seed, rotation, message AS error FROM ${tableOf(batch.id, 'errors')}
    WHERE ${wanted} ORDER BY match_id LIMIT ${most}`);
  const unfinished = { turns: null, openEnded: false, reason: 'error', winners: [], values: [], behind: [] };
  return errors.map((error) => ({
    ...error,
    error: redact(error.error),
    ...unfinished,
    outcome: 'unknown',
    seats: plannedSeats(batch, error),
  }));
}

/** The shortest and longest games that ended, those that the page links to, and then a random sample of each variant. */
async function chooseMatches(scope: Scope, { links }: Causes, most: number): Promise<Window[]> {
  const { store, batch } = scope;
  const order = '(turns::BIGINT << 32) - match_id';
  const extremes = await store.all<{ id: number | null }>(`
    SELECT unnest([arg_min(match_id, ${order}), arg_max(match_id, ${order})]) AS id
    FROM ${tableOf(batch.id, 'matches')} WHERE NOT ${(await scope.unknowns()).isLengthUnknown}`);
  const wanted = new Set([...extremes.flatMap(({ id }) => id ?? []), ...links.map(({ match }) => match)]);
  const ids = new Set([...wanted].slice(0, most));
  const each = (most - ids.size) / poolsOf(batch.experiment).length;
  const sample = await SeedSample.draw(scope, each);
  for (const id of sample.ids(Math.floor(each))) if (ids.size < most) ids.add(id);
  return sample.windowsOf(ids);
}

/** Every finished match, or in a large batch a choice of them. */
export async function readMatchTable(scope: Scope, causes: Causes, omissions = new Omissions()): Promise<MatchTable> {
  const { matches: played } = await scope.unknowns();
  const most = Math.min(MOST_LINES, Math.floor(MOST_SEATS_LISTED / scope.queries.shape.seats));
  const windows = played > most ? await chooseMatches(scope, causes, most) : [WHOLE_BATCH];
  const behind = [...causes.behind].map(([gate, matches]) => ({ gate, count: matches?.size ?? null }));
  const table: MatchTable = { columns: [], lines: [], behind };
  await scope.forEachOf(windows, async ({ ids }) => {
    const { columns, lines } = await readFinishedLines(scope, ids, omissions);
    table.columns = columns;
    table.lines.push(...lines);
  });
  if (played > most) {
    omissions.note(
      ['matches'],
      `The table lists ${table.lines.length.toLocaleString('en-US')} of ${counted(played, 'match', 'matches')}: the shortest, the longest, those with a seed that this page names, and a random sample of the rest.`,
    );
  }
  for (const [gate, matches] of causes.behind) {
    const known = matches ?? new Set(causes.links.filter((link) => link.gate === gate).map(({ match }) => match));
    for (const line of table.lines) if (known.has(line.id)) line.behind.push(gate);
  }
  return table;
}
