import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { runExperiment, tuneExperiment } from '../../../app/index.ts';
import { queryBatch } from '../../../app/sql.ts';
import { loadExperiment } from '../../../batch/experiment/load.ts';
import { identityOf, queueNameOf } from '../../../batch/runner/queue/identity.ts';
import { diceGame, startAutoplay } from '../../support/cli.ts';
import { contentsOf, until, untilPlayed, untilSaid } from '../../support/long-runs.ts';
import { describeWith } from '../../support/programs.ts';
import { startRedis } from '../../support/redis.ts';
import { scratchFolder } from '../../support/scratch.ts';

const PASSWORD = 'hunter2/secret';
const EXPERIMENT = { game: './dice.mjs', seeds: 300, set: { pause_ms: 10 }, sweep: { goal: [20, 40] } };

/** Each stands for a machine, with a copy of the game of its own. */
const newMachine = (files = {}) =>
  scratchFolder({ 'dice.mjs': readFileSync(diceGame), 'night.json': EXPERIMENT, ...files });

describeWith('redis-server', 'a queue', (program) => {
  let redis;
  let local;
  let started;
  let home;
  let db;

  const launch = (folder, ...args) => {
    started.push(startAutoplay(folder, [...args, '--queue', redis.url]));
    return started.at(-1);
  };
  const startRun = (...flags) => launch(home, 'run', 'night.json', '--db', db, '--json', '--no-report', ...flags);
  const startWorker = async (folder = newMachine()) => {
    const worker = launch(folder, 'worker', 'night.json', '--workers', '1');
    await untilSaid(worker, 'plays dice');
    return worker;
  };
  const expectLocalResult = async ({ done }) => {
    const outcome = await done;
    expect([outcome.code, outcome.json.digest]).toEqual([0, local.digest]);
    expect(await contentsOf(db)).toEqual(local.contents);
    return outcome;
  };
  const withQueue = async (work) => {
    const connection = redis.connect();
    const { game } = await loadExperiment(join(home, 'night.json'));
    const queue = new Queue(queueNameOf(identityOf(game)), { connection, prefix: 'autoplay' });
    await until(async () => (await queue.getWaiting()).some(Boolean));
    await work(queue, (await queue.getWaiting())[0], connection);
    await queue.close();
    connection.disconnect();
  };

  beforeAll(async () => {
    const path = join(newMachine(), 'local.duckdb');
    const { digest } = await runExperiment(join(path, '..', 'night.json'), { db: path, workers: 4 });
    local = { digest, contents: await contentsOf(path) };
  });
  beforeEach(async () => {
    [redis, started, home] = [await startRedis(program, PASSWORD), [], newMachine()];
    db = join(home, 'out', 'results.duckdb');
  });
  afterEach(async () => {
    for (const { child } of started) child.kill('SIGKILL');
    await Promise.all([redis.stop(), ...started.map(({ done }) => done)]);
  });

  test('a worker that is killed mid-match costs nothing, and the password is nowhere', async () => {
    const [doomed, survivor] = await Promise.all([startWorker(), startWorker()]);
    const run = startRun('--report', join(home, 'out', 'report.html'));
    await untilPlayed(db);
    doomed.child.kill('SIGKILL');
    const { stdout, stderr } = await expectLocalResult(run);

    survivor.child.kill('SIGINT');
    const stopped = await survivor.done;
    expect(stopped.code).toBe(130);
    const [[command]] = (await queryBatch('SELECT command FROM batches', { db })).rows;
    expect(command).toContain(`redis://***@127.0.0.1:${redis.port}`);
    const files = readdirSync(join(home, 'out'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
    expect([stdout, stderr, stopped.stderr, ...files].filter((text) => text.includes('hunter2'))).toEqual([]);
  });

  test('a job that is delivered twice is stored once, and no job can choose the game', async () => {
    const trap = `import { writeFileSync } from 'node:fs'; writeFileSync(new URL('sprung', import.meta.url), '');`;
    const other = scratchFolder({ 'other.mjs': trap });
    const run = startRun();
    expect(await untilSaid(run, 'No worker')).toContain('autoplay worker FILE --queue');
    await withQueue(async (queue, { id, data }, connection) => {
      expect(JSON.stringify(data)).not.toContain('dice');
      const game = { kind: 'module', path: join(other, 'other.mjs') };
      await queue.add('matches', { ...data, experiment: { ...data.experiment, game } });
      await queue.add('matches', { nonsense: true });
      // It is played, and answered, under the same id again.
      await connection.lpush(queue.toKey('wait'), id);
    });
    await Promise.all([startWorker(), startWorker()]);
    await expectLocalResult(run);
    expect(existsSync(join(other, 'sprung'))).toBe(false);
  });

  test('a restart of Redis that loses every job costs nothing', async () => {
    await startWorker();
    const run = startRun();
    await untilPlayed(db);
    await redis.stop();
    await untilSaid(run, 'does not answer');
    await redis.start();
    await expectLocalResult(run);
  });

  test('a killed run resumes, with the same worker', async () => {
    await startWorker();
    const first = startRun();
    await untilPlayed(db);
    first.child.kill('SIGKILL');
    await first.done;
    expect((await expectLocalResult(startRun('--resume'))).json.batch).toBe('night-1');
  });

  test('a worker with other code is refused by name, and plays nothing', async () => {
    const edited = readFileSync(diceGame, 'utf8').replace('rng.int(6)', 'rng.int(5)');
    const stranger = await startWorker(newMachine({ 'dice.mjs': edited }));
    const told = untilSaid(stranger, 'refuses this worker');
    const { code, stderr } = await startRun('--queue-timeout', '2').done;
    expect(code).toBe(4);
    expect(stderr).toContain(`:${stranger.child.pid} is refused: the hash of the game's code and data is`);
    expect(stderr).toContain('Gave up after 2 seconds');
    expect((await queryBatch('SELECT count(*) FROM games', { db })).rows).toEqual([[0]]);
    await told;
  });

  test('tune finds through the queue what it finds here', async () => {
    await startWorker();
    const experiment = {
      game: join(home, 'dice.mjs'),
      seeds: 20,
      gates: [{ mean: 'turns', at_least: 12 }],
      tune: { knobs: { goal: [30, 80] }, max_games: 400 },
    };
    const queued = await tuneExperiment(experiment, { db, queue: redis.url });
    const here = await tuneExperiment(experiment, { db, workers: 1 });
    expect([queued.verdict, queued.set, queued.confirmation.digest]).toEqual([
      'pass',
      here.set,
      here.confirmation.digest,
    ]);
    await redis.stop();
    await expect(tuneExperiment(experiment, { db, queue: redis.url })).rejects.toThrow('cannot reach Redis');
  });

  test('a wrong password and a stopped Redis are each named, and nothing is stored', async () => {
    const attempt = (queue) => runExperiment(join(home, 'night.json'), { db, queue }).catch(String);
    const shown = `redis://127.0.0.1:${redis.port}`;
    expect(await attempt(redis.url.replace('hunter2', 'guess'))).toContain(`Redis at ${shown} wants another password`);
    await redis.stop();
    expect(await attempt(redis.url)).toContain(`cannot reach Redis at ${shown}`);
    const worker = await launch(home, 'worker', 'night.json').done;
    expect([worker.code, worker.stderr]).toEqual([4, expect.stringContaining(`cannot reach Redis at ${shown}`)]);
    expect(existsSync(db)).toBe(false);
  });
});
