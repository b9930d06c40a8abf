import { runExperiment } from '../../app/index.ts';
import type { SeedRange } from '../../batch/experiment/experiment.ts';
import { completeBatch, readBatches } from '../../batch/store/batches.ts';
import { storedTableOf } from '../../batch/store/layout.ts';
import { StoreFile } from '../../batch/store/store-file.ts';
import { PIG } from './command-cost.ts';

const PLAYED = 10_000;

const EXPERIMENT = {
  game: PIG,
  seeds: PLAYED,
  players: ['holder', 'holder'],
  seat_metrics: { halfway: { first_turn: 'score >= 50' } },
  gates: [
    { share: 'won', by: 'seat', at_most: 0.6 },
    { median: 'turns', at_most: 20 },
    { mean: 'highest.score - lowest.score', at_least: 10 },
    { median: 'lowest.halfway', at_most: 10 },
  ],
};

/** Plays two batches of Pig into a store, with and without a head start. */
export async function playPig(db: string): Promise<void> {
  for (const head_start of [0, 5]) await runExperiment({ ...EXPERIMENT, set: { head_start } }, { db });
}

/** Repeats each batch of such a store on later seeds, which is far quicker than playing them, up to this many games. */
export function repeatGames(db: string, games: number): Promise<void> {
  return new StoreFile(db).write(async (store) => {
    for (const batch of await readBatches(store)) {
      for (const table of ['matches', 'seats', 'turn_rows', 'event_rows'] as const) {
        const name = storedTableOf(batch.id, table);
        const own = table === 'matches' ? ', seed + later AS seed, md5(digest || later) AS digest' : '';
        await store.run(`
          INSERT INTO ${name} SELECT played.* REPLACE (match_id + later AS match_id${own})
          FROM range(${batch.planned}, ${games}, ${PLAYED}) copies(later), ${name} played
          WHERE played.match_id < ${PLAYED} ORDER BY later, played.rowid`);
      }
      const seeds: SeedRange[] = [[1, games]];
      await store.run('UPDATE store.main.autoplay_batches SET planned = ?, experiment = ? WHERE id = ?', [
        games,
        JSON.stringify({ ...batch.experiment, seeds }),
        batch.id,
      ]);
      await completeBatch(store, batch);
    }
  });
}
