import { join } from 'node:path';
import { importTelemetry } from '../../app/import.ts';
import { queryBatch } from '../../app/sql.ts';
import { readLogs } from '../../batch/import/read-games.ts';
import { scratchFolder } from './scratch.ts';

export const csvOf = (rows, separator = ',') => rows.map((row) => `${row.join(separator)}\n`).join('');

/** Two-seat games from `[turns, tier of seat 0, tier of seat 1]`. Seat 0 wins each one that ends before turn 300. */
export function gameRows(games) {
  const rowsOf = ([turns, ...tiers], index) =>
    [1, turns].flatMap((turn) =>
      tiers.map((tier, seat) => {
        const isOver = turn === turns && turns < 300;
        const numbers = [turn === 1 ? 1 : tier, turn + seat / 4 + index];
        const outcome = [Number(isOver && seat === 0), isOver ? 'domination' : ''];
        return [index + 1, turn, seat, ['Forêt', 'Sea Folk'][seat], ...numbers, ...outcome];
      }),
    );
  return [['game', 'turn', 'seat', 'faction', 'tier_peak', 'gold', 'won', 'reason'], ...games.flatMap(rowsOf)];
}

/** Imports files, or one CSV text, into a new store. The result can also query that store. */
export async function imported(files, options = {}) {
  const named = typeof files === 'string' ? { 'games.csv': files } : files;
  const folder = scratchFolder(named);
  const db = join(folder, 'results.duckdb');
  const paths = Object.keys(named).map((name) => join(folder, name));
  const result = await importTelemetry(paths, { db, ...options });
  const messages = (remarks) => remarks.map(({ message }) => message).join('\n');
  return {
    ...result,
    db,
    folder,
    warnings: messages(result.imported.warnings),
    leftOut: messages(result.imported.left_out),
    rows: async (sql) => (await queryBatch(sql, { db })).rows,
  };
}

/**
 * The games in some files or one text, without a store. `lines` has one for each: its players, winners, turns and reason.
 * Files in folders are read through their folder.
 */
export function gamesIn(files, options = {}) {
  const named = typeof files === 'string' ? { games: files } : files;
  const folder = scratchFolder(named);
  const paths = [...new Set(Object.keys(named).map((name) => join(folder, name.split('/')[0])))];
  return readLogs(paths, options, async ({ games, context }) => {
    const all = [];
    for await (const some of games) all.push(...some);
    const lineOf = ({ players, record: { winners, turns, reason }, openEnded }) =>
      `${players.map(({ ai }) => ai.replace('unknown', '?')).join(' ')} > ${winners.join('+') || '-'} @${turns}${openEnded ? '+' : ''} ${reason.replace('unknown', '')}`.trim();
    const last = (name, { record: { rows } }) =>
      [...new Set(rows.seat)].sort().map((seat) => rows.metrics.get(name)?.[rows.seat.lastIndexOf(seat)]);
    return { all, context, lines: all.map(lineOf), finals: (name) => all.map((game) => last(name, game)) };
  });
}
