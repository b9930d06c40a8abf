import { existsSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { InputError, runExperiment } from '../../../app/index.ts';
import { listBatches } from '../../../app/list.ts';
import { removeStoredBatch } from '../../../app/remove.ts';
import { lockHolder } from '../../../batch/store/faults.ts';
import { StoreFile } from '../../../batch/store/store-file.ts';
import { autoplay, diceGame, projectRoot, start } from '../../support/cli.ts';
import { contentsOf, untilSaid } from '../../support/long-runs.ts';
import { scratchFolder } from '../../support/scratch.ts';

const newPath = () => join(scratchFolder(), 'results.duckdb');
const run = (db, keys = {}, options = {}) =>
  runExperiment({ game: diceGame, ...keys }, { db, workers: 1, replays: 0, ...options });

async function writeDuckDb(path, sql) {
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  await connection.run(sql);
  connection.closeSync();
  instance.closeSync();
}

/** Another program, which keeps a database open until its stdin ends. */
async function hold(db) {
  const script = `
    const held = require('@duckdb/node-api').DuckDBInstance.create(process.argv[1], { access_mode: 'READ_ONLY' });
    held.then(() => console.error('holding'));
    process.stdin.resume().on('end', () => held.then((instance) => instance.closeSync()));`;
  const holder = start(process.execPath, ['-e', script, db], { cwd: projectRoot });
  await untilSaid(holder, 'holding');
  return holder.child;
}

test.each([
  ['text', 'not an autoplay store', (db) => writeFileSync(db, 'seed,turns\n1,20\n')],
  ['SQLite', 'not an autoplay store', (db) => writeFileSync(db, `SQLite format 3\0${'\0'.repeat(8000)}`)],
  ["another program's DuckDB", 'belongs to another', (db) => writeDuckDb(db, 'CREATE TABLE sales (id INTEGER)')],
  ['a DuckDB of views', 'belongs to another', (db) => writeDuckDb(db, 'CREATE VIEW one AS SELECT 1')],
  ['a cut-off store', 'cut short or damaged', (db) => run(db).then(() => truncateSync(db, 20_000))],
  [
    'a newer store',
    'a newer autoplay',
    (db) => run(db).then(() => writeDuckDb(db, 'UPDATE autoplay_store SET format_version = 99')),
  ],
])('%s is refused, and keeps every byte', async (_, message, make) => {
  const db = newPath();
  await make(db);
  const before = readFileSync(db);
  for (const attempt of [() => run(db), () => listBatches({ db }), () => removeStoredBatch('1', { db })]) {
    const error = await attempt().catch((thrown) => thrown);
    expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(message)]);
  }
  expect(readFileSync(db).equals(before)).toBe(true);
});

test('a path that cannot hold a store is refused', async () => {
  const folder = scratchFolder({ 'notes.txt': 'mine' });
  mkdirSync(join(folder, 'taken'));
  await expect(run(join(folder, 'notes.txt', 'results.duckdb'))).rejects.toThrow('where a folder is needed');
  await expect(run(join(folder, 'taken'))).rejects.toThrow('this is not a file');
  await expect(run(join(folder, 'x'.repeat(300)))).rejects.toThrow('too long');
});

test("an empty file becomes a store, and a deleted store's log does not reach the next", async () => {
  const db = newPath();
  await run(db, { name: 'old' });
  await writeDuckDb(db, 'PRAGMA disable_checkpoint_on_shutdown; UPDATE autoplay_store SET last_batch_id = 7');
  expect(existsSync(`${db}.wal`)).toBe(true);
  rmSync(db);
  writeFileSync(db, '');
  expect((await run(db, { name: 'new' })).batch).toBe('new-1');
});

test.skipIf(process.platform === 'win32')('a full disk stops the run and spoils nothing', async () => {
  const db = newPath();
  await run(db, { name: 'earlier' });
  const earlier = await contentsOf(db, 'earlier');
  const args = ['run', '--game', diceGame, '--seeds', '3000', '--set', 'goal=300', '--db', db, '--json', '--no-report'];
  // A limit on the size of files makes writes fail as they do on a full disk, and needs no root.
  const limited = ['-c', 'ulimit -f 4000 && exec "$@"', 'sh', process.execPath, join(projectRoot, 'dist/cli/main.js')];
  const { code, stderr } = await start('sh', [...limited, ...args], { cwd: scratchFolder() }).done;
  expect([code, stderr]).toEqual([4, expect.stringContaining('the disk is full')]);
  expect(await contentsOf(db, 'earlier')).toEqual(earlier);

  const resumed = (await autoplay(scratchFolder(), ...args, '--resume')).json;
  expect(resumed).toMatchObject({ batch: 'dice-2', games: { played: 3000 } });
  expect(resumed.digest).toBe((await run(newPath(), { seeds: 3000, set: { goal: 300 } })).digest);
});

test('after a bounded wait, the program that holds the file is named', async () => {
  const db = newPath();
  await run(db);
  const holder = await hold(db);
  const writing = new StoreFile(db, { seconds: 0.2 }).write(async () => {});
  await expect(writing.finally(() => holder.stdin.end())).rejects.toThrow(`(PID ${holder.pid}) has held this file`);
});

test('a run says who keeps it from writing, and loses nothing by the wait', async () => {
  const db = newPath();
  let holding;
  const warnings = [];
  const options = {
    onProgress() {
      holding ??= hold(db);
    },
    onWarning(message) {
      warnings.push(message);
      holding.then(({ stdin }) => stdin.end());
    },
  };
  const { games } = await run(db, { seeds: 2, set: { pause_ms: 2500 } }, options);
  expect(warnings).toEqual([expect.stringContaining(`(PID ${(await holding).pid}) holds this file`)]);
  expect(games.played).toBe(2);
});

test('remove deletes just its batch, whose name is never used again', async () => {
  const db = newPath();
  for (const seeds of [3, 4, 5]) await run(db, { name: 'trial', seeds });
  const kept = [await contentsOf(db, 'trial-1'), await contentsOf(db, 'trial-2')];
  await expect(removeStoredBatch('trial', { db })).rejects.toThrow('Name one of its batches, such as trial-3');
  expect((await autoplay(scratchFolder(), 'remove', 'trial-3', '--db', db)).stdout).toBe('Removed trial-3.\n');
  await expect(removeStoredBatch('trial-3', { db })).rejects.toThrow('holds no batch "trial-3"');
  expect([await contentsOf(db, 'trial-1'), await contentsOf(db, 'trial-2')]).toEqual(kept);
  expect((await run(db, { name: 'trial' })).batch).toBe('trial-4');
});

test("a lock is told from other faults, whatever Windows' language", () => {
  const db = join(scratchFolder({ 'results.duckdb': '' }), 'results.duckdb');
  const refusal = (path, rest) => new Error(`IO Error: Cannot open file "${path}": ${rest}`);
  const inUse = 'Die Datei wird von einem anderen Prozess verwendet.\r\n';
  const named = refusal('C:\\a.duckdb', `${inUse}\nFile is already open in \nC:\\node.exe (PID 52)`);
  expect(lockHolder(named)).toBe('C:\\node.exe (PID 52)');
  expect(lockHolder(refusal(db, inUse))).toBe('another program');
  expect(lockHolder(refusal(newPath(), 'Das System kann die Datei nicht finden.'))).toBeUndefined();
});
