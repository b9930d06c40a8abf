import { sqlName } from '../../batch/store/sql-text.ts';
import type { Store } from '../../batch/store/store.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from './scope.ts';
import { stageView } from './stages.ts';

const BATCHES = `
  SELECT name, id, experiment ->> 'name' AS experiment, created_at::TIMESTAMP AS created_at,
    CASE WHEN digest IS NULL THEN 'partial' ELSE 'complete' END AS status, planned, digest,
    game ->> 'name' AS game, game ->> 'version' AS game_version, game ->> 'dataDigest' AS data_digest,
    provenance ->> 'harnessVersion' AS harness_version, provenance ->> 'nodeVersion' AS node_version,
    provenance ->> 'gitCommit' AS git_commit, (provenance ->> 'gitDirty')::BOOLEAN AS git_dirty,
    provenance ->> 'command' AS command, b.experiment::JSON AS definition, knobs::JSON AS knobs
  FROM store.main.autoplay_batches b ORDER BY id`;

/** The SQL behind each of a batch's public views. */
export function viewQueries({ batch, queries }: Scope): Record<string, string> {
  const withKeys = (columns: string, rows: string): string =>
    `SELECT m.variant, m.seed, m.rotation, ${columns}, match_id
     FROM ${rows} r JOIN ${tableOf(batch.id, 'matches')} m USING (match_id)`;
  const metrics = queries.shape.perSeat.metrics.map(({ column }) => `r.${sqlName(column)}`);
  return {
    batches: BATCHES,
    games: `SELECT * EXCLUDE ("#turns") FROM (${queries.matches()}) ORDER BY match_id`,
    players: `${withKeys('r.* EXCLUDE (match_id)', `(${queries.seats()})`)} ORDER BY match_id, r.seat`,
    turns: withKeys(['r.turn', 'r.seat', ...metrics].join(', '), tableOf(batch.id, 'turns')),
    events: withKeys('r.* EXCLUDE (match_id, position), r.position', tableOf(batch.id, 'events')),
    stages: `${withKeys('r.* EXCLUDE (match_id, "#stage")', `(${stageView(queries)})`)} ORDER BY match_id, "#stage", r.seat`,
    errors: `SELECT * EXCLUDE (match_id), match_id FROM ${tableOf(batch.id, 'errors')} ORDER BY match_id`,
    knobs: `
      SELECT v.value ->> 'name' AS variant, k.key AS knob,
        CASE k.value::VARCHAR WHEN 'true' THEN 1 WHEN 'false' THEN 0 ELSE k.value::DOUBLE END AS value
      FROM store.main.autoplay_batches b, json_each(b.experiment, '$.variants') v,
        json_each(json_merge_patch(b.knobs, v.value -> 'set')) k
      WHERE b.id = ${batch.id} ORDER BY v.id, knob`,
  };
}

/** Makes the views for this connection alone. */
export async function createViews(store: Store, scope: Scope): Promise<string[]> {
  const views = Object.entries(viewQueries(scope));
  for (const [name, sql] of views) await store.run(`CREATE OR REPLACE TEMP VIEW ${name} AS ${sql}`);
  return views.map(([name]) => name);
}
