import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { compareBatches, exportBatch, importTelemetry, judgeGates, runExperiment } from '../../app/index.ts';
import { queryBatch } from '../../app/sql.ts';
import { scratchFolder } from '../support/scratch.ts';
import { imported } from '../support/telemetry.ts';

const AWKWARD_GAME = `export default {
  name: 'awkward', version: '1', seats: 3,
  play({ rng, event, turnLimit }, record) {
    const turns = Math.min(turnLimit, 2 + rng.int(6));
    for (let turn = 1; turn <= turns; turn++) {
      const seat = () => ({
        gold: rng.int(9) ? rng.float() - 0.5 : null, reason: 1.234, '=cost': 1e21, game: 'x',
        note: ['=1+1', "'@a", 'a,"b"\\nc'][rng.int(3)], build: '007', region: 'NA',
      });
      event({ turn, seat: [0, 1, 2, undefined][rng.int(4)], kind: 'built', name: 'wall' });
      record(turn, [seat(), turn < 3 ? seat() : null, null]);
    }
    const metrics = { battles: rng.int(5), map: '-1' };
    return turns === turnLimit ? { capped: true, metrics } : { winners: turns > 2 ? [rng.int(2)] : [], metrics };
  },
}`;

const gates = {
  seat_metrics: { walls: { events: "kind = 'built'" }, peak: { max: 'gold' } },
  gates: [
    { median: 'turns', at_most: 5 },
    { mean: 'p0.gold + p1.peak + p0.reason + battles', at_least: 3 },
    { mean: 'walls', by: 'seat', at_least: 1 },
    { mean: 'points', by: 'player', at_least: 0.2 },
    { share: `p0.build = '007' AND p0.region = 'NA' AND map = '-1' AND p0."=cost" > 1`, at_least: 1 },
  ],
};

describe('a played batch', () => {
  const folder = scratchFolder({ 'awkward.mjs': AWKWARD_GAME });
  const db = join(folder, 'results.duckdb');
  let played: Awaited<ReturnType<typeof runExperiment>>;
  beforeAll(async () => {
    const game = join(folder, 'awkward.mjs');
    const design = { seeds: 8, turn_limit: 6, players: ['a', 'b', '+c'], rotate_seats: true };
    const variants = { none: {}, other: { players: ['b', 'a', '+c'] } };
    played = await runExperiment({ name: 'played', game, ...design, variants, ...gates }, { db, workers: 1 });
  });
  const exported = async (file, options = {}) => {
    await exportBatch(join(folder, file), { db, batch: 'played', ...options });
    return readFileSync(join(folder, file), 'utf8');
  };

  test.each(['t.csv', 't.tsv.gz', 't.jsonl', 'in [brackets]/t.parquet'])(
    'imports again from %s to the same verdicts and views',
    async (file) => {
      await exported(file);
      const again = await importTelemetry(join(folder, file), { db, gates, turnLimit: 6 });
      expect(again.gates).toEqual(played.gates);
      expect(again.games).toEqual(played.games);
      for (const sql of ['SELECT * EXCLUDE (digest) FROM games', 'FROM events ORDER BY match_id, position']) {
        const [before, after] = await Promise.all([played, again].map(({ batch }) => queryBatch(sql, { db, batch })));
        const objects = ({ columns, rows }) =>
          rows.map((row) => Object.fromEntries(row.map((v, i) => [columns[i], v])));
        expect(objects(after)).toEqual(objects(before));
      }
    },
  );

  test('has no formula in its CSV, and keeps negative numbers as they are', async () => {
    const csv = await exported('guarded.csv');
    expect(csv).not.toMatch(/(?:^|,)"?[=+@]/m);
    for (const text of ["'=cost", "'=1+1", "''@a", "'+c", ',-0.']) expect(csv).toContain(text);
  });

  test('has every view, with seats spread over columns in CSV', async () => {
    for (const view of ['batches', 'players', 'turns', 'events', 'errors', 'knobs']) {
      expect((await exported('view.csv', { view })).split('\n')[0]).toMatch(/^(?:name|variant),/);
    }
    const lines = await exported('games.csv', { view: 'games' });
    expect(lines).toContain(',p0.gold,');
    expect(JSON.parse((await exported('games.ndjson', { view: 'games' })).split('\n')[0]).p2.seat).toBe(2);
  });

  test('is refused for an unknown view or format, and over its own store', async () => {
    await expect(exported('a.csv', { view: 'turn' })).rejects.toThrow('Did you mean turns?');
    await expect(exported('a.xlsx')).rejects.toThrow('.xlsx names no format');
    await expect(exported('results.duckdb', { format: 'csv' })).rejects.toThrow('is also the database');
  });
});

test('an imported batch keeps its ids, its lower bounds and its digest through an export', async () => {
  const first = await imported('game,turn,seat,gold,won\nb-2,5,0,1,\na-1,9,0,,1\na-1,2,0,2,0\n');
  const file = join(first.folder, 'again.csv');
  expect(await exportBatch(file, { db: first.db })).toMatchObject({ rows: 3, format: 'csv' });
  expect(
    readFileSync(file, 'utf8').replace(/,(?:autoplay:batch|"\{.*)?$/gm, ''),
  ).toBe(`game,seed,variant,rotation,turn,seat,player,gold,won,reason,capped,open_ended
a-1,1,base,0,2,0,unknown,2,true,unknown,false,false
a-1,1,base,0,9,0,unknown,,true,unknown,false,false
b-2,2,base,0,5,0,unknown,1,false,unknown,false,true
`);
  const before = await first.rows('FROM games');
  expect((await importTelemetry(file, { db: first.db })).digest).toBe(first.digest);
  expect(await first.rows('FROM games')).toEqual(before);
});

describe('an export keeps the verdict', () => {
  const GAME = `export default { seats: 2, knobs: { pace: 1 }, play({ seed, knobs, rng }, record) {
    if (knobs.pace === 9 && seed === 2) throw new Error('too slow');
    record(knobs.pace * (5 + rng.int(3)), [{}, {}]);
    return knobs.pace === 3 ? { winners: [], reason: 'crash' } : { winners: [rng.int(2)], reason: 'goal' };
  } }`;
  const slower = { mean: 'turns', change: 'relative', at_most: 0.1 };

  test.each([
    ['of a change from its reference', { variants: { old: {}, new: { set: { pace: 2 } } } }, slower, 'fail'],
    ["of a sweep's gates, which do not block", { sweep: { pace: [1, 2] } }, { mean: 'turns', at_most: 8 }, 'pass'],
    [
      'of matchups beside variants, and their ratings',
      { matchups: { deck: ['z', 'y', 'x'], mirrors: true }, variants: { old: {}, new: { set: { pace: 2 } } } },
      slower,
      'fail',
    ],
    ['of games that are all drawn', { set: { pace: 3 } }, { share: 'winner_seat = 0', at_least: 0.3 }, 'fail'],
    ['of a crash', { set: { pace: 9 } }, { mean: 'turns', at_least: 1 }, 'error'],
    [
      'of seeds that were added until it was decided',
      { until_decided: { max_seeds: 200 } },
      { share: 'winner_seat = 0', at_most: 0.7, confidence: 0.95 },
      'pass',
    ],
  ])('%s', async (_, design, gate, verdict) => {
    const folder = scratchFolder({ 'game.mjs': GAME });
    const [db, file] = [join(folder, 'results.duckdb'), join(folder, 'games.csv')];
    const experiment = { game: join(folder, 'game.mjs'), seeds: 6, players: ['a', 'b'], gates: [gate], ...design };
    const played = await runExperiment(experiment, { db, workers: 1, replays: 0 });
    await exportBatch(file, { db });
    const again = await importTelemetry(file, { db, gates: { gates: [gate] } });
    expect([played.verdict, again.verdict, again.games, again.gates]).toEqual([
      verdict,
      verdict,
      played.games,
      played.gates,
    ]);
    expect([again.matrix, again.studies]).toEqual([played.matrix, played.studies]);
    expect(again.errors.map(({ seed, command }) => [seed, command])).toEqual(
      played.errors.map(({ seed }) => [seed, '']),
    );
  });
});

test('imported games pair only when they have the same ids, also through a baseline or an export', async () => {
  const week = (name, lengths) =>
    `game,white,black,winner,turns\n${lengths.map((turns, at) => `${name}-${at},a,b,a,${turns}`).join('\n')}`;
  const folder = scratchFolder({
    'one.csv': week('one', [9, 10, 11]),
    'two.csv': week('two', [9, 10, 11, ...Array(27).fill(20)]),
  });
  const [db, baseline, again] = ['results.duckdb', 'baseline.json', 'again.csv'].map((name) => join(folder, name));
  await importTelemetry(join(folder, 'one.csv'), { db });
  await judgeGates({ db, saveBaseline: baseline });
  await importTelemetry(join(folder, 'two.csv'), { db });
  const gates = { gates: [{ mean: 'turns', versus: 'baseline', change: 'relative', at_most: 0.1 }] };
  expect((await judgeGates({ db, baseline, gates })).gates).toMatchObject([{ verdict: 'fail', value: 0.9 }]);
  await exportBatch(again, { db, batch: 'one' });
  await importTelemetry(again, { db });
  expect((await compareBatches('again', 'two', { db })).paired).toBe(false);
  expect((await compareBatches('again', baseline, { db })).paired).toBe(true);
});

test('ids that only count the games leave none out, and seeds pair as played ones do', async () => {
  const week = (lengths) =>
    `game,white,black,winner,turns\n${lengths.map((turns, at) => `${at + 1},a,b,a,${turns}`).join('\n')}`;
  const folder = scratchFolder({ 'one.csv': week([9, 10, 11]), 'two.csv': week([9, 10, 11, ...Array(27).fill(20)]) });
  const [db, again] = ['results.duckdb', 'again.csv'].map((name) => join(folder, name));
  const isPaired = async (a, b) => (await compareBatches(a, b, { db })).paired;
  await importTelemetry(join(folder, 'one.csv'), { db, name: 'short', map: { seed: 'game' } });
  await importTelemetry(join(folder, 'two.csv'), { db, name: 'long', map: { seed: 'game' } });
  await importTelemetry(join(folder, 'two.csv'), { db, name: 'counted' });
  await exportBatch(again, { db });
  await importTelemetry(again, { db });
  const saveBaseline = join(folder, 'counted.json');
  await judgeGates({ db, batch: 'counted', saveBaseline });
  expect([
    await isPaired(saveBaseline, 'short'),
    await isPaired('short', 'long'),
    await isPaired('short', 'counted'),
    await isPaired('short', 'again'),
  ]).toEqual([false, true, false, false]);
});
