import { storedTableOf } from '../../batch/store/layout.ts';
import { readChunks } from '../../batch/store/read-chunk.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';

/** A match, as findings see it. */
export interface PlayedGame {
  id: number;
  variant: string;
  seed: number;
  rotation: number;
  turns: number;
  capped: boolean;
  /** Whether `turns` is only a lower bound. */
  openEnded: boolean;
  /** -1 without a sole winner. */
  winner: number;
  digest: string;
  /** By seat: its `player` and its labels. */
  seats: Record<string, string | null>[];
  /** Each turn at which a seat took the lead, in order. Left out when that was not read. */
  leads?: { turn: number; seat: number }[];
  /** By content, such as "built barracks", the seats that had picked it by the game's midpoint. */
  picks?: Map<string, number[]>;
}

/** Findings read a batch's first matches only, so that they stay quick. Turns and events are the costlier. */
const MOST_MATCHES = 10_000;
const MOST_MATCHES_IN_DETAIL = 2_000;

async function readMatches({ store, batch }: Scope): Promise<PlayedGame[]> {
  const table = tableOf(batch.id, 'matches');
  // Finding the last id first saves sorting every column of every match.
  const [{ lastId }] = await store.all<{ lastId: number | null }>(
    `SELECT max(match_id) AS "lastId" FROM (SELECT match_id FROM ${table} ORDER BY match_id LIMIT ${MOST_MATCHES})`,
  );
  const result = await store.connection.run(`
    SELECT match_id, variant, seed::DOUBLE, rotation, turns, capped::INTEGER, open_ended::INTEGER, winner_seat, digest
    FROM ${table} WHERE match_id <= ${lastId ?? -1} ORDER BY match_id`);
  const games: PlayedGame[] = [];
  for (const [id, variant, seed, rotation, turns, capped, openEnded, winner, digest] of readChunks(result)) {
    for (let at = 0; at < id.length; at++) {
      games.push({
        id: id[at] as number,
        variant: variant[at] as string,
        seed: seed[at] as number,
        rotation: rotation[at] as number,
        turns: turns[at] as number,
        capped: capped[at] === 1,
        openEnded: openEnded[at] === 1,
        winner: winner[at] as number,
        digest: digest[at] as string,
        seats: [],
      });
    }
  }
  return games;
}

async function readSeats({ store, batch, queries }: Scope, games: readonly PlayedGame[]): Promise<void> {
  const byId = new Map(games.map((game) => [game.id, game]));
  const labels = [{ name: 'player', column: 'player' }, ...queries.shape.perSeat.labels];
  const result = await store.connection.run(`
    SELECT match_id, seat, ${labels.map(({ column }) => sqlName(column)).join(', ')}
    FROM ${tableOf(batch.id, 'seats')} WHERE match_id <= ${games.at(-1)?.id ?? -1}`);
  for (const [id, seat, ...values] of readChunks(result)) {
    for (let at = 0; at < id.length; at++) {
      const own: PlayedGame['seats'][number] = {};
      for (const [index, { name }] of labels.entries()) own[name] = values[index][at] as string | null;
      (byId.get(id[at] as number) as PlayedGame).seats[seat[at] as number] = own;
    }
  }
}

async function readLeads(
  { store, batch }: Scope,
  games: Map<number, PlayedGame>,
  lastId: number,
  standing: string,
): Promise<void> {
  const value = sqlName(standing);
  const changes = await store.all<{ id: number; turn: number; seat: number }>(`
    WITH leaders AS (
      SELECT match_id, turn, arg_max(seat, ${value}) AS seat FROM ${tableOf(batch.id, 'turns')}
      WHERE match_id <= ${lastId} AND ${value} IS NOT NULL GROUP BY match_id, turn
      HAVING max(${value}, 2)[1] > max(${value}, 2)[2]
    )
    SELECT match_id AS id, turn, seat FROM leaders
    QUALIFY seat IS DISTINCT FROM lag(seat) OVER (PARTITION BY match_id ORDER BY turn) ORDER BY match_id, turn`);
  for (const game of games.values()) game.leads = [];
  for (const { id, turn, seat } of changes) games.get(id)?.leads?.push({ turn, seat });
}

async function readPicks({ store, batch }: Scope, games: Map<number, PlayedGame>, lastId: number): Promise<void> {
  const kinds = batch.game.content && Object.keys(batch.game.content).map(sqlText);
  const named = `
    SELECT topic, kind || ' ' || name AS content FROM ${storedTableOf(batch.id, 'topics')}
    WHERE name IS NOT NULL ${kinds ? `AND list_contains([${kinds.join(', ')}], kind)` : ''}`;
  const contents = await store.all<{ content: string }>(`SELECT DISTINCT content FROM (${named}) ORDER BY content`);
  // Late picks are left out: they are more often the fruit of winning than its cause.
  const picks = await store.connection.run(`
    SELECT DISTINCT match_id, place, seat FROM ${storedTableOf(batch.id, 'event_rows')}
    JOIN (SELECT topic, (dense_rank() OVER (ORDER BY content) - 1)::INTEGER AS place FROM (${named})) USING (topic)
    JOIN (SELECT match_id, turns FROM ${tableOf(batch.id, 'matches')}) USING (match_id)
    WHERE match_id <= ${lastId} AND seat IS NOT NULL AND 2 * turn <= turns + 1 ORDER BY ALL`);
  for (const [id, place, seat] of readChunks(picks) as Iterable<Int32Array[]>) {
    for (let at = 0; at < id.length; at++) {
      const game = games.get(id[at]) as PlayedGame;
      const { content } = contents[place[at]];
      game.picks ??= new Map();
      const owners = game.picks.get(content);
      if (owners) owners.push(seat[at]);
      else game.picks.set(content, [seat[at]]);
    }
  }
}

/** The first matches of a batch, in planned order. */
export async function readPlayedGames(scope: Scope, standing: string | undefined): Promise<PlayedGame[]> {
  const games = await readMatches(scope);
  await readSeats(scope, games);
  const inDetail = games.slice(0, MOST_MATCHES_IN_DETAIL);
  const lastId = inDetail.at(-1)?.id;
  if (lastId === undefined || scope.batch.game.cooperative) return games;
  const byId = new Map(inDetail.map((game) => [game.id, game]));
  if (standing !== undefined) await readLeads(scope, byId, lastId, standing);
  await readPicks(scope, byId, lastId);
  return games;
}
