import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError, judgeGates, runExperiment } from '../../app/index.ts';
import { listBatches } from '../../app/list.ts';
import { queryBatch } from '../../app/sql.ts';
import { diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const FAULTS = [
  ['throws', 1, 'RangeError: the dice fell off the table (dice.mjs:'],
  ['exits', 2, 'process.exit(7)'],
  ['spins for ever', 3, 'still running after 2 s'],
  ['waits for ever', 4, 'still running after 2 s'],
  ['throws from a timer', 5, 'SyntaxError'],
  ['returns nothing', 6, 'outcome is empty'],
];

const newStore = () => join(scratchFolder(), 'results.duckdb');
const run = (keys, options = {}) =>
  runExperiment({ game: diceGame, ...keys }, { db: newStore(), report: false, ...options });
const query = async (db, sql) => (await queryBatch(sql, { db })).rows;

test('the digest is the same for 1, 2 and 5 workers, and differs for other settings', async () => {
  const keys = { seeds: 300, rotate_seats: true, players: ['a', { ai: 'b', boost: 1 }] };
  const digests = [];
  for (const workers of [1, 2, 5]) digests.push((await run(keys, { workers })).digest);
  expect(new Set(digests).size).toBe(1);
  expect((await run({ ...keys, set: { goal: 31 } })).digest).not.toBe(digests[0]);
});

test('a run without gates still shows how its games went', async () => {
  const { summary } = await run({ seeds: 4, players: [{ ai: 'quick', boost: 30 }, 'plain'] });
  expect(summary.map(({ name, value }) => `${name} ${value}`)).toEqual([
    'game length 1',
    'seat 0 wins 1',
    'nobody wins 0',
  ]);
});

test('options follow a player around the seats, and become its labels', async () => {
  const db = newStore();
  await run({ seeds: 1, rotate_seats: true, players: ['plain', { ai: 'quick', boost: 30 }] }, { db });
  expect(await query(db, 'SELECT rotation, winner_seat, winner.player, winner.boost FROM games')).toEqual([
    [0, 1, 'quick', '30'],
    [1, 0, 'quick', '30'],
  ]);
});

test('every turn is stored, and the limit is played in full', async () => {
  const db = newStore();
  const { games } = await run({ seeds: 3, turn_limit: 2500, set: { goal: 100_000 } }, { db });
  expect(games).toEqual({ planned: 3, played: 3, capped: 3, errored: 0 });
  expect(await query(db, 'SELECT count(*), count(distance), max(turn) FROM turns')).toEqual([[15_000, 15_000, 2500]]);
  expect(await query(db, 'SELECT DISTINCT turns, reason, winner_seat, winner, best FROM games')).toEqual([
    [2500, 'capped', -1, null, null],
  ]);
  expect(await query(db, 'SELECT (SELECT count(*) FROM events) = sum(total.sixes) FROM games')).toEqual([[true]]);
});

test.each(FAULTS)('a match that %s costs only itself', async (_, fault, message) => {
  const db = newStore();
  // Seed 3 comes late, so that it shares its job with sound matches.
  const result = await run({ seeds: ['10..69', 3, '70..99'], set: { fault }, match_timeout: 2 }, { db });
  expect(result).toMatchObject({
    verdict: 'error',
    games: { planned: 91, played: 90, errored: 1 },
    errors: [{ seed: 3 }],
  });
  expect(result.errors[0].message).toContain(message);
  expect(await query(db, 'SELECT count(DISTINCT seed), min(seed) FROM turns')).toEqual([[90, 10]]);
});

test('time in the queue does not count toward a timeout', async () => {
  const { games } = await run({ seeds: 3, set: { pause_ms: 1200 }, match_timeout: 2.2 }, { workers: 1 });
  expect(games.errored).toBe(0);
});

test("an undeclared game's metrics are checked against its first match, and nothing is left behind", async () => {
  const db = newStore();
  const refused = run({ seeds: 5_000_000, gates: [{ mean: 'p0.distanse', at_most: 1 }] }, { db });
  await expect(refused).rejects.toThrow(InputError);
  await expect(refused).rejects.toThrow('Did you mean distance?');
  expect(await listBatches({ db })).toEqual([]);
});

test('a stopped run keeps its finished matches, and its gates cannot pass', async () => {
  const db = newStore();
  const stop = new AbortController();
  const onProgress = ({ finished }) => finished >= 4 && stop.abort(new Error('enough'));
  const keys = { seeds: 1000, set: { pause_ms: 20 }, gates: [{ share: 'not capped', at_least: 0.5 }] };
  await expect(run(keys, { db, signal: stop.signal, onProgress })).rejects.toThrow('enough');
  const result = await judgeGates({ db });
  expect(result).toMatchObject({
    partial: true,
    digest: null,
    verdict: 'inconclusive',
    gates: [{ verdict: 'inconclusive', value: 1 }],
  });
  expect(result.games.played).toBeGreaterThanOrEqual(4);
});

test('two runs in one process share a store without losing rows', async () => {
  const db = newStore();
  await Promise.all(['a', 'b'].map((name) => run({ name, seeds: 200 }, { db })));
  expect((await listBatches({ db })).map(({ games }) => games.played)).toEqual([200, 200]);
});

test("a stored batch is judged again, with other gates that use the batch's metrics", async () => {
  const db = newStore();
  const first = await run(
    { metrics: { lead: 'highest.distance - lowest.distance' }, gates: [{ mean: 'lead', at_least: 0 }] },
    { db },
  );
  expect((await judgeGates({ db })).gates).toEqual(first.gates);
  const again = await judgeGates({ db, batch: first.batch, gates: { gates: [{ mean: 'lead', at_most: -1 }] } });
  expect([again.verdict, again.gates[0].value]).toEqual(['fail', first.gates[0].value]);
});
