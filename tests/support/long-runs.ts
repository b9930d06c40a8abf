import { setTimeout as sleep } from 'node:timers/promises';
import { listBatches } from '../../app/list.ts';
import { queryBatch } from '../../app/sql.ts';

/** Resolves once `condition` holds. The test's own timeout bounds the wait. */
export async function until(condition, everyMs = 25) {
  while (!(await condition())) await sleep(everyMs);
}

/** Resolves once a store's latest batch holds more than this many matches. */
export function untilPlayed(db, count = 0) {
  return until(async () => (await listBatches({ db })).at(-1)?.games.played > count, 150);
}

/** Resolves once a started program has written this to stderr. */
export function untilSaid({ child, done }, text) {
  let said = '';
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (more) => {
      said += more;
      if (said.includes(text)) resolve(said);
    });
    done.then(({ stderr }) => reject(new Error(`It ended without saying "${text}": ${stderr}`)));
  });
}

/** Hashes of all that a batch's views hold, which a lost or repeated row would change. */
export async function contentsOf(db, batch) {
  const hashes = ['games', 'players', 'turns', 'events', 'errors'].map(
    (view) => `(SELECT count(*) || ':' || coalesce(sum(hash(r)), 0) FROM ${view} r)`,
  );
  return (await queryBatch(`SELECT ${hashes.join(', ')}`, { db, batch })).rows[0];
}
