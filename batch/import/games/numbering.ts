import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { compareIds, quoted } from '../cells.ts';
import { NO_SEAT, type Stage } from '../staging/stage.ts';

/** How the files' own ids become seeds and seats. None of it depends on the order of the rows. */
export interface Numbering {
  matches: number;
  /** The staged column that gives a game its seed. */
  seedColumn: 'game' | 'seed';
  /** Whether that column holds seeds as they are. Otherwise its values are numbered from 1, in order. */
  keepsIds: boolean;
  /** The id of seat 0, when seats are numbered already. Otherwise each game's seats are numbered in order. */
  firstSeat?: number;
  seats: number;
  /** Whether each game has one seat of its own, or shows one seat of several. */
  view: 'all' | 'solo' | 'one side';
  /** Whether a seat's number says when it moves. */
  hasSeatOrder: boolean;
  /** The turn on which most games begin, if most begin on one. */
  usualFirstTurn?: number;
}

/** With more different ids than this, and more than any game has seats, a seat column holds players' ids. */
const MOST_SEATS_WITH_GAPS = 8;

/** An id's value, if it is a whole number that JavaScript holds exactly. */
function wholeNumberSql(id: string): string {
  return `CASE WHEN regexp_full_match(${id}, '0|[1-9][0-9]{0,15}') AND TRY_CAST(${id} AS BIGINT) <= ${Number.MAX_SAFE_INTEGER}
    THEN ${id}::BIGINT END`;
}

const gameKeys = (stage: Stage): string =>
  ['game', 'variant', 'rotation'].filter((key) => stage.buffer.has(key)).join(', ');

/** Where each record is a whole game, records that share an id and differ are different games. So are all others then. */
async function splitRestarts(stage: Stage): Promise<void> {
  const { store, remarks, options } = stage;
  if (!stage.buffer.has('hash') || options.duplicates === 'first' || options.duplicates === 'last') return;
  const keys = gameKeys(stage);
  const whole = `FROM rows GROUP BY ${keys} HAVING count(record) = count(*)`;
  const differing = options.duplicates ? 'record' : 'hash';
  const [repeated] = await store.all<{ game: string }>(
    `SELECT game ${whole} AND count(DISTINCT ${differing}) > 1 ORDER BY min(record) LIMIT 1`,
  );
  if (!repeated) return;
  remarks.notes.push(`Ids such as ${quoted(repeated.game)} come more than once, and each of their records is a game.`);
  stage.hasCountedIds = true;
  await store.run(`
    UPDATE rows SET game = rows.game || '#' || occurrence FROM (
      SELECT record, row_number() OVER (PARTITION BY ${keys} ORDER BY record) AS occurrence
      FROM (SELECT DISTINCT ${keys}, record FROM rows SEMI JOIN (SELECT ${keys} ${whole}) USING (${keys}) WHERE hash IS NOT NULL)
    ) numbered WHERE rows.record = numbered.record AND occurrence > 1`);
}

/** The rows whose seats count: a closing record may know the seats of a game's turns by other ids. */
function seatedRows(stage: Stage): string {
  const hasTurns = `EXISTS (FROM rows WHERE ${stage.sql('closing')} IS NULL AND ${stage.sql('record')} IS NULL)`;
  return stage.buffer.has('closing') ? `seat <> '${NO_SEAT}' AND (closing IS NULL OR NOT ${hasTurns})` : 'true';
}

async function listGames(stage: Stage): Promise<void> {
  const keys = `game, ${stage.sql('variant')} AS variant, ${stage.sql('rotation')} AS rotation`;
  await stage.store.run(`
    CREATE TABLE games AS
    SELECT game, variant, rotation, count(*) FILTER (counts) AS seats, min(low) AS seed, max(high) AS other_seed, min(first) AS first
    FROM (
      SELECT ${keys}, seat, min(${stage.sql('seed')}) AS low, max(${stage.sql('seed')}) AS high, min(turn) AS first,
        bool_or(${seatedRows(stage)}) AS counts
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
    'SELECT 1 FROM games GROUP BY seed, variant, rotation HAVING count(*) > 1 OR seed IS NULL LIMIT 1',
  );
  if (unfit.length > 0) {
    remarks.warnings.add('Some games share a seed or lack one, so each game counts as a sample of its own.');
  }
  return unfit.length === 0;
}

type Seats = Pick<Numbering, 'firstSeat' | 'seats' | 'view' | 'hasSeatOrder'>;

async function numberSeats(stage: Stage, mostSeats: number): Promise<Seats> {
  const { store, remarks, seating } = stage;
  const found = await store.all<{ seat: string }>(
    `SELECT DISTINCT seat FROM rows WHERE ${seatedRows(stage)} LIMIT ${LIMITS.seats + 1}`,
  );
  const ids = found.map(({ seat }) => seat).sort(compareIds);
  const [first, last] = [Number(ids[0]), Number(ids.at(-1))];
  const areNumbers = ids.every((id) => /^(?:0|[1-9]\d{0,14})$/.test(id));
  const isOneCast = ids.length === mostSeats;
  const areSeats =
    areNumbers && seating.order !== 'none' && first <= 1 && last - first < Math.max(mostSeats, MOST_SEATS_WITH_GAPS);
  const isCounted = areSeats || (areNumbers && isOneCast && last - first + 1 === ids.length);
  const seats = isCounted ? last - first + 1 : mostSeats;
  const areSides =
    isOneCast &&
    (ids.every((id) => /^(?:p|player|seat)[\s_-]?\d+$/i.test(id)) ||
      /^(?:black,white|first,second|o,x)$/i.test(ids.join()));
  const hasSeatOrder = seating.order !== 'fixed' && ((isCounted && isOneCast) || areSeats || areSides);
  if ((mostSeats > 1 && !isCounted) || (isCounted && first !== 0)) {
    remarks.notes.push(
      isOneCast || isCounted
        ? `Seats: ${ids.map((id, seat) => `${quoted(id)} is p${isCounted ? Number(id) - first : seat}`).join(', ')}.`
        : "Each game's seats are numbered from p0, in the order of their names. To follow one, use by: player.",
    );
  }
  const view = mostSeats > 1 ? 'all' : seats > 1 ? 'one side' : 'solo';
  if (view === 'one side') {
    const guess = seats === 2 ? ' Where that seat neither won nor drew, the other won.' : '';
    remarks.notes.push(
      `Each game shows one of ${seats} seats, and gates by seat or player count only that one.${guess}`,
    );
  }
  if (view === 'solo') remarks.notes.push('Each game is a run of one player.');
  if (view === 'all' && !hasSeatOrder)
    remarks.notes.push('The files give no order of play, so no finding speaks of seats.');
  return { firstSeat: isCounted ? first : undefined, seats, view, hasSeatOrder };
}

export async function planNumbering(stage: Stage): Promise<Numbering> {
  const { store, remarks } = stage;
  await splitRestarts(stage);
  await listGames(stage);
  const seedColumn = (await canUseSeeds(stage)) ? 'seed' : 'game';
  // A game's rows are sorted by its seed, which only one of them may give.
  if (seedColumn === 'seed' && (await store.all('FROM rows WHERE seed IS NULL LIMIT 1')).length > 0) {
    const same = gameKeys(stage)
      .split(', ')
      .map((key) => `rows.${key} IS NOT DISTINCT FROM games.${key}`);
    await store.run(`UPDATE rows SET seed = games.seed FROM games WHERE rows.seed IS NULL AND ${same.join(' AND ')}`);
  }
  const [{ matches, mostSeats, fullest, keepsIds }] = await store.all<
    Pick<Numbering, 'matches' | 'keepsIds'> & { mostSeats: number; fullest: string }
  >(`SELECT count(*) AS matches, max(seats) AS "mostSeats", arg_max(game, seats) AS fullest,
      count(${wholeNumberSql(seedColumn)}) = count(*) AS "keepsIds" FROM games`);
  const [usual] = await store.all<{ first: number }>(
    `SELECT first FROM games GROUP BY first HAVING 2 * count(*) > ${matches}`,
  );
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
  return { matches, seedColumn, keepsIds, usualFirstTurn: usual?.first, ...(await numberSeats(stage, mostSeats)) };
}
