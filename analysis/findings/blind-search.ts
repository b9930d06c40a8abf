import { poolSql } from '../../batch/experiment/strata.ts';
import { POOL } from '../../batch/experiment/study.ts';
import { BLIND_SEARCH_METRIC } from '../../batch/match/record.ts';
import { gameColumnsOf } from '../../batch/store/columns.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';
import { EXAMPLE_SEEDS, type Finding } from './finding.ts';
import { outOf } from './phrases.ts';

const LEAST_BLIND_SHARE = 0.5;

/** Variants in most of whose games search could not tell its actions apart. It reads every game. */
export async function findBlindSearch({ store, batch }: Scope): Promise<Finding[]> {
  const columns = await gameColumnsOf(store, batch.id, 'matches');
  if (!columns.some(({ name }) => name === BLIND_SEARCH_METRIC)) return [];
  const metric = sqlName(BLIND_SEARCH_METRIC);
  const rows = await store.all<{ variant: string; games: number; blind: number; seeds: number[] }>(`
    SELECT ${poolSql(batch.experiment)} AS variant, count(*) AS games, count(${metric}) AS blind,
      list_sort(list(DISTINCT seed::DOUBLE) FILTER (${metric} IS NOT NULL))[:${EXAMPLE_SEEDS}] AS seeds
    FROM ${tableOf(batch.id, 'matches')} GROUP BY 1 ORDER BY min(match_id)`);
  return rows
    .filter(({ games, blind }) => blind > LEAST_BLIND_SHARE * games)
    .map(({ variant, games, blind, seeds }) => ({
      kind: 'blind_search',
      message: `Search could not tell its actions apart in ${outOf(blind, games)}, so its play there is no better than random. Give the game a value function (and mcts a low rolloutLimit), or let mcts follow a scripted player in its rollouts (rollout).`,
      seeds,
      ...(variant !== POOL && { variant }),
    }));
}
