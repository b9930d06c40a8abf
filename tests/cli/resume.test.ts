import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runExperiment } from '../../app/index.ts';
import { listBatches } from '../../app/list.ts';
import { autoplay, diceGame, startAutoplay } from '../support/cli.ts';
import { contentsOf, untilPlayed } from '../support/long-runs.ts';
import { scratchFolder } from '../support/scratch.ts';

const GATE = { name: 'ends', share: 'not capped', at_least: 0.5 };

function newProject(keys = {}) {
  const experiment = { name: 'night', game: './dice.mjs', seeds: 400, set: { pause_ms: 2 }, gates: [GATE], ...keys };
  const folder = scratchFolder({ 'dice.mjs': readFileSync(diceGame), 'night.json': experiment });
  const [file, db] = [join(folder, 'night.json'), join(folder, 'results.duckdb')];
  const run = (options = {}) => runExperiment(file, { db, workers: 1, replays: 0, ...options });
  const interrupt = async (after = 20) => {
    const stop = new AbortController();
    const onProgress = ({ finished }) => finished >= after && stop.abort(new Error('enough'));
    await expect(run({ signal: stop.signal, onProgress })).rejects.toThrow('enough');
  };
  return { folder, experiment, db, run, interrupt };
}

test('Ctrl-C says how to continue, and that command plays only the rest', async () => {
  const { folder, db, run } = newProject({ set: { pause_ms: 10 } });
  const args = ['run', 'night.json', '--db', 'results.duckdb', '--workers', '1', '--no-report'];
  const { child, done } = startAutoplay(folder, args);
  await untilPlayed(db);
  child.kill('SIGINT');
  const { code, stderr } = await done;
  expect(code).toBe(130);
  expect(stderr).toContain(`autoplay ${args.join(' ')} --resume`);

  const [{ games }] = await listBatches({ db });
  const progress = [];
  const resumed = await run({ resume: true, workers: 4, onProgress: ({ finished }) => progress.push(finished) });
  expect([progress[0], progress.at(-1)]).toEqual([games.played, 400]);
  expect(resumed).toMatchObject({ batch: 'night-1', verdict: 'pass', partial: false });

  const fresh = await run({ resume: true, workers: 4 });
  expect([fresh.batch, fresh.digest]).toEqual(['night-2', resumed.digest]);
  expect(await contentsOf(db, 'night-1')).toEqual(await contentsOf(db, 'night-2'));
  expect(readdirSync(folder).filter((name) => name.startsWith('results'))).toEqual(['results.duckdb']);
});

test('an interrupt keeps the matches that were finished in jobs still under way', async () => {
  const { folder, db, interrupt } = newProject({ game: './noting.mjs' });
  const log = join(folder, 'finished.txt');
  writeFileSync(
    join(folder, 'noting.mjs'),
    `import { appendFileSync } from 'node:fs';
    import dice from './dice.mjs';
    const play = (match, record) => dice.play(match, record).finally(() => appendFileSync(${JSON.stringify(log)}, '.'));
    export default { ...dice, play };`,
  );
  await interrupt(100);
  const [{ games }] = await listBatches({ db });
  expect(games.played).toBe(readFileSync(log).length);
  expect(games.played).toBeLessThan(400);
});

test('a resume says what changed, and the batch still resumes once that is undone', async () => {
  const { folder, experiment, db, run, interrupt } = newProject();
  await interrupt();
  const refusal = (keys) =>
    runExperiment({ ...experiment, game: join(folder, 'dice.mjs'), ...keys }, { db, resume: true }).catch(String);
  expect(await refusal({ seeds: 500 })).toContain('seeds was 1..400, and is 1..500');
  expect(await refusal({ set: { pause_ms: 2, goal: 31 } })).toContain('the knob goal was 30, and is 31');
  expect(await refusal({ turn_limit: 50 })).toContain('turn_limit was 300, and is 50');
  expect(await refusal({ record_every: 5 })).toContain('record_every was none, and is 5');
  expect(await refusal({ players: ['a', 'b', 'c'] })).toContain('players of variant "base" was');
  expect(await refusal({ gates: [{ ...GATE, at_least: 0.1 }] })).toContain('at_least of gate "ends" was 0.5');

  appendFileSync(join(folder, 'dice.mjs'), '\n// edited');
  const edited = await autoplay(folder, 'run', 'night.json', '--db', db, '--resume');
  expect([edited.code, edited.stderr]).toEqual([2, expect.stringContaining("the game's code and data was")]);

  cpSync(diceGame, join(folder, 'dice.mjs'));
  expect(await run({ resume: true })).toMatchObject({ batch: 'night-1', games: { played: 400 } });
});

test('a batch resumes in a moved project, and behind a later run of the same name', async () => {
  const { folder, run, interrupt } = newProject();
  await interrupt();
  await run({ seeds: 2 });
  const moved = scratchFolder();
  cpSync(folder, moved, { recursive: true });
  rmSync(join(folder, 'dice.mjs'));
  const resumed = await runExperiment(join(moved, 'night.json'), { db: join(moved, 'results.duckdb'), resume: true });
  expect(resumed).toMatchObject({ batch: 'night-1', games: { played: 400 } });
});

test('until_decided resumes with the seeds that it had added', async () => {
  const gates = [{ share: 'p0.distance % 2 = 0', at_least: 0.5, confidence: 0.999 }];
  const { run, interrupt } = newProject({ seeds: 10, gates, until_decided: { max_seeds: 160 } });
  await interrupt(50);
  const resumed = await run({ resume: true });
  expect(resumed).toMatchObject({ batch: 'night-1', games: { played: 160 }, digest: (await run()).digest });
});

test('a batch that is being played can be neither resumed nor removed, and other commands work beside it', async () => {
  const { folder, db, run } = newProject({ seeds: 100_000, set: { pause_ms: 10 } });
  const { child, done } = startAutoplay(folder, ['run', 'night.json', '--db', db, '--workers', '1']);
  try {
    await untilPlayed(db);
    const beside = (...args) => autoplay(folder, ...args, '--db', db);
    await expect(run({ resume: true })).rejects.toThrow(new RegExp(`night-1 is being played by .*PID ${child.pid}`));
    const [removal, listing, query, gate, report, second] = await Promise.all([
      beside('remove', 'night-1'),
      beside('list'),
      beside('sql', 'SELECT count(*) AS games FROM games', '--batch', 'night-1', '--json'),
      beside('gate', 'night-1', '--json'),
      beside('report', 'night-1', '--replays', '0', '--report', 'night.html'),
      beside('run', 'night.json', '--name', 'quick', '--seeds', '5', '--json', '--no-report'),
    ]);
    expect([removal.code, removal.stderr]).toEqual([4, expect.stringContaining('is being played')]);
    expect(listing.stdout).toContain('partial');
    expect([query.json[0].games > 0, query.stderr]).toEqual([true, expect.stringContaining('partial')]);
    expect([gate.code, gate.json.partial]).toEqual([3, true]);
    expect(readFileSync(join(folder, 'night.html'), 'utf8'), report.stderr).toMatch(/batch is partial/i);
    expect([second.code, second.json.games.played]).toEqual([0, 5]);
    expect(child.exitCode).toBeNull();
  } finally {
    child.kill('SIGKILL');
    await done;
  }
});

test('if a claim is lost, one of two runs stops before it stores a match twice', async () => {
  const { folder, db, run } = newProject({ seeds: 600, set: { pause_ms: 20 } });
  const { child, done } = startAutoplay(folder, ['run', 'night.json', '--db', db, '--workers', '1', '--no-report']);
  await untilPlayed(db);
  rmSync(`${db}.1.lock`);
  const second = await run({ resume: true }).catch(String);
  const first = await done.finally(() => child.kill());
  expect(`${second} ${first.stderr}`).toContain('something else changed this batch');
  expect(await listBatches({ db })).toMatchObject([{ partial: false, games: { played: 600 } }]);
});
