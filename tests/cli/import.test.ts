import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { autoplay, startAutoplay } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { csvOf, gameRows } from '../support/telemetry.ts';

const GATES = `gates:
  - { name: both sides develop, share: lowest.tier_peak >= 2, at_least: 0.7 }
  - { name: tier gap, median: highest.tier_peak - lowest.tier_peak, where: lowest.tier_peak >= 2, min_games: 5, at_most: 4 }
  - { name: game length, median: turns, at_most: 384 }
  - { name: domination reachable, share: "reason = 'domination'", at_least: 0.1 }
`;

const tenGames = (lengths, tiersOf) => csvOf(gameRows(lengths.map((turns, index) => [turns, ...tiersOf(index)])));
const TELEMETRY = {
  'healthy.csv': tenGames([90, 120, 150, 170, 190, 201, 220, 250, 280, 300], (game) =>
    game < 2 ? [5, 1] : [game % 2 ? 4 : 5, 2],
  ),
  'runaway.csv': tenGames([57, 74, 88, 101, 114, 122, 139, 166, 194, 300], () => [5, 1]),
  'stalled.csv': tenGames([140, 210, ...Array(8).fill(300)], () => [3, 2]),
};

const pass = (value, more = {}) => ({ verdict: 'pass', value, ...more });

test.each([
  ['healthy.csv', 0, [pass(0.8), pass(2.5, { games: 8 }), pass(195.5), pass(0.9)]],
  ['runaway.csv', 1, [{ verdict: 'fail', value: 0 }, { verdict: 'inconclusive', games: 0 }, pass(118), pass(0.9)]],
  ['stalled.csv', 3, [pass(1), pass(1), { verdict: 'inconclusive', value: 300, bound: 'lower' }, pass(0.2)]],
])('%s exits %i, when imported and when judged again', async (file, code, gates) => {
  const folder = scratchFolder({ ...TELEMETRY, 'gates.yaml': GATES });
  const first = await autoplay(
    folder,
    'import',
    file,
    '--turn-limit',
    '300',
    '--gates',
    'gates.yaml',
    '--json',
    '--no-report',
  );
  for (const result of [first, await autoplay(folder, 'gate', '--json')]) {
    expect([result.code, result.json.gates]).toMatchObject([code, gates]);
  }
});

test('a score log of 5 players, 13 turns and 30 tags is read whole', async () => {
  const range = (length) => Array.from({ length }, (_, index) => index);
  const tags = ['gold', 'score', ...range(28).map((tag) => `other${tag}`)];
  const logged = (turn, tag, seat) => (tag === 1 && turn === 13 ? [3, 5, 4, 5, 3][seat] : turn + seat);
  const log = [
    '#FREECIV SCORELOG2 3.1.0\n\nid abc',
    ...tags.map((name, tag) => `tag ${tag} ${name}`),
    ...range(5).map((seat) => `addplayer 1 ${seat} Señor Número ${5 - seat}`),
    ...range(13).flatMap((past) => [
      `turn ${past + 1} -4000 4000 BCE`,
      ...range(30).flatMap((tag) =>
        range(5).map((seat) => `data ${past + 1} ${tag} ${seat} ${logged(past + 1, tag, seat)}`),
      ),
    ]),
  ];
  const folder = scratchFolder({ 'score.log': log.join('\n') });
  const { json, stderr } = await autoplay(folder, 'import', 'score.log', '--json');
  expect(json.imported.columns.filter(({ kind }) => kind === 'metric')).toHaveLength(30);
  expect(stderr).toContain('only a lower bound');
  const sql = 'SELECT count(*) n, sum(gold) gold, (SELECT list(score ORDER BY seat) FROM players) score FROM turns';
  expect((await autoplay(folder, 'sql', sql, '--json')).json).toEqual([{ n: 65, gold: 585, score: [3, 5, 4, 5, 3] }]);
});

test('import tells what it read, mapped and left out, and export writes CSV to stdout', async () => {
  const folder = scratchFolder({ 'a.csv': 'June\nid,turn,seat,gold,won\n4,1,0,,1\n4,1,0,,1\n' });
  const { stdout, stderr, code } = await autoplay(
    folder,
    'import',
    'a.csv',
    '--map',
    'game=id',
    '--name',
    'june',
    '--no-report',
  );
  expect(code).toBe(0);
  for (const text of [
    'a.csv: CSV, 2 rows',
    'game (from id)',
    'gold (2 missing)',
    'above the header (a.csv:1)',
    'june-1',
  ]) {
    expect(stdout).toContain(text);
  }
  expect(stderr).toContain('warning: Rows repeated exactly were dropped (a.csv:4).');
  expect((await autoplay(folder, 'export', 'june', '--view', 'turns')).stdout).toBe(
    'variant,seed,rotation,turn,seat,gold,match_id\nbase,4,0,1,0,,0\n',
  );
});

function startImport(files, ...args) {
  const folder = scratchFolder(files);
  const temporary = join(folder, 'tmp');
  mkdirSync(temporary);
  const leftBehind = () => [...readdirSync(temporary), ...(existsSync(join(folder, '.autoplay')) ? ['a store'] : [])];
  return { ...startAutoplay(folder, ['import', ...args], { TMPDIR: temporary, TEMP: temporary }), leftBehind };
}

test.each([
  [['healthy.csv', 'bad.csv'], /^bad.csv:2: the turn is "x"/],
  [['healthy.csv', '--gates', 'gates.yaml'], /^gates.yaml:2: .*Did you mean tier_peak\?/],
  [['healthy.csv', 'absent.csv'], /^absent.csv: there is no such file/],
  [['healthy.csv', '--duplicates', 'all'], /Give first or last/],
])('a refused import exits 2 and leaves nothing behind: %s', async (args, message) => {
  const files = { ...TELEMETRY, 'bad.csv': 'game,turn,seat\n1,x,0\n', 'gates.yaml': GATES.replace('_peak', '_peek') };
  const { done, leftBehind } = startImport(files, ...args);
  expect(await done).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(leftBehind()).toEqual([]);
});

test('an interrupted import exits 130 and leaves nothing behind', async () => {
  const { child, done, leftBehind } = startImport({ 'a.csv': `game,turn,seat\n${'1,1,0\n'.repeat(3e6)}` }, 'a.csv');
  await vi.waitUntil(() => leftBehind().length > 0, { timeout: 20_000 });
  child.kill('SIGINT');
  expect(await done).toMatchObject({ code: 130, stderr: 'Interrupted. Nothing was stored.\n' });
  expect(leftBehind()).toEqual([]);
});
