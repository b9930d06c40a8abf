import { InputError } from '../../sim/core/input-error.ts';
import { LIMITS } from '../limits.ts';
import { quoted } from './cells.ts';
import type { Stage } from './stage.ts';

/** How the files' own ids become seeds and seats. None of it depends on the order of the rows. */
export interface Numbering {
  matches: number;
  /** The staged column that gives a game its seed. */
  seedColumn: 'game' | 'seed';
  /** Whether that column holds seeds as they are. Otherwise its values are numbered from 1, in order. */
  keepsIds: boolean;
  /** The id of seat 0, when seats are numbered already. Otherwise each game's seats are numbered in order. */
  firstSeat?: number;
}

/** An id's value, if it is a whole number that JavaScript holds exactly. */
function wholeNumberSql(id: string): string {
  return `CASE WHEN regexp_full_match(${id}, '0|[1-9][0-9]{0,15}') AND TRY_CAST(${id} AS BIGINT) <= ${Number.MAX_SAFE_INTEGER}
    THEN ${id}::BIGINT END`;
}

/** Orders ids so that game2 comes before game10. */
export function compareIds(a: string, b: string): number {
  const padded = (id: string): string => id.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  const [x, y] = padded(a) === padded(b) ? [a, b] : [padded(a), padded(b)];
  return x < y ? -1 : Number(x > y);
}

async function listGames(stage: Stage): Promise<void> {
  const keys = `game, ${stage.sql('variant')} AS variant, ${stage.sql('rotation')} AS rotation`;
  await stage.store.run(`
    CREATE TABLE games AS
    SELECT game, variant, rotation, count(*) AS seats, min(low) AS seed, max(high) AS other_seed, bool_and(whole) AS seeded
    FROM (
      SELECT ${keys}, seat, min(${stage.sql('seed')}) AS low, max(${stage.sql('seed')}) AS high,
        count(${stage.sql('seed')}) = count(*) AS whole
      FROM rows GROUP BY ALL
    ) GROUP BY ALL`);
}

/** Beside a game column, a seed column pairs the variants. It can only do so if it tells the games apart. */
async function canUseSeeds({ store, buffer, remarks }: Stage): Promise<boolean> {
  if (!buffer.has('seed')) return false;
  const [mixed] = await store.all<{ game: string; seed: string; other_seed: string }>(
    'FROM games WHERE seed <> other_seed ORDER BY game LIMIT 1',
  );
  if (mixed) {
    throw new InputError(
      `game ${quoted(mixed.game)} has the seeds ${mixed.seed} and ${mixed.other_seed}. If the seed tells games apart, pass --map game=seed. If not, rename it, as with --map label:dice=seed.`,
    );
  }
  const unfit = await store.all(
    'SELECT 1 FROM games GROUP BY seed, variant, rotation HAVING count(*) > 1 OR NOT bool_and(seeded) LIMIT 1',
  );
  if (unfit.length > 0) {
    remarks.warnings.add('Some games share a seed or lack one, so each game counts as a sample of its own.');
  }
  return unfit.length === 0;
}

async function findFirstSeat({ store, remarks }: Stage, mostSeats: number): Promise<number | undefined> {
  const found = await store.all<{ seat: string }>(`SELECT DISTINCT seat FROM rows LIMIT ${mostSeats + 1}`);
  const ids = found.map(({ seat }) => seat).sort(compareIds);
  const first = Number(ids[0]);
  const isOneCast = ids.length === mostSeats;
  const isCounted = isOneCast && ids.every((id, seat) => id === String(first + seat) && /^\d{1,15}$/.test(id));
  if (!isCounted || first !== 0) {
    remarks.notes.push(
      isOneCast
        ? `Seats: ${ids.map((id, seat) => `${quoted(id)} is p${seat}`).join(', ')}.`
        : "Each game's seats are numbered from p0, in the order of their names. To follow one, use by: player.",
    );
  }
  return isCounted ? first : undefined;
}

export async function planNumbering(stage: Stage): Promise<Numbering> {
  const { store, remarks } = stage;
  await listGames(stage);
  const seedColumn = (await canUseSeeds(stage)) ? 'seed' : 'game';
  const [{ matches, mostSeats, fullest, keepsIds }] = await store.all<
    Pick<Numbering, 'matches' | 'keepsIds'> & { mostSeats: number; fullest: string }
  >(`SELECT count(*) AS matches, max(seats) AS "mostSeats", arg_max(game, seats) AS fullest,
      count(${wholeNumberSql(seedColumn)}) = count(*) AS "keepsIds" FROM games`);
  await store.run('DROP TABLE games');

  if (matches > LIMITS.matchesPerBatch) {
    throw new InputError(`there are ${matches} games, and a batch holds ${LIMITS.matchesPerBatch}. Import fewer.`);
  }
  if (mostSeats > LIMITS.seats) {
    throw new InputError(
      `game ${quoted(fullest)} has ${mostSeats} seats, and the limit is ${LIMITS.seats}. Check the game and seat columns.`,
    );
  }
  if (!keepsIds) {
    const label = seedColumn === 'game' ? 'game' : 'original_seed';
    remarks.notes.push(`Games have seeds from 1, in the order of their ids. The label ${label} keeps each id.`);
  }
  return { matches, seedColumn, keepsIds, firstSeat: await findFirstSeat(stage, mostSeats) };
}
