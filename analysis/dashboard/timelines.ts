import { sqlName } from '../../batch/store/sql-text.ts';
import { tableIn, type Window } from '../scope/windows.ts';
import type { ChartedGames } from './charted-games.ts';
import type { Series, Timelines } from './data.ts';
import { rounded } from './histogram.ts';
import { evenlySpaced, type Omissions } from './omissions.ts';
import { countOf, queryGathered, tally } from './queries.ts';

const MOST_SEATS_SAMPLED = 2000;
const MOST_POINTS = 80;
const LEAST_POINTS = 12;
/** Over all variants, metrics and seats. */
const POINTS_ON_PAGE = 60_000;

type Quartiles = [low: number, median: number, high: number] | null;
type QuartileRow = { turn: number; seat: number | null; lost: boolean | null; quartiles: Quartiles[] };

/** Each seat counts with its last row at or before each turn, for as long as its game runs. */
function rowsAtTurns(charted: ChartedGames, window: Window, turns: number[], metrics: readonly string[]): string {
  const { batch } = charted.scope;
  const isDecided = batch.game.cooperative ? 'NOT m."#isUnknown"' : 'len(m.winners) > 0';
  return `
    WITH grid AS (
      SELECT match_id, s.seat, g.turn, CASE WHEN ${isDecided} THEN NOT s.won END AS lost
      FROM ${tableIn(batch.id, 'seats', window)} s JOIN ${charted.matchesIn(window)} m USING (match_id)
      JOIN (SELECT unnest([${turns.join(', ')}]) AS turn) g ON g.turn <= m.turns
    )
    SELECT grid.turn, grid.seat, grid.lost, ${metrics.map((name, index) => `r.${sqlName(name)} AS m${index}`).join(', ')}
    FROM grid ASOF JOIN ${tableIn(batch.id, 'turns', window)} r
      ON grid.match_id = r.match_id AND grid.seat = r.seat AND grid.turn >= r.turn`;
}

export async function readTimelines(
  charted: ChartedGames,
  variant: string,
  metrics: readonly string[],
  omissions: Omissions,
): Promise<Timelines> {
  const { scope, variants } = charted;
  const { seats } = scope.queries.shape;
  const none: Timelines = { games: 0, turns: [], running: [], metrics: [] };
  if (metrics.length === 0) return none;
  const most = Math.max(100, Math.floor(MOST_SEATS_SAMPLED / seats / Math.ceil(variants.length / 4)));
  const windows = charted.windowsFor(['turns'], 'The charts over turns', most, omissions, [variant]);
  const sampled = scope.within(windows);
  const recorded = await tally<{ turn: number; isLater: boolean }>(
    sampled,
    1,
    (window) => `
      SELECT turn, turn > min(turn) OVER (PARTITION BY match_id, seat) AS "isLater"
      FROM ${tableIn(scope.batch.id, 'turns', window)}`,
  );
  if (!recorded.some(({ isLater }) => isLater)) return none;
  const lengths = await tally<{ turns: number }>(
    sampled,
    1,
    (window) => `SELECT turns FROM ${charted.matchesIn(window)}`,
  );

  const affordable = Math.floor(POINTS_ON_PAGE / (variants.length * metrics.length * (seats + 2)));
  const turns = evenlySpaced(
    [...new Set(recorded.map(({ turn }) => turn))].sort((a, b) => a - b),
    Math.max(LEAST_POINTS, Math.min(MOST_POINTS, affordable)),
  );
  const quartiles = metrics.map((_, index) => `quantile_cont(m${index}, [0.25, 0.5, 0.75])`);
  const rows = await queryGathered<QuartileRow>(
    scope,
    windows,
    (window) => rowsAtTurns(charted, window, turns, metrics),
    `SELECT turn, seat, lost, [${quartiles.join(', ')}] AS quartiles
     FROM gathered GROUP BY GROUPING SETS ((turn, seat), (turn, lost))`,
  );
  const byTurn = (belongs: (row: QuartileRow) => boolean): (QuartileRow | undefined)[] => {
    const own = new Map(rows.filter(belongs).map((row) => [row.turn, row]));
    return turns.map((turn) => own.get(turn));
  };
  const bySeat = Array.from({ length: seats }, (_, seat) => byTurn((row) => row.seat === seat));
  const byOutcome = [false, true].map((lost) => byTurn((row) => row.lost === lost));
  return {
    games: countOf(lengths),
    turns,
    running: turns.map((turn) => countOf(lengths.filter((length) => length.turns >= turn))),
    metrics: metrics.map((name, index) => {
      const seriesOf = (group: (QuartileRow | undefined)[]): Series => {
        const [low, median, high] = [0, 1, 2].map((part) => group.map((row) => rounded(row?.quartiles[index]?.[part])));
        return { low, median, high };
      };
      return { name, bySeat: bySeat.map(seriesOf), byOutcome: byOutcome.map(seriesOf) };
    }),
  };
}
