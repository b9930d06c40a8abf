import { judgeGates } from '../app/index.ts';
import { listBatches } from '../app/list.ts';
import { queryBatch } from '../app/sql.ts';
import { toJson } from '../batch/match/trace-json.ts';
import { findBatch } from '../batch/store/batches.ts';
import { listReplays, readReplay } from '../batch/store/replays.ts';
import { StoreFile } from '../batch/store/store-file.ts';

const ORDER_BY_VIEW = {
  games: 'match_id',
  players: 'match_id, seat',
  turns: 'match_id, turn, seat',
  events: 'match_id, position',
  errors: 'match_id',
  knobs: 'variant, knob',
};

/** All that users can read of a store: each batch's listing, views, verdicts and replays. */
export async function describeStore(db: string): Promise<object[]> {
  const batches: object[] = [];
  for (const listing of await listBatches({ db })) {
    const { batch } = listing;
    const views: Record<string, object[]> = {};
    for (const [view, order] of Object.entries(ORDER_BY_VIEW)) {
      const { columns, rows } = await queryBatch(`FROM ${view} ORDER BY ${order}`, { db, batch });
      views[view] = rows.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
    }
    const judged = await judgeGates({ db, batch });
    const gates = judged.gates.map(({ name, variant, verdict, value }) => ({ name, variant, verdict, value }));
    const replays = await new StoreFile(db).read(async (store) => {
      const { id } = await findBatch(store, batch);
      const listed = await listReplays(store, id);
      return JSON.parse(toJson(await Promise.all(listed.map((match) => readReplay(store, id, match.id)))));
    });
    batches.push({ listing, views, verdict: judged.verdict, gates, replays });
  }
  return batches;
}
