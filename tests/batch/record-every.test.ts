import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeGates, runExperiment } from '../../app/index.ts';
import { listBatches } from '../../app/list.ts';
import { queryBatch } from '../../app/sql.ts';
import { thinRows } from '../../batch/match/record.ts';
import { diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const newStore = () => join(scratchFolder(), 'results.duckdb');
const atTurn = (turn) => ({ name: 'early', mean: 'p0.distance', at_turn: turn, at_least: 1 });

test('record_every stores fewer turns and always the last, with the same digest and verdicts', async () => {
  const db = newStore();
  const keys = { game: diceGame, seeds: 20, turn_limit: 23, set: { goal: 1000 }, gates: [atTurn(10), atTurn(23)] };
  keys.gates[1].name = 'late';
  const full = await runExperiment(keys, { db, workers: 1, replays: 0 });
  const thin = await runExperiment({ ...keys, record_every: 5 }, { db, workers: 1, replays: 0 });
  expect([thin.digest, thin.gates]).toEqual([full.digest, full.gates]);
  const { rows } = await queryBatch('SELECT DISTINCT turn FROM turns ORDER BY turn', { db });
  expect(rows.flat()).toEqual([5, 10, 15, 20, 23]);
  await expect(judgeGates({ db, gates: { gates: [atTurn(12)] } })).rejects.toThrow(/turn 12.*Use 10 or 15/);
});

test.each([
  [{ gates: [atTurn(7)] }, 'gate "early" looks at turn 7'],
  [{ seat_metrics: { peak: { max: 'distance' } } }, 'seat metric "peak" needs every turn'],
])('what needs a skipped turn is refused before any game is played', async (keys, message) => {
  const db = newStore();
  await expect(runExperiment({ game: diceGame, record_every: 5, ...keys }, { db })).rejects.toThrow(message);
  expect(await listBatches({ db })).toEqual([]);
});

test("each seat's last row at or before a multiple is kept, however sparsely a game records", () => {
  const recorded = fc.uniqueArray(fc.nat(99), { minLength: 1 }).map((cells) => cells.sort((a, b) => a - b));
  fc.assert(
    fc.property(recorded, fc.integer({ min: 2, max: 9 }), (cells, every) => {
      const [turn, seat] = [cells.map((cell) => cell >> 1), cells.map((cell) => cell & 1)];
      const full = { turn, seat, metrics: new Map([['cell', cells]]) };
      const thin = thinRows({ rows: full, events: [] }, every);
      const at = (rows, limit, own) =>
        rows.metrics.get('cell').findLast((_, row) => rows.turn[row] <= limit && rows.seat[row] === own);
      for (let limit = 0; limit < 60; limit += every) {
        for (const own of [0, 1]) expect(at(thin, limit, own)).toBe(at(full, limit, own));
      }
    }),
  );
});
