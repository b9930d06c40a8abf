import { readChunks } from '../../batch/store/read-chunk.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import type { Seat } from '../../sim/core/rules.ts';
import type { Scope } from '../scope/scope.ts';
import { tableIn, type Window } from '../scope/windows.ts';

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
  /** In ascending order. */
  winners: Seat[];
  /** Set when nobody knows who would have won. */
  isUnknown: boolean;
  digest: string;
  /** By seat: its `player` and its labels. */
  seats: Record<string, string | null>[];
  /** Each team's seats. In a game without teams, each seat is one. */
  teams: Seat[][];
  /** Each turn at which a team took the lead, in order. Left out when that was not read. */
  leads?: { turn: number; team: number }[];
}

/** The games that these windows pick, by id and in planned order, as yet without teams. */
export async function readPlayedGames(scope: Scope, windows: readonly Window[]): Promise<Map<number, PlayedGame>> {
  const { store, batch, queries } = scope;
  const labels = [{ name: 'player', column: 'player' }, ...queries.shape.perSeat.labels];
  const { isLengthUnknown, isWinnerUnknown } = await scope.unknowns();
  const games = new Map<number, PlayedGame>();
  await scope.forEachOf(windows, async (window) => {
    const matches = await store.connection.run(`
      SELECT match_id, variant, seed::DOUBLE, rotation, turns, capped::INTEGER, ${isLengthUnknown}::INTEGER,
        ${isWinnerUnknown}::INTEGER, digest
      FROM ${tableIn(batch.id, 'matches', window)} ORDER BY match_id`);
    for (const [id, variant, seed, rotation, turns, capped, openEnded, isUnknown, digest] of readChunks(matches)) {
      for (let at = 0; at < id.length; at++) {
        games.set(id[at] as number, {
          id: id[at] as number,
          variant: variant[at] as string,
          seed: seed[at] as number,
          rotation: rotation[at] as number,
          turns: turns[at] as number,
          capped: capped[at] === 1,
          openEnded: openEnded[at] === 1,
          winners: [],
          isUnknown: isUnknown[at] === 1,
          digest: digest[at] as string,
          seats: [],
          teams: [],
        });
      }
    }
    const seats = await store.connection.run(`
      SELECT match_id, won::INTEGER, ${labels.map(({ column }) => sqlName(column)).join(', ')}
      FROM ${tableIn(batch.id, 'seats', window)} ORDER BY match_id, seat`);
    for (const [id, won, ...values] of readChunks(seats)) {
      for (let at = 0; at < id.length; at++) {
        const game = games.get(id[at] as number) as PlayedGame;
        const own: PlayedGame['seats'][number] = {};
        for (const [index, { name }] of labels.entries()) own[name] = values[index][at] as string | null;
        if (won[at] === 1) game.winners.push(game.seats.length);
        game.seats.push(own);
      }
    }
  });
  return games;
}

/**
 * Notes who leads a game after its next turn: the team whose seats have the highest mean standing.
 * @param allowsTies Whether some teams, but not all, can lead together. Otherwise a tie leaves the lead where it was.
 */
export function followLead(
  game: PlayedGame,
  turn: number,
  standings: readonly (number | undefined)[],
  allowsTies: boolean,
): void {
  game.leads ??= [];
  const before = game.leads.at(-1)?.team;
  let [best, leader, tied, present] = [-Infinity, -1, 0, 0];
  for (let team = 0; team < game.teams.length; team++) {
    let total = 0;
    let seats = 0;
    for (const seat of game.teams[team]) {
      total += standings[seat] ?? 0;
      seats += Number(standings[seat] !== undefined);
    }
    if (seats === 0) continue;
    present++;
    const mean = total / seats;
    if (mean > best || (mean === best && team === before)) leader = team;
    if (mean >= best) tied = mean > best ? 1 : tied + 1;
    best = Math.max(best, mean);
  }
  if (tied < present && (tied === 1 || allowsTies) && leader !== before) game.leads.push({ turn, team: leader });
}

/** Gives the games in a window their `leads`. */
export async function readLeads(
  { store, batch }: Scope,
  games: ReadonlyMap<number, PlayedGame>,
  window: Window,
  standing: string,
  allowsTies: (game: PlayedGame) => boolean,
): Promise<void> {
  const value = sqlName(standing);
  const rows = await store.connection.run(`
    SELECT match_id, turn, seat, ${value} FROM ${tableIn(batch.id, 'turns', window)}
    WHERE ${value} IS NOT NULL ORDER BY match_id, turn`);
  let game: PlayedGame | undefined;
  let lastTurn = 0;
  let standings: number[] = [];
  for (const [id, turn, seat, values] of readChunks(rows) as Iterable<ArrayLike<number>[]>) {
    for (let at = 0; at < id.length; at++) {
      if (id[at] !== game?.id || turn[at] !== lastTurn) {
        if (game) followLead(game, lastTurn, standings, allowsTies(game));
        game = games.get(id[at]);
        lastTurn = turn[at];
        standings = [];
      }
      standings[seat[at]] = values[at];
    }
  }
  if (game) followLead(game, lastTurn, standings, allowsTies(game));
}
