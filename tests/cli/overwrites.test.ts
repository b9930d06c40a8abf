import { appendFileSync, existsSync, linkSync, lstatSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportBatch, importTelemetry, judgeGates, runExperiment } from '../../app/index.ts';
import { autoplay, diceGame, projectRoot, start } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const experiment = {
  name: 'dice',
  game: diceGame,
  players: ['a', 'b'],
  seeds: 3,
  gates: [{ median: 'turns', at_most: 100 }],
};
const LOG = 'game,turn,seat,gold,won\n1,1,0,5,1\n1,1,1,2,0\n';

/** A folder with one stored batch. */
async function played(files = {}) {
  const folder = scratchFolder({ 'e.json': experiment, ...files });
  const at = (name) => join(folder, name);
  const db = at('.autoplay/results.duckdb');
  await runExperiment(experiment, { db, workers: 1, replays: 0 });
  return { folder, at, db, read: (name) => readFileSync(at(name), 'utf8') };
}

test("no command's output replaces a game, an experiment, a store, a log or a note", async () => {
  const work = {
    'race.ts': 'export default { "autoplay_baseline": 1 };',
    'notes.md': '## v1 → v2\n\n**Knights** cost more.\n',
    'index.html': '<!doctype html><title>autoplay</title>',
    'unit.xml': '<?xml version="1.0"?>\n<testsuites name="vitest"/>',
    'log.csv': LOG,
  };
  const { folder, at, read } = await played(work);
  await runExperiment(experiment, { db: at('other.duckdb'), workers: 1, replays: 0 });
  symlinkSync('race.ts', at('soft.xml'));
  linkSync(at('race.ts'), at('hard.xml'));
  const names = [...Object.keys(work), 'e.json', 'other.duckdb', '.autoplay/results.duckdb'];
  const before = names.map(read);
  const commands = [
    'run e.json --junit race.ts',
    'run e.json --save-baseline race.ts',
    'gate --markdown e.json',
    'gate --junit soft.xml',
    'report --report other.duckdb',
    'tune e.json --junit unit.xml',
    'merge other.duckdb --junit hard.xml',
    'import log.csv --markdown notes.md',
    'compare 1 1 --markdown notes.md',
    'replay --seed 1 --report index.html',
    'export -o log.csv',
  ];
  for (const command of commands) {
    const args = command.split(' ');
    const { code, stderr } = await autoplay(folder, ...args);
    expect([code, stderr], command).toEqual([
      2,
      expect.stringMatching(`${args.at(-1)}: this file is not .*left alone`),
    ]);
  }
  expect(names.map(read)).toEqual(before);
});

test('an output replaces an empty file and its own kind, through a link too, and no other kind', async () => {
  const { at, db, read } = await played({ report: '', junit: '', markdown: '', real: '' });
  symlinkSync('real', at('saveBaseline'));
  const kinds = ['report', 'junit', 'markdown', 'saveBaseline'];
  const outputs = Object.fromEntries(kinds.map((kind) => [kind, at(kind)]));
  await judgeGates({ db, ...outputs });
  rmSync(at('.autoplay/.autoplay-outputs'));
  await runExperiment(
    { ...experiment, name: 'second' },
    { db, workers: 1, replays: 0, baseline: at('real'), ...outputs },
  );
  for (const kind of kinds) {
    expect(read(kind)).toContain('second');
    await expect(exportBatch(at(kind), { db })).rejects.toThrow('this file is not');
    for (const other of kinds.filter((name) => name !== kind)) {
      await expect(judgeGates({ db, [other]: at(kind) })).rejects.toThrow('this file is not');
    }
  }
  expect(lstatSync(at('saveBaseline')).isSymbolicLink()).toBe(true);
});

test('a link to a store that is yet to be made is refused', async () => {
  const folder = scratchFolder();
  symlinkSync('new.duckdb', join(folder, 'link'));
  const options = { db: join(folder, 'new.duckdb'), junit: join(folder, 'link') };
  await expect(runExperiment(experiment, options)).rejects.toThrow('is also the database');
});

test('a file that is saved at the path during a run is kept', async () => {
  const { at, db, read } = await played();
  const options = {
    db,
    workers: 1,
    replays: 0,
    junit: at('late'),
    onProgress: () => appendFileSync(at('late'), 'mine'),
  };
  await expect(runExperiment(experiment, options)).rejects.toThrow('this file is not');
  expect(read('late')).toMatch(/^(?:mine)+$/);
});

test('an export of any view and format is known without its receipt, as one from an earlier release is', async () => {
  const { at, db } = await played();
  for (const name of ['t.csv', 't.tsv.gz', 't.jsonl', 't.parquet']) {
    for (const view of ['telemetry', 'batches', 'games', 'players', 'turns', 'events', 'errors', 'knobs', 'turns']) {
      await expect(exportBatch(at(name), { db, view })).resolves.toMatchObject({ view });
      rmSync(at('.autoplay/.autoplay-outputs'));
    }
  }
});

test('an export that was imported since is kept', async () => {
  const { folder, at, db, read } = await played();
  await exportBatch(at('t.csv'), { db });
  await importTelemetry(at('t.csv'), { db });
  const before = read('t.csv');
  const { code, stderr } = await autoplay(folder, 'export', '--view', 'games', '-o', 't.csv');
  expect([code, stderr, read('t.csv')]).toEqual([2, expect.stringContaining('that t-2 was imported from'), before]);
});

test.each([
  ['t.csv', (path, db) => exportBatch(path, { db })],
  ['m.md', (path, db) => judgeGates({ db, markdown: path })],
])('%s is kept once somebody has added to it, until git holds that', async (name, write) => {
  const { folder, at, db, read } = await played();
  await write(at(name), db);
  await write(at(name), db);
  appendFileSync(at(name), 'my note\n');
  const git = (...args) => start('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: folder }).done;
  for (const step of [['init'], ['add', name], ['commit', '-m', 'Note']]) {
    await expect(write(at(name), db)).rejects.toThrow('has changed since autoplay wrote it');
    await git(...step);
  }
  await write(at(name), db);
  expect(read(name)).not.toContain('my note');
});

test('outputs go to stdout, to pipes and to /dev/null, and a log that they are added to keeps its lines', async () => {
  const { folder, read } = await played({ log: 'earlier\n' });
  const script = `set -e
    autoplay() { "$NODE" "$MAIN" "$@"; }
    autoplay gate --markdown /dev/stdout --junit /dev/null --report /dev/null >> log
    autoplay export --view knobs -o /dev/stdout >> log
    mkfifo pipe; cat pipe > piped &
    autoplay gate --save-baseline pipe --report /dev/stdout; wait; test -p pipe`;
  const env = { NODE: process.execPath, MAIN: join(projectRoot, 'dist', 'cli', 'main.js') };
  const { code, stdout, stderr } = await start('sh', ['-c', script], { cwd: folder, env }).done;
  expect([code, stderr]).toEqual([0, '']);
  expect(read('log')).toMatch(/^earlier\n## ✅ dice-1: pass\n.*\nvariant,knob,value\n/s);
  expect(stdout).toMatch(/^<!doctype html>.*<\/html>/s);
  expect(JSON.parse(read('piped')).experiment).toBe('dice');
});

test("two stores in one folder have pages of their own, and a default name passes over somebody's file", async () => {
  const folder = scratchFolder({ 'e.json': experiment, 'dice-1.html': 'mine' });
  const runs = ['a.duckdb', 'a.db', 'results.duckdb'].map((db) =>
    autoplay(folder, 'run', 'e.json', '--db', db, '--json'),
  );
  const pages = (await Promise.all(runs)).map(({ json }) => json.report);
  expect(pages).toEqual(['a.duckdb.dice-1.html', 'a.db.dice-1.html', 'dice-1~2.html']);
  expect(pages.every((page) => existsSync(join(folder, page)))).toBe(true);
  expect(readFileSync(join(folder, 'dice-1.html'), 'utf8')).toBe('mine');
});
