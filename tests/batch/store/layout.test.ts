import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packResults, unpackResults } from '../../../batch/match/packing.ts';
import { Recorder } from '../../../batch/match/recorder.ts';
import { ResultsBuilder } from '../../../batch/match/results.ts';
import { appendResults } from '../../../batch/store/append.ts';
import { createBatchTables } from '../../../batch/store/columns.ts';
import { copyMatches } from '../../../batch/store/copy.ts';
import { StoreFile, withScratchStore } from '../../../batch/store/store-file.ts';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';

const GOLD = { matches: [], seats: [{ name: 'gold', type: 'DOUBLE' }] };
const EDGES = [7, 15, 31].flatMap((bits) => [2 ** bits - 1, 2 ** bits, -(2 ** bits), -(2 ** bits) - 1]);

const maybe = (arbitrary) => fc.option(arbitrary, { freq: 3 });
const number = maybe(
  fc.oneof({ weight: 8, arbitrary: fc.nat(99) }, fc.constantFrom(...EDGES), fc.constantFrom(0.1, -2.5, 1e300)),
);
const text = fc.constantFrom('', 'built', "it's a name too long to lie inline", 'null');
const event = fc.record({
  kind: text,
  name: maybe(text),
  place: maybe(text),
  seat: maybe(fc.nat(1)),
  value: number,
  x: number,
  y: number,
});
const match = fc.record({
  rows: fc.array(fc.record({ gold: number, 'late "one"': number }, { requiredKeys: [] }), {
    minLength: 1,
    maxLength: 4,
  }),
  events: fc.array(event, { maxLength: 6 }),
  winners: fc.subarray([0, 1]),
});

function resultsOf(matches) {
  const builder = new ResultsBuilder();
  for (const { id, rows, events, winners } of matches) {
    const recorder = new Recorder(2, 10_000);
    for (const event of events) recorder.recordEvent(event);
    for (const [turn, row] of rows.entries()) recorder.recordTurn(turn + 1, [row, null]);
    const players = [0, 1].map(() => ({ ai: 'plain', options: {} }));
    builder.addMatch({ id, variant: 'base', seed: id, rotation: 0 }, players, recorder.finish({ winners }));
  }
  return unpackResults(packResults(builder.build()));
}

async function expectStored(store, batchId, matches) {
  const read = (table, order) => store.all(`FROM store.batch_${batchId}.${table} ORDER BY match_id, ${order}`);
  const withoutNulls = (rows) =>
    rows.map((row) => Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== null)));
  const turns = matches.flatMap(({ id, rows }) =>
    rows.map((row, at) => ({ ...row, match_id: id, turn: at + 1, seat: 0 })),
  );
  const events = matches.flatMap(({ id, events }) =>
    events.map((event, position) => ({ ...event, match_id: id, turn: 1, position })),
  );
  expect(withoutNulls(await read('turns', 'turn'))).toEqual(withoutNulls(turns));
  expect(await read('events', 'position')).toEqual(events);
  expect((await read('matches', 'seed')).map(({ winners }) => winners)).toEqual(matches.map(({ winners }) => winners));
}

test('turns and events read back as they were recorded, however they are split over jobs, writes and shards', () =>
  withScratchStore(async (store) => {
    const lists = (item) => fc.array(item, { minLength: 1, maxLength: 2 });
    let lastBatch = 0;
    const create = () => createBatchTables(store, ++lastBatch, GOLD).then(() => lastBatch);
    const check = async (shards) => {
      const matches = shards.flat(3).map((one, id) => Object.assign(one, { id }));
      const sources = [];
      for (const writes of shards) {
        const id = await create();
        for (const jobs of writes) await appendResults(store, id, jobs.map(resultsOf));
        await expectStored(store, id, writes.flat(2));
        sources.push({ database: 'store', id });
      }
      const merged = await create();
      await store.transaction(() => copyMatches(store, sources, merged));
      await expectStored(store, merged, matches);
    };
    await fc.assert(fc.asyncProperty(lists(lists(lists(lists(match)))), check), { numRuns: 30 });
  }));

test('gaps and texts keep their rows across chunks', () =>
  withScratchStore(async (store) => {
    const rows = Array.from({ length: 5000 }, (_, turn) => ({ gold: turn % 7 === 3 ? null : turn }));
    const matches = [{ id: 0, rows, events: fc.sample(event, 5000), winners: [] }];
    await createBatchTables(store, 1, GOLD);
    await appendResults(store, 1, [resultsOf(matches)]);
    await expectStored(store, 1, matches);
  }));

test('whole metrics are stored as integers, and still reckon as doubles', () =>
  withScratchStore(async (store) => {
    await createBatchTables(store, 1, GOLD);
    await appendResults(store, 1, [resultsOf([{ id: 0, rows: [{ gold: 2 ** 30 }], events: [], winners: [] }])]);
    expect(await store.all('SELECT typeof(gold) AS type FROM store.batch_1.turn_rows')).toEqual([{ type: 'INTEGER' }]);
    expect(await store.all('SELECT gold * gold AS square FROM store.batch_1.turns')).toEqual([{ square: 2 ** 60 }]);
  }));

test("a store still takes writes after a user's own DuckDB has merged its row groups into larger ones", () =>
  withTemporaryFolder(async (folder) => {
    const file = new StoreFile(join(folder, 'results.duckdb'));
    const rows = Array.from({ length: 10_000 }, (_, gold) => ({ gold }));
    const matches = Array.from({ length: 8 }, (_, id) => ({ id, rows, events: [], winners: [] }));
    await file.write(async (store) => {
      await createBatchTables(store, 1, GOLD);
      await appendResults(store, 1, [resultsOf(matches.slice(0, 7))]);
    });
    const instance = await DuckDBInstance.create(file.path);
    const connection = await instance.connect();
    await connection.run('CREATE TABLE notes AS SELECT 1; CHECKPOINT');
    const groups = await connection.runAndReadAll(
      `SELECT DISTINCT row_group_id FROM pragma_storage_info('batch_1.turn_rows')`,
    );
    connection.closeSync();
    instance.closeSync();
    expect(groups.getRows()).toHaveLength(1);

    await file.write((store) => appendResults(store, 1, [resultsOf(matches.slice(7))]));
    await file.read((store) => expectStored(store, 1, matches));
  }));

test('a kill just after a write that widened one column and added another loses nothing', () =>
  withTemporaryFolder(async (folder) => {
    const file = new StoreFile(join(folder, 'results.duckdb'));
    const matches = [{ gold: 1 }, { gold: 0.5, stone: 2 }].map((row, id) => ({
      id,
      rows: [row],
      events: [],
      winners: [],
    }));
    await file.write(async (store) => {
      await createBatchTables(store, 1, GOLD);
      await appendResults(store, 1, [resultsOf(matches.slice(0, 1))]);
    });
    const script = `
      import { readFileSync } from 'node:fs';
      import { unpackResults } from './dist/batch/match/packing.js';
      import { appendResults } from './dist/batch/store/append.js';
      import { StoreFile } from './dist/batch/store/store-file.js';
      await new StoreFile(process.argv[1]).write(async (store) => {
        await appendResults(store, 1, [unpackResults(readFileSync(0))]);
        process.kill(process.pid, 'SIGKILL');
      });`;
    const input = packResults(resultsOf(matches.slice(1)));
    const { signal } = spawnSync(process.execPath, ['--input-type=module', '-e', script, file.path], { input });
    expect([signal, existsSync(`${file.path}.wal`)]).toEqual(['SIGKILL', true]);
    await file.read((store) => expectStored(store, 1, matches));
    await file.write((store) => expectStored(store, 1, matches));
  }));
