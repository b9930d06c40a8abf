import type { SeatMetric } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import { STAGE_EVENT } from '../../sim/core/game.ts';
import { isMentioned, matchKey, type RowOptions, type RowQueries, reduction } from './rows.ts';
import { tableIn, type Window } from './windows.ts';

/** What a row says of its own stage, and the column of `stageEnds` that holds it. */
const STAGE_COLUMNS = {
  stage: '"#name"',
  stage_number: '"#stage"',
  stage_turns: '"#length"',
  stage_value: '"#result"',
};
const NEIGHBOURS = { previous: 'lag', next: 'lead' };

export const STAGE_NAMES = Object.keys(STAGE_COLUMNS);
export const NEIGHBOUR_NAMES = Object.keys(NEIGHBOURS);

/**
 * One row per match, stage and seat, numbered in the order of play. An event with no seat ends a stage for all.
 * Its own columns begin with #, so that they hide nothing from a seat metric.
 */
function stageEnds(batchId: number, window?: Window): string {
  return `
    SELECT match_id AS "#match", s.seat AS "#seat", e.turn AS "#end", e.value AS "#result",
      row_number() OVER played AS "#stage", coalesce(e.name, "#stage"::VARCHAR) AS "#name",
      e.turn - lag(e.turn, 1, 0) OVER played AS "#length"
    FROM ${tableIn(batchId, 'events', window)} e JOIN ${tableIn(batchId, 'seats', window)} s USING (match_id)
    WHERE e.kind = ${sqlText(STAGE_EVENT)} AND coalesce(e.seat, s.seat) = s.seat
    WINDOW played AS (PARTITION BY match_id, s.seat ORDER BY e.turn, e.position)`;
}

function reducedUpToStage(batchId: number, metric: SeatMetric, window?: Window): string {
  const table = tableIn(batchId, metric.reducer === 'events' ? 'events' : 'turns', window);
  const value = metric.reducer === 'events' ? `coalesce(${reduction(metric)}, 0)` : reduction(metric);
  return `SELECT "#match", "#seat", "#stage", ${value}::DOUBLE AS "#value"
    FROM ends LEFT JOIN ${table} t ON t.match_id = "#match" AND t.seat = "#seat" AND t.turn <= "#end"
    GROUP BY "#match", "#seat", "#stage"`;
}

/** Like `RowQueries.seats`, with a row for each stage, as the seat stood at its last turn. */
export function seatsAtStages({ shape, seatMetrics }: RowQueries, options: RowOptions = {}): string {
  const { id } = shape.batch;
  const { window } = options;
  const isUsed = ({ name }: { name: string }): boolean => isMentioned(name, options);
  const reduced = seatMetrics.filter(isUsed);
  const columns = [
    'ends.*, s.match_id, s.seat, s.player, s.won',
    ...shape.perSeat.labels.filter(isUsed).map(({ column, name }) => `s.${sqlName(column)} AS ${sqlName(name)}`),
    ...shape.perSeat.metrics.filter(isUsed).map(({ column, name }) => `t.${sqlName(column)} AS ${sqlName(name)}`),
    ...reduced.map(({ name }, index) => `r${index}."#value" AS ${sqlName(name)}`),
  ];
  return `
    WITH ends AS (${stageEnds(id, window)})
    SELECT ${columns.join(', ')} FROM ends
    ASOF LEFT JOIN ${tableIn(id, 'turns', window)} t ON t.match_id = "#match" AND t.seat = "#seat" AND "#end" >= t.turn
    JOIN ${tableIn(id, 'seats', window)} s ON s.match_id = "#match" AND s.seat = "#seat"
    ${reduced.map((metric, index) => `LEFT JOIN (${reducedUpToStage(id, metric, window)}) r${index} USING ("#match", "#seat", "#stage")`).join(' ')}`;
}

/** Of some names that stages bring, those that the game or the file has not taken for fields of its own. */
export function freeNames(queries: RowQueries, names: readonly string[]): string[] {
  const taken = [...queries.seatFields, ...queries.matchFields].map(foldCase);
  return names.filter((name) => !taken.includes(name));
}

function stageColumns(queries: RowQueries, spell: (name: string, column: string) => string): string[] {
  const free = freeNames(queries, STAGE_NAMES);
  return Object.entries(STAGE_COLUMNS).flatMap(([name, column]) => (free.includes(name) ? [spell(name, column)] : []));
}

const named = (name: string, column: string): string => `${column} AS ${name}`;

/** The rows of a measure that mentions stages: those of a gate with `by`, once for each stage, and their neighbours. */
export function stagesInMatches(queries: RowQueries, options: RowOptions): string {
  const withMe = { ...options, mentions: options.mentions && new Set([...options.mentions, 'me']) };
  const rows = queries.seatsInMatches(withMe, {
    seats: seatsAtStages(queries, options),
    key: '"#stage"',
    columns: Object.values(STAGE_COLUMNS),
  });
  const own = stageColumns(queries, (name, column) => `${name} := ${column}`);
  const whole = own.length > 0 ? `struct_insert(me, ${own.join(', ')})` : 'me';
  const wanted = freeNames(queries, NEIGHBOUR_NAMES).filter((name) => isMentioned(name, options));
  const neighbours = Object.entries(NEIGHBOURS).flatMap(([name, shift]) =>
    wanted.includes(name)
      ? [`${shift}(${whole}) OVER (PARTITION BY ${matchKey(options)}, seat ORDER BY "#stage") AS "${name}"`]
      : [],
  );
  return `SELECT ${['*', ...stageColumns(queries, named), ...neighbours].join(', ')} FROM (${rows})`;
}

/** The rows of the `stages` view. */
export function stageView(queries: RowQueries): string {
  const columns = ['match_id', ...stageColumns(queries, named), '"#end" AS turn', ...queries.seatFields.map(sqlName)];
  return `SELECT ${columns.join(', ')}, "#stage" FROM (${seatsAtStages(queries)})`;
}
