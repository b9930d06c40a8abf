import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test } from 'vitest';
import { diceGame, startAutoplay } from '../../support/cli.ts';
import { untilSaid } from '../../support/long-runs.ts';
import { describeWith } from '../../support/programs.ts';
import { startRedis } from '../../support/redis.ts';
import { scratchFolder } from '../../support/scratch.ts';

describeWith('redis-server', 'a Redis that refuses', (program) => {
  let redis;
  let admin;
  let folder;
  let started;

  const permit = (rules) => admin.acl('SETUSER', 'player', 'on', '>word', ...rules.split(' '));
  const open = async (rules, flags) => {
    [redis, folder, started] = [await startRedis(program, 'secret', flags), scratchFolder(), []];
    admin = redis.connect();
    await permit(rules);
  };
  const launch = (...args) => {
    const queue = `redis://player:word@127.0.0.1:${redis.port}`;
    started.push(startAutoplay(folder, [...args, '--game', diceGame, '--queue', queue]));
    return started.at(-1);
  };
  const startRun = (...flags) => launch('run', '--json', '--no-report', ...flags);
  const startWorker = async () => {
    const worker = launch('worker', '--workers', '1');
    await untilSaid(worker, 'plays dice');
    return worker;
  };
  const ending = async ({ done }) => {
    const { code, stderr } = await done;
    return `${code} ${stderr}`;
  };

  afterEach(async () => {
    admin.disconnect();
    for (const { child } of started) child.kill('SIGKILL');
    await Promise.all([redis.stop(), ...started.map(({ done }) => done)]);
  });

  test('dangerous commands serves a run, and its worker stops at SIGTERM', async () => {
    await open('~autoplay:* +@all -@dangerous');
    const worker = await startWorker();
    const { code, json } = await startRun().done;
    expect([code, json.games.played]).toEqual([0, 10]);
    worker.child.kill('SIGTERM');
    expect(await ending(worker)).toMatch(/^130 Worker .* at a time\.\nStopped.*\n$/);
  });

  test.each([
    ['scripts', '~* +@all -@scripting', [], /^4 .*NOPERM.*'eval'.*Give its user the permissions/],
    ['our keys', '~other:* +@all', [], /^4 .*NOPERM.*keys/],
    ['keys in two slots', '~* +@all', ['--cluster-enabled', 'yes'], /^4 .*is a Redis Cluster/],
  ])('%s ends a run and a worker at once', async (_, rules, flags, message) => {
    await open(rules, flags);
    for (const said of await Promise.all([startRun(), launch('worker')].map(ending))) expect(said).toMatch(message);
    expect(existsSync(join(folder, '.autoplay', 'results.duckdb'))).toBe(false);
  });

  test('a command that only comes later ends them then', async () => {
    await open('~* +@all -@blocking');
    const [run, worker] = await Promise.all([startRun(), launch('worker', '--workers', '1')].map(ending));
    expect(run).toMatch(/^4 .*NOPERM.*'blpop'/s);
    expect(worker).toMatch(/^4 .*NOPERM.*'bzpopmin'/s);
  });

  test('writes while it is full is waited for, without spinning, until --queue-timeout', async () => {
    await open('~* +@all');
    const worker = await startWorker();
    const run = startRun('--queue-timeout', '3', '--seeds', '5000', '--set', 'pause_ms=10');
    while ((await admin.keys('autoplay:matches-*:active')).length === 0) await sleep(20);
    const told = untilSaid(worker, 'OOM');
    await admin.config('SET', 'maxmemory', '1');
    expect(await ending(run)).toMatch(/^4 .*fails with "OOM.*Gave up after 3 seconds/s);
    await told;
    expect(Number(/total_error_replies:(\d+)/.exec(await admin.info('stats'))[1])).toBeLessThan(1000);

    await admin.config('SET', 'maxmemory', '0');
    expect((await startRun().done).code).toBe(0);
  });
});
