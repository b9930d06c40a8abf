// A log may list each game twice, once from each side, with any number of rows between the two.
import { DRAWN, hashOf } from '../cells.ts';
import type { LogFile, LogRecord } from '../log-file.ts';
import type { Keys, Stage } from '../staging/stage.ts';
import { EACH_IS_A_GAME, ENOUGH_GAMES } from './not-games.ts';
import type { Plan } from './plan.ts';
import { cellOf, textOf } from './sample.ts';

/** The side of a record whose two seats are alike in every way. The others are 0 and 1. */
const EITHER = 2;
const SIDES = 3;

/** What both sides of a game would say alike, as a hash, and in the remainder by `SIDES` which of them says it. */
export function viewpointOf(record: LogRecord, { seats }: Plan, all: readonly Keys[], ids: readonly unknown[]): number {
  const isPlaced = seats[0].keys.some(({ name }) => name === 'seat' || name === 'first');
  const [own, rival] = all.map(({ player, seat, won, payoff, winner }, at) => {
    const twins = seats[at].values.filter(({ name }) => seats[1 - at].values.some((other) => other.name === name));
    const cells = twins.map(({ name, source, item }) => `${name} ${textOf(cellOf(record, source, item))}`);
    const result = won === 1 || won === DRAWN ? won : payoff;
    return JSON.stringify([player, isPlaced && seat, result, winner === player, cells.sort()]);
  });
  return SIDES * hashOf([ids, [own, rival].sort()]) + (own === rival ? EITHER : Number(own < rival));
}

/** Where nearly every record has a twin from the other side, refuses them, or under `--duplicates` keeps one side's. */
export async function settleBothViews(stage: Stage, files: readonly LogFile[]): Promise<void> {
  const { store, options } = stage;
  if (!stage.buffer.has('viewpoint') || options.duplicates === 'split') return;
  const views = `WITH views AS (
      SELECT record, file, line, viewpoint::BIGINT // ${SIDES} AS alike, CASE viewpoint % ${SIDES}
        WHEN ${EITHER} THEN row_number() OVER (PARTITION BY viewpoint ORDER BY record) % 2 ELSE viewpoint % ${SIDES} END AS side
      FROM (SELECT DISTINCT record, file, line, viewpoint FROM rows WHERE viewpoint IS NOT NULL)
    ), sides AS (
      SELECT alike, side, count(*) AS records, ${options.duplicates === 'last' ? '-max' : 'min'}(record) AS place
      FROM views GROUP BY ALL
    ), spare AS (
      SELECT *, max(records) OVER (PARTITION BY alike) AS most FROM sides
      QUALIFY row_number() OVER (PARTITION BY alike ORDER BY records DESC, place) = 2
    )`;
  // Games between the same players with the same result are alike, so both sides must list as many, to within 1%.
  const [{ twins, records, file, line }] = await store.all<Record<string, number>>(`${views}
    SELECT count(*) FILTER (records >= 0.99 * most) AS twins, (SELECT count(*) FROM views) AS records,
      arg_min(file, record) AS file, arg_min(line, record) AS line
    FROM views JOIN spare USING (alike, side)`);
  if (twins < Math.max(ENOUGH_GAMES, 0.45 * records)) return;
  if (!options.duplicates) {
    throw files[file].fault(
      line,
      `each game seems to have two rows, one from each side. To keep one, pass --duplicates first. ${EACH_IS_A_GAME}`,
    );
  }
  const spare = `${views} SELECT record FROM views JOIN spare USING (alike, side)`;
  const [{ count }] = await store.all<{ count: number }>(`SELECT count(*) AS count FROM (${spare})`);
  stage.remarks.leftOut.add("The other side's records of the same games.", files[file].place(line), count);
  await store.run(`DELETE FROM rows WHERE record IN (${spare})`);
  [{ rows: stage.rows }] = await store.all<{ rows: number }>('SELECT count(*) AS rows FROM rows');
}
