import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { exportBatch, judgeGates, mergeShards, runExperiment, tuneExperiment } from '../../app/index.ts';
import { queryBatch } from '../../app/sql.ts';
import { StoreFile } from '../../batch/store/store-file.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { startAutoplay } from '../support/cli.ts';
import { untilSaid } from '../support/long-runs.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Every secret here is made up, and has this in it. */
const MARK = 'zq7x';
const reference = (name) => `\${env:${name}}`;

/** Notes what it was given outside the project. Seed 2 prints all that, and crashes. */
const ENGINE = `
  import { appendFileSync, readFileSync } from 'node:fs';
  const { seed, options } = JSON.parse(readFileSync(0, 'utf8'));
  const { GAME_TOKEN, DATABASE, SERVICE_SECRET, GIVEN } = process.env;
  const given = { args: process.argv.slice(2), options, GAME_TOKEN, DATABASE, SERVICE_SECRET };
  appendFileSync(GIVEN, JSON.stringify(given) + '\\n');
  if (seed === 2) {
    console.error('denied', ...given.args, ...options.flatMap(Object.values), GAME_TOKEN, DATABASE, SERVICE_SECRET);
    console.error('Authorization: Bearer from-a-file-${MARK}');
    console.error('.'.repeat(986), SERVICE_SECRET);
    process.exit(1);
  }
  console.log(JSON.stringify({ type: 'turn', turn: 1, players: options.map((own) => ({ ...own, gold: 1 })) }));
  console.log(JSON.stringify({ type: 'end', winners: [0], reason: 'signed with ' + GAME_TOKEN }));`;

/** Wins only with the right key, and if the knob allows. */
const MODULE = `export default {
  name: 'keyed', knobs: { odds: { default: 1, min: 0, max: 1, step: 1, integer: true } },
  play({ options, knobs, seed }, record) {
    const key = options[0].api_key;
    if (seed === 13) { console.log('using', key); throw new Error('refused ' + key); }
    record(1, [{ gold: 1 }]);
    return { winners: key === ['sk', '${MARK.slice(0, 2)}' + '${MARK.slice(2)}', 'key'].join('-') && knobs.odds ? [0] : [] };
  },
}`;
const KEY = `sk-${MARK}-key`;
const keyed = (more = {}) => ({
  name: 'keyed',
  game: './keyed.mjs',
  players: [{ ai: 'a', api_key: KEY }],
  seeds: 6,
  gates: [{ name: 'wins', share: 'winner_seat = 0', at_least: 0.9 }],
  ...more,
});

/** The files in a folder that hold a secret, also in a page's packed data. */
function leaksIn(folder) {
  return readdirSync(folder, { recursive: true }).filter((name) => {
    if (!statSync(join(folder, name)).isFile()) return false;
    const text = readFileSync(join(folder, name), 'latin1');
    const packed = [...text.matchAll(/octet-stream"[^>]*>([^<]*)/g)];
    return [text, ...packed.map(([, data]) => inflateSync(Buffer.from(data, 'base64')))].join().includes(MARK);
  });
}

/** A project whose outputs go to a folder of their own, with all that its commands print. */
function project(files) {
  const [folder, out] = [scratchFolder({ 'keyed.mjs': MODULE, ...files }), scratchFolder()];
  const db = join(out, 'results.duckdb');
  let printed = 0;
  const run = async (args, env = {}) => {
    const done = await startAutoplay(
      out,
      args.map((arg) => arg.replace(/^~/, folder)),
      env,
    ).done;
    writeFileSync(join(out, `printed-${printed++}`), done.stdout + done.stderr);
    return done;
  };
  return { folder, out, db, run, at: (name) => join(folder, name) };
}

test('a process gets its secrets, and no file or terminal does, while harmless names are left alone', async () => {
  const harmless = { max_tokens: 200, tokens_per_turn: '3', key: 'left-arrow-2', token: 'battleship' };
  const args = ['--api-key', `a ${MARK}`, `--token=arg-${MARK}-1`, '--max-tokens', '5', '--tag', reference('TAG')];
  const env = { GAME_TOKEN: `env-${MARK}-2`, DATABASE: `postgres://me:pw-${MARK}@db/x` };
  const options = [
    { api_key: KEY, ...harmless },
    { api_key: `sk-${MARK}-other`, password: 123456 },
  ];
  const { out, db, run, at } = project({
    'engine.mjs': ENGINE,
    'e.json': {
      game: { command: [process.execPath, 'engine.mjs', ...args], env },
      players: options.map((own) => ({ ai: 'llm', ...own })),
      seeds: 2,
    },
  });
  const inherited = { SERVICE_SECRET: `inherited-${MARK}-3-0123456789`, TAG: `tag-${MARK}`, GIVEN: at('given') };
  const files = ['--db', db, '--junit', 'j.xml', '--markdown', 'm.md', '--workers', '1'];
  const { json } = await run(['run', '~/e.json', ...files, '--json'], inherited);
  expect(json.errors[0].log).toMatch(
    /^denied --api-key \*\*\* --token=\*\*\* --max-tokens 5 .* 200 3 left-arrow-2 battleship/,
  );
  expect(JSON.parse(readFileSync(at('given'), 'utf8').split('\n')[0])).toEqual({
    args: [...args.slice(0, -1), inherited.TAG],
    options,
    ...env,
    SERVICE_SECRET: inherited.SERVICE_SECRET,
  });
  for (const view of ['telemetry', 'batches', 'errors']) await exportBatch(join(out, `${view}.csv`), { db, view });
  const { rows } = await queryBatch('SELECT p0.max_tokens, p0.key, p0.token, reason FROM games', { db });
  expect(rows[0].slice(1)).toEqual(['left-arrow-2', 'battleship', 'signed with ***']);

  expect((await run(['run', '~/e.json', '--seeds', '1', '--save-baseline', 'b.json', ...files], inherited)).code).toBe(
    0,
  );
  expect((await run(['check', '~/e.json', '--seeds', '2'], inherited)).stdout).toContain('exited with code 1');
  expect(readdirSync(out)).toEqual(expect.arrayContaining(['b.json', 'e-1.html']));
  expect(leaksIn(out)).toEqual([]);
});

test('a secret in --players stays out of the stored command, which still plays once its variable is set', async () => {
  const { out, db, run } = project({ 'e.json': keyed({ players: ['a'] }) });
  const flags = ['--db', db, '--no-report', '--workers', '1'];
  expect((await run(['run', '~/e.json', '--players', `{ai: a, api_key: ${KEY}}`, ...flags])).code).toBe(0);
  const [[command]] = (await queryBatch('SELECT command FROM batches', { db })).rows;
  const again = ['run', '~/e.json', '--players', /--players '(.*?)'/.exec(command)[1], ...flags];
  const { code, stderr } = await run(again);
  expect([code, stderr]).toEqual([2, expect.stringContaining('Set the variable AUTOPLAY_SECRET_API_KEY')]);
  expect((await run(again, { AUTOPLAY_SECRET_API_KEY: KEY })).code).toBe(0);
  expect(leaksIn(out)).toEqual([]);
});

test('bad input names its fault, and not its secret', async () => {
  const { out, run } = project({
    'shell.yaml': `game: { command: "./engine --api-key ${KEY}" }`,
    'bare.yaml': `game: { command: [sh, ${reference('SCRIPT')}] }`,
    'unset.json': keyed({ players: [{ ai: 'a', api_key: reference('UNSET_KEY') }] }),
    'pairs.json': keyed({ players: ['a', 'a'], matchups: { api_key: [KEY, `${KEY}2`] } }),
    'throws.mjs': 'throw new Error("no use for " + process.env.MY_TOKEN);',
  });
  const cases = [
    [['~/shell.yaml'], '--api-key ***'],
    [['~/bare.yaml'], `Put it in quotes: '${reference('SCRIPT')}'`],
    [['~/unset.json'], 'the variable UNSET_KEY is not set'],
    [['~/pairs.json'], 'a value of api_key holds a secret'],
    [['--players', `{ai: a, api_key: ${KEY}`], 'cannot read'],
    [['--game', '~/throws.mjs'], 'no use for ***'],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await run(['run', ...args], { MY_TOKEN: `mine-${MARK}` });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect(leaksIn(out)).toEqual([]);
});

test('a variable fills an option that the game declares as a number, and is checked against its range', async () => {
  const { run } = project({});
  const players = `random,{ai: mcts, iterations: '${reference('N')}'}`;
  const args = ['run', '--players', players, '--seeds', '1', '--turn-limit', '2', '--no-report'];
  expect((await run(args, { N: '2' })).stdout).toContain('1 game');
  expect((await run(args, { N: 'x' })).stderr).toContain('iterations must be');
});

describe('with a literal secret', () => {
  test('shards merge, a stopped run resumes, tune finds its knob, and --blame its culprit', async () => {
    const { out, db, at } = project({ 'e.json': keyed({ tune: { knobs: { odds: [0, 1] } } }) });
    const play = (options) => runExperiment(at('e.json'), { db, workers: 1, ...options });
    const baseline = join(out, 'b.json');
    const { digest } = await play({ saveBaseline: baseline });

    const shards = [1, 2].map((index) => join(out, `${index}.duckdb`));
    for (const [index, path] of shards.entries()) await play({ db: path, shard: `${index + 1}/2` });
    expect((await mergeShards(shards, { db })).digest).toBe(digest);

    const stop = new AbortController();
    await expect(play({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow();
    expect(await play({ resume: true })).toMatchObject({ batch: 'keyed-3', digest, verdict: 'pass' });

    const broken = await play({ set: { odds: 0 }, baseline, blame: true });
    expect(broken.baseline.blame.message).toContain('odds');
    expect(broken.baseline.blame.trials[0].mends).toBe(true);
    expect((await tuneExperiment(at('e.json'), { db, workers: 1, set: { odds: 0 } })).set).toEqual({ odds: 1 });
    expect(leaksIn(out)).toEqual([]);
  });

  test('two runs in one program each have their own', async () => {
    const { out, at } = project({});
    const runs = [KEY, 'sk-another-key'].map((key, index) => {
      const experiment = keyed({ game: at('keyed.mjs'), players: [{ ai: 'a', api_key: key }] });
      return runExperiment(experiment, { db: join(out, `${index}.duckdb`), workers: 1 });
    });
    expect((await Promise.all(runs)).map(({ verdict }) => verdict)).toEqual(['pass', 'fail']);
  });

  test('a batch that an earlier release stored shows none in its page, export or baseline', async () => {
    const { out, at } = project({ 'e.json': keyed() });
    const db = at('old.duckdb');
    await runExperiment(at('e.json'), { db, workers: 1 });
    await new StoreFile(db).write(async (store) => {
      await store.run(`UPDATE ${tableOf(1, 'seats')} SET "label:api_key" = ?`, [KEY]);
      const stored = reference('AUTOPLAY_SECRET_API_KEY');
      await store.run('UPDATE store.main.autoplay_batches SET experiment = replace(experiment, ?, ?)', [stored, KEY]);
    });
    await judgeGates({ db, report: join(out, 'r.html'), saveBaseline: join(out, 'b.json') });
    await exportBatch(join(out, 't.csv'), { db });
    expect([readdirSync(out).length, leaksIn(out)]).toEqual([3, []]);
  });

  test('a baseline that an earlier release saved still pairs, and the copy that the store keeps has none', async () => {
    const { out, db, at } = project({ 'e.json': keyed() });
    const baseline = at('b.json');
    await runExperiment(at('e.json'), { db, workers: 1, saveBaseline: baseline });
    writeFileSync(baseline, readFileSync(baseline, 'utf8').replaceAll(reference('AUTOPLAY_SECRET_API_KEY'), KEY));
    const result = await runExperiment(at('e.json'), { db, workers: 1, baseline });
    expect([result.baseline.settings, leaksIn(out)]).toEqual([[], []]);
  });
});

describeWith('redis-server', 'on a queue', (program) => {
  test("a worker fills in its own secrets, none crosses Redis, and a job cannot read the worker's other variables", async () => {
    const redis = await startRedis(program, 'queue-password');
    const client = redis.connect();
    const monitor = await client.monitor();
    const traffic = [];
    monitor.on('monitor', (_, args) => traffic.push(...args));
    const variants = { literal: {}, named: { players: [{ ai: 'a', api_key: reference('GAME_KEY') }] } };
    const { out, run, at } = project({ 'e.json': keyed({ variants }), 'other.json': keyed() });
    const queue = ['--queue', redis.url];
    const worker = startAutoplay(out, ['worker', at('e.json'), '--workers', '1', ...queue], {
      GAME_KEY: KEY,
      OTHER: KEY,
    });
    try {
      await untilSaid(worker, 'plays keyed');
      const { json } = await run(['run', '~/e.json', '--seeds', '12..13', '--json', ...queue]);
      expect([json.gates.map(({ value }) => value), json.errors[0].log]).toEqual([[1, 1], 'using ***\n']);
      const players = `{ai: a, api_key: '${reference('OTHER')}'}`;
      const prying = await run(['run', '~/other.json', '--players', players, '--json', '--no-report', ...queue]);
      expect(prying.json.errors[0].message).toContain('is not in the experiment file that this machine plays from');
      expect(traffic.join()).toContain('AUTOPLAY_SECRET_API_KEY');
      expect([traffic.join().includes(MARK), leaksIn(out)]).toEqual([false, []]);
    } finally {
      worker.child.kill('SIGKILL');
      monitor.disconnect();
      client.disconnect();
      await Promise.all([worker.done, redis.stop()]);
    }
  });
});
