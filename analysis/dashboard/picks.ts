import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';
import type { ContentPick, VariantView } from './data.ts';
import { matchesOf } from './measures.ts';
import { shareOf } from './outcomes.ts';
import type { Sampling } from './sampling.ts';

const MOST_KINDS = 12;
const MOST_NAMES = 300;

interface PickRow {
  kind: string;
  name: string;
  /** Whether every event of this kind belongs to a seat. */
  bySeat: boolean;
  count: number;
  won: number | null;
  firstTurn: number;
}

/** For each kind of event with names, how often each name occurs: per seat, or per game if some have no seat. */
export async function readPicks(
  { store, batch }: Scope,
  variant: string,
  sampling: Sampling,
): Promise<VariantView['picks']> {
  const own = `(SELECT match_id, seed FROM ${matchesOf(batch, variant)})`;
  const [totals] = await store.all<{ seat: number; game: number; seeds: number }>(
    `SELECT count(*) AS seat, count(DISTINCT match_id) AS game, count(DISTINCT seed) AS seeds
     FROM ${tableOf(batch.id, 'seats')} JOIN ${own} USING (match_id)`,
  );
  const rows = await store.all<PickRow>(
    `WITH named AS (FROM ${tableOf(batch.id, 'events')} SEMI JOIN ${own} USING (match_id) WHERE name IS NOT NULL),
     kinds AS (SELECT kind, count(seat) = count(*) AS by_seat FROM named GROUP BY kind),
     firsts AS (
       SELECT kind, name, by_seat, match_id, CASE WHEN by_seat THEN seat END AS seat, min(turn) AS turn
       FROM named JOIN kinds USING (kind) GROUP BY ALL
     )
     SELECT kind, name, by_seat AS "bySeat", count(*) AS count, median(turn)::DOUBLE AS "firstTurn",
       count(*) FILTER (won) / count(won) AS won
     FROM firsts LEFT JOIN (SELECT match_id, seat, won FROM ${tableOf(batch.id, 'seats')}) USING (match_id, seat)
     GROUP BY kind, name, by_seat
     QUALIFY row_number() OVER (PARTITION BY kind ORDER BY count(*) DESC, name) <= ${MOST_NAMES + 1}
     ORDER BY kind, count DESC, "firstTurn", name`,
  );
  const declared = new Map(Object.entries(batch.game.content ?? {}));
  const kinds = [...new Set([...declared.keys(), ...rows.map(({ kind }) => kind)])];
  return sampling.first(kinds, MOST_KINDS, 'kinds of event').map((kind) => {
    const picked = rows.filter((row) => row.kind === kind);
    const unit = picked[0]?.bySeat === false ? 'game' : 'seat';
    const isCut = picked.length > MOST_NAMES;
    if (isCut) sampling.note(`Pick rates show the ${MOST_NAMES} most common names of a kind.`);
    const never = (isCut ? [] : (declared.get(kind) ?? []))
      .filter((name) => !picked.some((row) => row.name === name))
      .map((name) => ({ name, count: 0, won: null, firstTurn: null }));
    const names = [...picked.slice(0, MOST_NAMES), ...never].map(
      ({ name, count, won, firstTurn }): ContentPick => ({
        ...shareOf(name, count, totals[unit], totals.seeds),
        won,
        firstTurn,
      }),
    );
    return { kind, unit, names };
  });
}
