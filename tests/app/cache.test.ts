import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { exploitExperiment, judgeGates, runExperiment, tuneExperiment } from '../../app/index.ts';
import { paceSoFar, secondsFor } from '../../batch/run/pace.ts';
import { readBatches, removeBatch } from '../../batch/store/batches.ts';
import { StoreFile } from '../../batch/store/store-file.ts';
import { countStored } from '../../batch/store/stored-matches.ts';
import { TABLE_NAMES, tableOf } from '../../batch/store/tables.ts';
import { autoplay } from '../support/cli.ts';
import { repository, write } from '../support/git.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Only seed 7 reads its rules, so no sample is likely to show an edit to them. It notes each match in a file beside it. */
const ENGINE = `echo "$1" >> calls.txt
[ "$1" = "$CRASH_ON" ] && exit 1
turns=$((3 + $1 % 4))
[ "$1" = 7 ] && turns=$(($(cat rules/*.txt | wc -l) + \${LUCK:-0} + \${#2}))
[ "$1" = 7 ] && turns=$((turns + $(cat ../shared.txt | wc -l)))
[ -f extra.txt -o -f hard.flag -o -f .tweaks/cards.md ] && [ "$1" = 7 ] && turns=99
echo "{\\"type\\":\\"turn\\",\\"turn\\":$turns,\\"players\\":[{\\"score\\":1}]}"
echo '{"type":"end","winners":[0],"reason":"done"}'
`;
const PROCESS = { game: { command: ['sh', 'engine.sh', '{seed}', `\${env:LICENCE}`] }, players: ['a'], seeds: 10 };

/** All that a match is given shows in what it records. */
const MODULE = `export default {
  knobs: { goal: { default: 10, min: 1, max: 100 }, pause: { default: 0, min: 0, max: 1000 } },
  content: { used: ['axe', 'bow', 'net'] },
  bans: ['used'],
  async play({ seed, knobs, options, banned, turnLimit, rng, event, frame }, record) {
    if (knobs.pause) await new Promise((resolve) => setTimeout(resolve, knobs.pause));
    const turns = Math.min(turnLimit, Math.round(knobs.goal) + rng.int(3) + (globalThis['process']['e' + 'nv'].SHIFT ? 1 : 0));
    for (let turn = 1; turn <= turns; turn++) {
      const name = ['axe', 'bow', 'net'][rng.int(3)];
      if (!banned[0].includes(name)) event({ turn, seat: 0, kind: 'used', name, value: turn / 2, place: 'at ' + seed });
      record(turn, options.map(({ boost = 0 }) => ({ score: turn * boost, ...(knobs.goal > 15 && { late: 0.5 }) })));
      frame?.(turn, { grid: 'square', width: 2, height: 2, pieces: [] });
    }
    return { winners: [seed % options.length], reason: 'done' };
  },
};`;

function project(files) {
  const folder = join(scratchFolder(), 'game');
  write(folder, files);
  const db = join(folder, '.autoplay', 'results.duckdb');
  const said = [];
  const common = { db, workers: 1, onNotice: (text) => said.push(text), onWarning: (text) => said.push(text) };
  const calls = () => (existsSync(join(folder, 'calls.txt')) ? readFileSync(join(folder, 'calls.txt'), 'utf8') : '');
  const using =
    (job) =>
    async (keys, options = {}) => {
      write(folder, { 'e.json': keys });
      said.length = 0;
      const before = calls().length;
      const result = await job(join(folder, 'e.json'), { ...common, ...options });
      return { ...result, said: said.join('\n'), plays: calls().slice(before).split('\n').length - 1 };
    };
  return { folder, db, run: using(runExperiment), tune: using(tuneExperiment), exploit: using(exploitExperiment) };
}

function processProject() {
  vi.stubEnv('LICENCE', 'first-licence');
  return project({ 'engine.sh': ENGINE, 'rules/a.txt': 'one\n', '../shared.txt': 'one\n' });
}

/** Every cell of a batch, and the columns that it has. */
const contentsOf = (db, name) =>
  new StoreFile(db).read(async (store) => {
    const { id } = (await readBatches(store)).find((batch) => batch.name === name);
    const tables = [];
    for (const table of TABLE_NAMES) tables.push(await store.all(`FROM ${tableOf(id, table)} ORDER BY ALL`));
    return [tables, await store.all(`SELECT DISTINCT kind, name, place FROM store.batch_${id}.topics ORDER BY ALL`)];
  });

test('ten more seeds cost twelve matches, and give a whole batch that outlives its source', async () => {
  const { folder, db, run } = processProject();
  await run(PROCESS);
  write(folder, { 'notes.md': 'later', 'other.yaml': 'game: empire', 'printed.out': 'PASS' });
  const more = { ...PROCESS, seeds: 20 };

  const dry = await autoplay(folder, 'run', 'e.json', '--seeds', '20', '--cache', '--dry-run', '--workers', '1');
  expect(dry.stdout).toMatch(/20 games · 10 cached.*It would play 12 matches, in about \d+ s on 1 worker/s);
  expect([readFileSync(join(folder, 'calls.txt'), 'utf8').match(/\n/g).length, readdirSync(join(db, '..'))]).toEqual([
    11,
    ['results.duckdb'],
  ]);

  const cached = await run(more, { cache: true });
  expect(cached).toMatchObject({ batch: 'e-2', plays: 12, said: '', games: { played: 20, cached: 10, replayed: 2 } });
  await new StoreFile(db).write((store) => removeBatch(store, 1));
  expect(await judgeGates({ db })).toMatchObject({ games: cached.games, summary: cached.summary });
  const full = await run(more);
  expect([full.digest, full.games.cached]).toEqual([cached.digest, undefined]);
  expect(readFileSync(db, 'latin1')).not.toContain('first-licence');
});

test('an edit that changes a single match is never served from the cache', async () => {
  const { folder, run } = processProject();
  const few = { ...PROCESS, seeds: '5..9' };
  const first = await run(few, { replays: 0 });
  const file = (name, text) => () => (text ? write(folder, { [name]: text }) : rmSync(join(folder, name)));
  const variable = (name, value) => () => vi.stubEnv(name, value);
  const edits = [
    ['rules/a.txt', file('rules/a.txt', 'one\ntwo\n'), file('rules/a.txt', 'one\n')],
    ['rules/a.txt', file('rules/a.txt'), file('rules/a.txt', 'one\n')],
    ['rules/b.txt', file('rules/b.txt', 'two\n'), file('rules/b.txt')],
    ['rules/mod/c.txt', file('rules/mod/c.txt', 'two\n'), file('rules/mod/c.txt')],
    ['hard.flag', () => writeFileSync(join(folder, 'hard.flag'), ''), file('hard.flag')],
    ['.tweaks/cards.md', file('.tweaks/cards.md', 'on'), file('.tweaks/cards.md')],
    ['extra.txt', file('extra.txt', 'on'), file('extra.txt')],
    ['../shared.txt', file('../shared.txt', 'one\ntwo\n'), file('../shared.txt', 'one\n')],
    ['$LUCK', variable('LUCK', '5'), variable('LUCK')],
    ['$LICENCE', variable('LICENCE', 'zq8x-licence'), variable('LICENCE', 'first-licence')],
    ['the game or its data', file('engine.sh', ENGINE.replace('99', '98')), file('engine.sh', ENGINE)],
  ];
  const held = () => run(few, { cache: true, dryRun: true, replays: 0 });
  for (const [what, edit, undo] of edits) {
    edit();
    expect(await held()).toMatchObject({
      games: { cached: 0 },
      notes: [expect.stringContaining(`${what} has changed`)],
    });
    undo();
  }
  expect((await held()).games.cached).toBe(5);
  edits[0][1]();
  const next = await run(few, { cache: true, replays: 0 });
  expect([next.plays, next.games.cached, next.digest === first.digest]).toEqual([5, 0, false]);
});

test('a file that is edited while batches play is not taken for one that the game writes', async () => {
  const { folder, db, run } = processProject();
  const saved = join(scratchFolder(), 'saved');
  write(folder, { 'engine.sh': `until [ "$1" != 3 -o -d ${saved} ]; do sleep 0.1; done\n${ENGINE}` });
  const playing = run({ ...PROCESS, seeds: 3 }, { replays: 0 });
  const stored = () => new StoreFile(db).read((store) => countStored(store, 1));
  await vi.waitFor(async () => expect(await stored()).toBe(2), { timeout: 60_000, interval: 300 });
  write(folder, { 'rules/a.txt': 'one\ntwo\n' });
  mkdirSync(saved);
  await playing;
  const { games, notes } = await run(PROCESS, { cache: true, dryRun: true, replays: 0 });
  expect([games.cached, notes]).toEqual([0, [expect.stringContaining('rules/a.txt has changed')]]);
});

test('an edit to a file that the game reads and saves again is noticed', async () => {
  const { folder, run } = processProject();
  write(folder, { 'engine.sh': `touch rules/a.txt\n${ENGINE}` });
  await run(PROCESS, { replays: 0 });
  expect((await run(PROCESS, { cache: true })).games.cached).toBe(10);
  write(folder, { 'rules/a.txt': 'one\ntwo\n' });
  expect((await run(PROCESS, { cache: true, dryRun: true })).games.cached).toBe(0);
});

test('with inputs, other files may change but the script may not, and a match that crashed is played again', async () => {
  const { folder, run } = processProject();
  const keys = { ...PROCESS, game: { ...PROCESS.game, inputs: ['rules/*'] } };
  write(folder, { 'engine.sh': ENGINE.replace('"$CRASH_ON"', '"$(cat crash)"'), crash: '3' });
  expect((await run(keys, { replays: 0 })).games.errored).toBe(1);
  write(folder, { crash: 'none' });
  expect(await run(keys, { cache: true })).toMatchObject({ plays: 3, games: { cached: 9, errored: 0 } });
  write(folder, { 'engine.sh': ENGINE });
  expect((await run(keys, { cache: true, replays: 0 })).games.cached).toBe(0);
});

const GAME = { game: './game.mjs', players: [{ ai: 'a', boost: 1 }, 'b'], seeds: 6 };

test('a match is known by what it is given, whatever study plays it, and is stored as if it were played', async () => {
  const { db, run } = project({ 'game.mjs': MODULE });
  const takes = async (keys, cached) => {
    const result = await run({ ...GAME, ...keys }, { cache: true, replays: 0 });
    expect([keys, result.games.cached]).toEqual([keys, cached]);
    return result;
  };
  await takes({ sweep: { goal: [10, 20] } }, 0);
  await takes({ sweep: { goal: [5, 10, 20] } }, 12);
  for (const other of [{ turn_limit: 11 }, { record_every: 2 }, { match_timeout: 5 }]) {
    expect((await run({ ...GAME, ...other }, { dryRun: true })).games.cached).toBe(0);
  }
  await takes(
    { ablate: { kind: 'used' } },
    expect.toSatisfy((count) => count < 12),
  );
  await takes({ ablate: { kind: 'used' } }, 12);
  const seatings = { seeds: '3..8', rotate_seats: true, players: GAME.players.toReversed(), variants: { other: {} } };
  const cached = await takes(seatings, 4);
  const full = await run({ ...GAME, ...seatings }, { replays: 0 });
  expect([cached.digest, await contentsOf(db, cached.batch)]).toEqual([full.digest, await contentsOf(db, full.batch)]);
});

test('a change that nothing watches is caught by the sample, and no batch from before it is used again', async () => {
  const { db, run } = project({ 'game.mjs': MODULE });
  await run({ ...GAME, seeds: 12 });
  const replaysIn = (id) =>
    new StoreFile(db).read((store) => store.all(`FROM store.batch_${id}.replays ORDER BY match_id`));
  await run({ ...GAME, seeds: 12 }, { cache: true });
  expect([await replaysIn(2), (await replaysIn(1))[0].failure]).toEqual([await replaysIn(1), null]);

  vi.stubEnv('SHIFT', 'yes');
  const refused = await run(GAME, { cache: true, replays: 0 });
  expect(refused).toMatchObject({ games: { played: 6, cached: 0 } });
  expect(refused.said).toMatch(/--cache is refused.* seed \d does not go as it did in e-2/);
  expect(await run({ ...GAME, seeds: 12 }, { cache: true })).toMatchObject({ games: { cached: 6 }, said: '' });
});

test('when a later step refuses the cache, what was taken before is dropped too', async () => {
  const { run } = project({ 'game.mjs': MODULE });
  const gates = [{ mean: 'turns', at_most: 12.01, confidence: 0.95 }];
  await run({ ...GAME, seeds: '11..20' }, { replays: 0 });
  vi.stubEnv('SHIFT', 'yes');
  const keys = { ...GAME, seeds: 10, until_decided: { max_seeds: 20 }, gates };
  const full = await run(keys, { db: join(scratchFolder(), 'full.duckdb'), replays: 0 });
  await run({ ...GAME, seeds: 10 }, { replays: 0 });
  const again = await run(keys, { cache: true, replays: 0 });
  expect(again).toMatchObject({ batch: 'e-4', digest: full.digest, games: { played: 20, cached: 0 } });
});

test('a second search takes the matches of the first, and finds the same', async () => {
  const { tune } = project({ 'game.mjs': MODULE });
  const keys = {
    ...GAME,
    gates: [{ mean: 'turns', at_least: 14 }],
    tune: { knobs: { goal: [5, 20] }, max_games: 80 },
  };
  const first = await tune(keys, { replays: 0 });
  const second = await tune(keys, { cache: true });
  expect(second).toMatchObject({
    set: first.set,
    path: first.path,
    confirmation: { digest: first.confirmation.digest },
  });
  expect([second.games.cached, second.games.replayed < first.games.played / 3]).toEqual([first.games.played, true]);
  expect((await tune(keys, { dryRun: true })).games).toMatchObject({ planned: 80, to_play: 80 });
});

test('a second search for an exploit takes the matches of the first, which a run that records more does not', async () => {
  const { exploit, run } = project({ 'game.mjs': MODULE });
  const keys = { ...GAME, turn_limit: 20, exploit: { options: { boost: [0, 5] }, max_games: 600 } };
  const first = await exploit(keys, { replays: 0 });
  const second = await exploit(keys, { cache: true });
  const { cached, replayed, ...games } = second.games;
  expect([{ ...second, games, batch: '', replay: '' }, cached]).toEqual([
    { ...first, batch: '', replay: '' },
    games.played,
  ]);
  expect(replayed).toBeLessThan(games.played / 10);
  expect((await run({ ...GAME, turn_limit: 20 }, { dryRun: true })).games.cached).toBe(0);
});

test('a sampled field that changes takes only the matches that seat the same players', async () => {
  const { db, run } = project({ 'game.mjs': MODULE });
  const boost = Array.from({ length: 70 }, (_, at) => at + 1);
  const field = (values) => ({ ...GAME, players: ['a', 'a'], seeds: 1, set: { goal: 1 }, matchups: { boost: values } });
  const other = field([...boost.slice(0, -1), 99]);
  expect((await run(field(boost), { replays: 0 })).matrix.schedule).toBe('sampled');
  const cached = await run(other, { cache: true, replays: 0 });
  const full = await run(other, { replays: 0 });
  expect([cached.games.cached > 0, cached.games.cached < full.games.played]).toEqual([true, true]);
  expect([cached.digest, await contentsOf(db, cached.batch)]).toEqual([full.digest, await contentsOf(db, full.batch)]);
});

test('a dry run plays nothing, and goes by the last batch; a slow run says what the store holds', async () => {
  const { db, run } = project({ 'game.mjs': MODULE });
  const gates = [{ mean: 'turns', at_most: 99, confidence: 0.95 }];
  const keys = { ...GAME, set: { pause: 300 }, gates };
  const dry = () => run({ ...keys, until_decided: { max_seeds: 60 } }, { dryRun: true, workers: 2 });
  expect(await dry()).toMatchObject({ games: { planned: 6, cached: 0, to_play: 6, at_most: 60 }, seconds: null });
  expect(existsSync(db)).toBe(false);

  expect((await run(keys, { workers: 2, replays: 0 })).said).toBe('');
  const { seconds, timing } = await dry();
  expect(timing.match_seconds).toBeGreaterThan(0.29);
  expect(seconds).toBeCloseTo(3 * timing.match_seconds, 1);
  const paces = [];
  const second = await run(
    { ...keys, seeds: 8 },
    { workers: 2, replays: 0, onProgress: ({ pace }) => paces.push(pace) },
  );
  expect(second.said).toMatch(/^The store already holds 6 of these 8 matches, about .* Pass --cache/);
  expect(paces[0].matchSeconds).toBeGreaterThan(0.29);
});

test('the time left allows for the matches that are played at once', () => {
  const firstOfEight = paceSoFar({ matches: 1, milliseconds: 60_000 }, 60_000, 8);
  expect(secondsFor(79, firstOfEight)).toBe(600);
  const heldUpByTheDisk = paceSoFar({ matches: 800, milliseconds: 800 }, 10_000, 8);
  expect(secondsFor(800, heldUpByTheDisk)).toBe(10);
});

test('a revision that has been played is taken from the store, although its folder was another', async () => {
  vi.stubEnv('LICENCE', 'first-licence');
  const root = repository({ 'engine.sh': ENGINE, 'rules/a.txt': 'one\n', 'e.json': PROCESS });
  write(root, { 'rules/a.txt': 'one\ntwo\n' });
  const db = join(scratchFolder(), 'results.duckdb');
  const run = () => runExperiment(join(root, 'e.json'), { db, against: 'main', cache: true, workers: 1, replays: 0 });
  const cachedIn = async ({ games, baseline }) => [
    games.cached,
    (await judgeGates({ db, batch: baseline.revision.batch })).games.cached,
  ];
  expect(await cachedIn(await run())).toEqual([0, 0]);
  rmSync(join(root, 'calls.txt'));
  expect(await cachedIn(await run())).toEqual([10, 10]);
});
