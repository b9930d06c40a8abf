import { sqlName } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';
import { counted } from '../wording.ts';
import type { Series, Timelines } from './data.ts';
import { rounded } from './histogram.ts';
import { matchesOf } from './measures.ts';
import { evenlySpaced, type Sampling } from './sampling.ts';

const MOST_SEATS_SAMPLED = 2000;
const MOST_POINTS = 80;
const LEAST_POINTS = 12;
/** Over all variants, metrics and seats. */
const POINTS_ON_PAGE = 60_000;

export interface TimelinePlan {
  metrics: readonly string[];
  /** How many variants share the page. */
  variants: number;
  sampling: Sampling;
}

type Quartiles = [low: number, median: number, high: number] | null;
type QuartileRow = { turn: number; seat: number | null; lost: boolean | null; quartiles: Quartiles[] };

async function sampleMatches({ store, batch, queries }: Scope, variant: string, plan: TimelinePlan) {
  const most = Math.max(100, Math.floor(MOST_SEATS_SAMPLED / queries.shape.seats / Math.ceil(plan.variants / 4)));
  // By hash, because every nth match could be all of one rotation.
  const matches = await store.all<{ id: number; turns: number; games: number }>(
    `SELECT match_id AS id, turns, count(*) OVER () AS games FROM ${matchesOf(batch, variant)}
     ORDER BY hash(match_id), match_id LIMIT ${most}`,
  );
  if (matches[0]?.games > most) {
    const each = plan.variants > 1 ? ' of each variant' : '';
    plan.sampling.note(`The charts over turns rest on a sample of ${counted(most, 'game')}${each}.`);
  }
  return matches;
}

/** Each seat counts with its last row at or before each turn, for as long as its game runs. */
function quartileQuery({ batch }: Scope, wanted: string, turns: number[], metrics: readonly string[]): string {
  const quartiles = metrics.map((name) => `quantile_cont(r.${sqlName(name)}, [0.25, 0.5, 0.75])`);
  const isDecided = batch.game.cooperative ? 'NOT m.open_ended' : 'len(m.winners) > 0';
  return `
    WITH grid AS (
      SELECT match_id, s.seat, g.turn, CASE WHEN ${isDecided} THEN NOT s.won END AS lost
      FROM ${tableOf(batch.id, 'seats')} s JOIN ${tableOf(batch.id, 'matches')} m USING (match_id)
      JOIN (SELECT unnest([${turns.join(', ')}]) AS turn) g ON g.turn <= m.turns WHERE ${wanted}
    )
    SELECT grid.turn, grid.seat, grid.lost, [${quartiles.join(', ')}] AS quartiles
    FROM grid ASOF JOIN (FROM ${tableOf(batch.id, 'turns')} WHERE ${wanted}) r
      ON grid.match_id = r.match_id AND grid.seat = r.seat AND grid.turn >= r.turn
    GROUP BY GROUPING SETS ((grid.turn, grid.seat), (grid.turn, grid.lost))`;
}

export async function readTimelines(scope: Scope, variant: string, plan: TimelinePlan): Promise<Timelines> {
  const { store, batch, queries } = scope;
  const none: Timelines = { games: 0, turns: [], running: [], metrics: [] };
  const matches = plan.metrics.length > 0 ? await sampleMatches(scope, variant, plan) : [];
  if (matches.length === 0) return none;
  const wanted = `match_id IN (${matches.map(({ id }) => id).join(', ')})`;
  const [recorded] = await store.all<{ turns: number[]; hasCourse: boolean }>(`
    SELECT list(DISTINCT turn ORDER BY turn) AS turns, count(*) > count(DISTINCT (match_id, seat)) AS "hasCourse"
    FROM ${tableOf(batch.id, 'turns')} WHERE ${wanted}`);
  if (!recorded.hasCourse) return none;

  const { seats } = queries.shape;
  const affordable = Math.floor(POINTS_ON_PAGE / (plan.variants * plan.metrics.length * (seats + 2)));
  const turns = evenlySpaced(recorded.turns, Math.max(LEAST_POINTS, Math.min(MOST_POINTS, affordable)));
  const rows = await store.all<QuartileRow>(quartileQuery(scope, wanted, turns, plan.metrics));
  const byTurn = (belongs: (row: QuartileRow) => boolean): (QuartileRow | undefined)[] => {
    const own = new Map(rows.filter(belongs).map((row) => [row.turn, row]));
    return turns.map((turn) => own.get(turn));
  };
  const bySeat = Array.from({ length: seats }, (_, seat) => byTurn((row) => row.seat === seat));
  const byOutcome = [false, true].map((lost) => byTurn((row) => row.lost === lost));
  return {
    games: matches.length,
    turns,
    running: turns.map((turn) => matches.filter((match) => match.turns >= turn).length),
    metrics: plan.metrics.map((name, index) => {
      const seriesOf = (group: (QuartileRow | undefined)[]): Series => {
        const [low, median, high] = [0, 1, 2].map((part) => group.map((row) => rounded(row?.quartiles[index]?.[part])));
        return { low, median, high };
      };
      return { name, bySeat: bySeat.map(seriesOf), byOutcome: byOutcome.map(seriesOf) };
    }),
  };
}
