import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { StoreFile } from '../../batch/store/store-file.ts';
import { autoplay, diceGame, startAutoplay } from '../support/cli.ts';
import { untilSaid } from '../support/long-runs.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A process that notes in ran.txt each time that it starts and ends. Its games last `seed + length` turns. */
const ENGINE = `import { appendFileSync, readFileSync } from 'node:fs';
  const { seed, knobs, frames } = JSON.parse(readFileSync(0, 'utf8'));
  const say = (message) => console.log(JSON.stringify(message));
  appendFileSync('ran.txt', frames ? 'F' : 'p');
  for (let turn = 1; turn <= seed + knobs.length; turn++) {
    say({ type: 'turn', turn, players: [{ gold: turn }, {}] });
    if (frames && knobs.draws) say({ type: 'frame', turn, frame: { grid: 'plane', width: 9, height: 1, pieces: [] } });
  }
  appendFileSync('ran.txt', '.');
  say({ type: 'end', winners: [0] });`;
const GAME = { command: [process.execPath, 'engine.mjs'], knobs: { length: 0, draws: true } };
const GATES = [{ name: 'short', share: 'turns < 6', at_least: 0.8 }];
const DB = ['--db', 'results.duckdb'];

function newProject(keys = {}) {
  const folder = scratchFolder({ 'engine.mjs': ENGINE, 'e.json': { game: GAME, seeds: 6, gates: GATES, ...keys } });
  const run = (...flags) => autoplay(folder, 'run', 'e.json', ...DB, '--no-report', '--workers', '1', ...flags);
  /** What the engine has noted since the last call. */
  const takeLog = () => {
    const path = join(folder, 'ran.txt');
    const log = existsSync(path) ? readFileSync(path, 'utf8') : '';
    rmSync(path, { force: true });
    return log;
  };
  return { folder, run, takeLog };
}

function copyOfStore(folder) {
  const elsewhere = scratchFolder();
  cpSync(join(folder, 'results.duckdb'), join(elsewhere, 'results.duckdb'));
  return elsewhere;
}

/** The match ids of the replays in the page that a command writes. */
async function replaysOf(folder, ...args) {
  const { stderr } = await autoplay(folder, ...args, '--report', 'page.html');
  const page = readFileSync(join(folder, 'page.html'), 'utf8');
  return { ids: [...page.matchAll(/id="[\w-]*replay-(\d+)"/g)].map(([, id]) => Number(id)), stderr, page };
}

describe('a stored batch of a process', () => {
  let project;
  let played;
  beforeAll(async () => {
    project = newProject();
    await project.run('--save-baseline', 'base.json', '--replays', '0');
    project.takeLog();
    await project.run('--set', 'length=1');
    played = project.takeLog();
  });

  test('had its telling matches captured as it was played, one at a time on one worker', () => {
    expect(played).toBe(`${'p.'.repeat(6)}F.F.`);
  });

  test.each(['report', 'gate'])('is read by %s, with its replays, and nothing is run', async (command) => {
    const { ids } = await replaysOf(copyOfStore(project.folder), command, ...DB);
    expect([ids.toSorted(), project.takeLog()]).toEqual([[4, 5], '']);
  });

  test('says so when it holds fewer replays than are asked for', async () => {
    const { ids, stderr } = await replaysOf(project.folder, 'report', 'e-1', ...DB, '--replays', '2');
    expect([ids, stderr, project.takeLog()]).toEqual([[], expect.stringContaining('e-1 holds 0 replays'), '']);
  });

  test('has a page even when a stored replay is damaged', async () => {
    const folder = copyOfStore(project.folder);
    const file = new StoreFile(join(folder, 'results.duckdb'));
    await file.write((store) => store.run("UPDATE store.batch_2.replays SET replay = 'x' WHERE match_id = 4"));
    const { ids, stderr } = await replaysOf(folder, 'report', ...DB);
    expect([ids, stderr]).toEqual([[5], expect.stringContaining('Seed 5 has no replay')]);
  });

  test('is replayed where an experiment file names its game', async () => {
    const { json } = await autoplay(project.folder, 'replay', '--seed', '2', ...DB, '--json');
    expect([json.status, project.takeLog()]).toEqual(['verified', 'F.']);
  });

  test.each([
    ['replay', () => ['--seed', '2'], 'VERIFIED'],
    ['gate', () => ['--blame', '--baseline', join(project.folder, 'base.json')], 'length'],
  ])('is played by %s elsewhere only on the word of the user', async (command, flagsOf, said) => {
    const folder = copyOfStore(project.folder);
    const refused = await autoplay(folder, command, ...flagsOf(), ...DB);
    expect([refused.code, project.takeLog()]).toEqual([2, '']);
    expect(refused.stderr).toMatch(/command +\[.*"engine\.mjs"\].*--trust/s);
    for (const word of [['--trust'], ['--game', join(project.folder, 'e.json')]]) {
      expect((await autoplay(folder, command, ...flagsOf(), ...DB, ...word)).stdout).toContain(said);
      expect(project.takeLog()).not.toBe('');
    }
  });

  test.each([
    ['an argument', '"engine.mjs"]', '"engine.mjs","--wipe"]'],
    ['a variable', '"command":', '"env":{"NODE_OPTIONS":"--no-warnings"},"command":'],
    ['a folder', '"command":', '"cwd":"..","command":'],
  ])("is not replayed when the store names %s that the user's file does not", async (_, from, to) => {
    const db = join(copyOfStore(project.folder), 'results.duckdb');
    await new StoreFile(db).write((store) =>
      store.run('UPDATE store.main.autoplay_batches SET experiment = replace(experiment, ?, ?)', [from, to]),
    );
    const { code, stderr } = await autoplay(project.folder, 'replay', '--seed', '2', '--db', db);
    expect([code, stderr, project.takeLog()]).toEqual([2, expect.stringContaining('--trust'), '']);
  });
});

test('an engine that draws no frames is asked once', async () => {
  const { run, takeLog } = newProject({ seeds: 2, set: { draws: false } });
  const { stderr } = await run('--replays', '2');
  expect([takeLog(), stderr]).toEqual([expect.stringMatching(/^p\.p\.F\.?$/), expect.not.stringContaining('replay')]);
});

test('merge runs nothing, and shows the replays that the shards captured', async () => {
  const { folder, run, takeLog } = newProject({ set: { length: 1 } });
  for (const shard of ['1/2', '2/2']) await run('--shard', shard);
  takeLog();
  const { ids } = await replaysOf(copyOfStore(folder), 'merge', 'results.duckdb');
  expect([ids.toSorted(), takeLog()]).toEqual([[4, 5], '']);
});

test('a module that was named by a flag is replayed from that folder, and no other is', async () => {
  const folder = scratchFolder({ 'dice.mjs': readFileSync(diceGame), 'other.mjs': 'console.log("it ran");' });
  await autoplay(folder, 'run', '--game', 'dice.mjs', '--seeds', '1', ...DB, '--no-report');
  expect((await autoplay(folder, 'replay', '--seed', '1', ...DB)).code).toBe(0);
  await new StoreFile(join(folder, 'results.duckdb')).write((store) =>
    store.run("UPDATE store.main.autoplay_batches SET experiment = replace(experiment, 'dice.mjs', 'other.mjs')"),
  );
  const { code, stderr } = await autoplay(folder, 'replay', '--seed', '1', ...DB);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/other\.mjs.*--trust/s)]);
  expect(stderr).not.toContain('it ran');
});

describeWith('redis-server', 'on a queue', (program) => {
  test('the workers capture the replays', async () => {
    const redis = await startRedis(program, 'secret');
    const [home, away] = [newProject({ set: { length: 1 } }), newProject()];
    const worker = startAutoplay(away.folder, ['worker', 'e.json', '--workers', '1', '--queue', redis.url]);
    try {
      await untilSaid(worker, 'plays engine');
      const { ids } = await replaysOf(home.folder, 'run', 'e.json', '--queue', redis.url);
      expect([ids.toSorted(), home.takeLog().includes('F')]).toEqual([[4, 5], false]);
    } finally {
      worker.child.kill('SIGKILL');
      await redis.stop();
    }
  });
});
