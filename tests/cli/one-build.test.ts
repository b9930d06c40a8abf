import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mergeShards, runExperiment } from '../../app/index.ts';
import { digestFiles } from '../../batch/games/input-files.ts';
import { StoreFile } from '../../batch/store/store-file.ts';
import { autoplay, startAutoplay } from '../support/cli.ts';
import { untilSaid } from '../support/long-runs.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { scratchFolder } from '../support/scratch.ts';

/** No hash sees bonus.txt, and only seed 4 shows it. */
const GAME = `import { readFileSync } from 'node:fs';
  import base from 'base';
  const bonus = readFileSync(import.meta.dirname + '/bonus.txt', 'utf8');
  export default {
    async play({ seed }, record) {
      if (bonus === 'missing') throw new Error('no engine here');
      await new Promise((resolve) => setTimeout(resolve, 2));
      record(1, [{ gold: base + (bonus === 'luck' ? Math.random() : seed === 4 ? Number(bonus) : 0) }, {}]);
      return { winners: [0] };
    },
  };`;

function newProject(bonus = '1') {
  const folder = scratchFolder({
    'game.mjs': GAME,
    'bonus.txt': bonus,
    'node_modules/base/index.js': 'module.exports = 5;',
    'night.json': { game: './game.mjs', seeds: 200 },
  });
  const path = (name) => join(folder, name);
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const run = (db, options) =>
    runExperiment(path('night.json'), { db: path(db), workers: 1, replays: 0, onWarning, ...options });
  return {
    folder,
    warnings,
    run,
    write: (name, text) => writeFileSync(path(name), text),
    merge: (...stores) => mergeShards(stores.map(path), { db: path('all.db'), onWarning }),
    async interrupt(db) {
      const stop = new AbortController();
      const onProgress = ({ finished }) => finished >= 10 && stop.abort(new Error('enough'));
      await expect(run(db, { signal: stop.signal, onProgress })).rejects.toThrow('enough');
    },
    /** Leaves a batch with only what store format 1 knew of its build. */
    async age(db) {
      const dataDigest = await digestFiles([path('game.mjs')], folder);
      const sql = `UPDATE store.main.autoplay_batches
        SET game = json_merge_patch(game, ?), provenance = json_merge_patch(provenance, '{"references":null}')`;
      await new StoreFile(path(db)).write((store) => store.run(sql, [JSON.stringify({ dataDigest })]));
    },
  };
}

test('shards of two builds do not merge, whether or not a hash can tell', async () => {
  const { folder, run, write } = newProject();
  const merge = (other) => autoplay(folder, 'merge', 'a.db', other, '--no-report');
  await run('a.db', { shard: '1/2' });
  write('bonus.txt', '2');
  await run('data.db', { shard: '2/2' });
  write('bonus.txt', '1');
  write('node_modules/base/index.js', 'module.exports = 5; // patched');
  await run('package.db', { shard: '2/2' });
  expect(await Promise.all(['data.db', 'package.db'].map(merge))).toMatchObject([
    { code: 2, stderr: expect.stringMatching(/shard 2\/2 does not belong .*\n {2}seed 4 plays differently there/) },
    { code: 2, stderr: expect.stringContaining("the hash of the game's code and data is") },
  ]);
});

test('a resume is refused while a stored match plays differently', async () => {
  const { folder, run, write, interrupt, warnings } = newProject();
  await interrupt('a.db');
  write('bonus.txt', '2');
  const { code, stderr } = await autoplay(folder, 'run', 'night.json', '--db', 'a.db', '--resume');
  expect([code, stderr]).toEqual([2, expect.stringContaining('cannot be continued: seed 4 plays differently now')]);
  write('bonus.txt', 'missing');
  await expect(run('a.db', { resume: true })).rejects.toThrow('seed 1 crashes or hangs now');
  write('bonus.txt', '1');
  expect([(await run('a.db', { resume: true })).batch, warnings]).toEqual(['night-1', []]);
});

test('a game that is not deterministic resumes and merges, with a warning', async () => {
  const { run, interrupt, merge, warnings } = newProject('luck');
  await interrupt('a.db');
  expect((await run('a.db', { resume: true })).batch).toBe('night-1');
  for (const index of [1, 2]) await run('b.db', { shard: `${index}/2` });
  expect((await merge('b.db')).games.played).toBe(200);
  expect(warnings).toEqual(Array(2).fill(expect.stringContaining('the game is not deterministic')));
});

test('a batch and a shard with the narrower hash of store format 1 still resume and merge', async () => {
  const { run, interrupt, age, merge, warnings } = newProject();
  await interrupt('a.db');
  await age('a.db');
  const { batch, digest } = await run('a.db', { resume: true });
  for (const index of [1, 2]) await run(`${index}.db`, { shard: `${index}/2` });
  await age('1.db');
  expect([batch, (await merge('1.db', '2.db')).digest, warnings]).toEqual(['night-1', digest, []]);
  await age('2.db');
  expect((await merge('1.db', '2.db')).digest).toBe(digest);
  expect(warnings).toEqual([expect.stringContaining("only the hash of the game's files")]);
});

describeWith('python3', 'a process', (python) => {
  test('shards do not merge across an edit of a file that it imports, but do across its own outputs', async () => {
    const folder = scratchFolder({
      'sim.py': `import json, rules
input()
open("games.log", "a").write(".")
print(json.dumps({"type": "turn", "turn": 1, "players": [{"gold": rules.GOLD}, {}]}))
print(json.dumps({"type": "end", "winners": [0]}))`,
      'rules.py': 'GOLD = 1',
      'night.json': { game: { command: [python, 'sim.py'] }, players: ['a', 'b'], seeds: 2 },
    });
    const play = (shard, db) =>
      runExperiment(join(folder, 'night.json'), { shard, db: join(folder, db), workers: 1, replays: 0 });
    await play('1/2', 'a.db');
    await play('2/2', 'b.db');
    writeFileSync(join(folder, 'rules.py'), 'GOLD = 1\nUNSEEN = 2');
    await play('2/2', 'c.db');
    const merge = async (other) => (await autoplay(folder, 'merge', 'a.db', other, '--no-report')).code;
    expect([await merge('b.db'), await merge('c.db')]).toEqual([0, 2]);
  });
});

describeWith('redis-server', 'a queue', (program) => {
  test('a worker whose game plays differently gets no match, and a coordinator need not be able to play', async () => {
    const redis = await startRedis(program, 'secret');
    const started = [];
    const launch = ({ folder }, ...args) => {
      started.push(startAutoplay(folder, [...args, 'night.json', '--workers', '1', '--queue', redis.url]));
      return started.at(-1);
    };
    try {
      const home = newProject();
      const stale = launch(newProject('2'), 'worker');
      const told = untilSaid(stale, 'refuses this worker: seed 4 plays differently');
      const run = launch(home, 'run', '--json', '--no-report');
      await untilSaid(run, `:${stale.child.pid} is refused: seed 4 plays differently`);
      await told;
      launch(newProject(), 'worker');
      const { digest } = await home.run('local.db');
      expect((await run.done).json.digest).toBe(digest);

      stale.child.kill('SIGKILL');
      expect((await newProject('missing').run('a.db', { queue: redis.url })).digest).toBe(digest);
    } finally {
      for (const { child } of started) child.kill('SIGKILL');
      await Promise.all([redis.stop(), ...started.map(({ done }) => done)]);
    }
  });
});
