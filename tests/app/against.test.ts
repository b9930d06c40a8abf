import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { blameOf, trySuspects } from '../../analysis/compare/blame.ts';
import { judgeGates, replayMatch, runExperiment } from '../../app/index.ts';
import { startAutoplay } from '../support/cli.ts';
import { commit, git, repository, write } from '../support/git.ts';
import { scratchFolder } from '../support/scratch.ts';

const NO_LONGER = { name: 'no longer', mean: 'turns', versus: 'baseline', at_most: 0.5 };

/** A game of `goal` turns and this many more. */
const engine = (extra) => `#!/bin/sh
read request
goal=\${request##*\\"goal\\":}
echo "{\\"type\\":\\"turn\\",\\"turn\\":$((\${goal%%[,\\}]*} + ${extra})),\\"players\\":[{\\"score\\":1}]}"
echo '{"type":"end","winners":[0],"reason":"done"}'
`;

const experiment = (knobs, game = {}) => ({
  game: { command: ['./engine'], build: ['sh', '-c', 'install ../engine.sh engine'], knobs, ...game },
  players: ['a'],
  seeds: 2,
  gates: [NO_LONGER],
});

const moduleGame = (turns, head = '') => `${head}
export default { play({ seed }, record) { record(${turns}, [{ score: 1 }]); return { winners: [0], reason: 'done' }; } };`;

const stamps = (root) =>
  readdirSync(root, { recursive: true }).map((name) => `${name} ${statSync(join(root, name)).mtimeMs}`);

async function against(file, revision, options = {}) {
  const [warnings, db] = [[], join(scratchFolder(), 'results.duckdb')];
  const onWarning = (message) => warnings.push(message);
  const result = await runExperiment(file, { against: revision, db, workers: 1, replays: 0, onWarning, ...options });
  return { ...result, warnings, db };
}

test('both sides are built in copies, the knob to blame is found, and the repository is left as it was', async () => {
  const root = repository({ 'engine.sh': engine(0), 'balance/e.json': experiment({ goal: 5, gone: 1, idle: 1 }) });
  write(root, { 'balance/e.json': experiment({ goal: 8, added: 1, idle: 2 }) });
  const [tmp, before] = [scratchFolder(), stamps(root)];
  const args = ['run', 'balance/e.json', '--against', 'main', '--blame', '--json', '--workers', '1', '--no-report'];
  const db = join(scratchFolder(), 'results.duckdb');
  // As in a git hook.
  const env = { TMPDIR: tmp, GIT_DIR: join(root, '.git'), GIT_INDEX_FILE: join(root, '.git/index') };
  const { code, json, stderr } = await startAutoplay(root, [...args, '--db', db], env).done;
  expect([code, json.batch, json.gates[0].value]).toEqual([1, 'e-2', 3]);
  expect(stderr).toMatch(/^Building the work tree: sh -c .*\nBuilding main: /);
  expect(json.baseline).toMatchObject({
    revision: { name: 'main', commit: git(root, 'rev-parse', 'main'), errored: 0, files: ['balance/e.json'] },
    knobs: [
      { knob: 'goal', from: 5, to: 8 },
      { knob: 'added', from: null, to: 1 },
      { knob: 'idle', from: 1, to: 2 },
      { knob: 'gone', from: 1, to: null },
    ],
    settings: [],
    blame: { knobs: ['goal'] },
  });
  expect([stamps(root), readdirSync(tmp)]).toEqual([before, []]);
  expect((await judgeGates({ db })).gates).toEqual(json.gates);
});

test('an uncommitted edit is built although an old build lies in the folder, and a full path is moved into the copy', async () => {
  const root = repository({ 'engine.sh': engine(0), '.gitignore': 'engine' });
  const file = experiment({ goal: 5 }, { command: [join(root, 'balance/engine')] });
  write(root, { 'engine.sh': engine(2), 'balance/engine': engine(0), 'balance/e.json': file });
  expect((await against(join(root, 'balance/e.json'), 'HEAD')).gates[0]).toMatchObject({ from: 5, to: 7 });
});

test("a module borrows installed packages, but plays the revision's own workspaces and submodules", async () => {
  const rules = repository({ 'n.mjs': 'export default 100' });
  const imports = "import a from 'installed'; import b from '@our/space'; import c from './rules/n.mjs';";
  const root = repository({
    '.gitignore': 'node_modules',
    'node_modules/installed/index.js': 'module.exports = 1',
    'space/index.js': 'module.exports = 10',
    'game.mjs': moduleGame('a + b + c', imports),
    'e.json': { game: './game.mjs', players: ['a'], seeds: 2, gates: [NO_LONGER] },
  });
  mkdirSync(join(root, 'node_modules/@our'));
  symlinkSync('../../space', join(root, 'node_modules/@our/space'));
  git(root, 'submodule', 'add', rules, 'rules');
  commit(root);
  commit(join(root, 'rules'), { 'n.mjs': 'export default 200' });
  commit(root, { 'space/index.js': 'module.exports = 20' });
  expect((await against(join(root, 'e.json'), 'HEAD^')).gates[0]).toMatchObject({ from: 111, to: 221 });
  expect(existsSync(join(root, 'node_modules/installed/index.js'))).toBe(true);
});

test('under until_decided the revision plays as many seeds as it takes, and its crashes are counted', async () => {
  const gates = [{ ...NO_LONGER, at_most: 0.7, confidence: 0.95 }];
  const file = { game: './game.mjs', players: ['a'], seeds: 10, until_decided: { max_seeds: 100_000 }, gates };
  const root = repository({ 'game.mjs': moduleGame('seed === 4 ? missing : 5'), 'e.json': file });
  write(root, { 'game.mjs': moduleGame('3 + (seed * 7) % 5') });
  const progress = [];
  const result = await against(join(root, 'e.json'), 'HEAD', { onProgress: (now) => progress.push(now) });
  expect([result.verdict, result.baseline.revision.errored]).toEqual(['pass', 1]);
  expect(result.games.played).toBeGreaterThan(10);
  const earlier = await judgeGates({ db: result.db, batch: result.baseline.revision.batch });
  expect([earlier.partial, earlier.games.planned]).toEqual([false, result.games.planned]);
  const again = replayMatch({ db: result.db, batch: earlier.batch, seed: 1, trust: true });
  await expect(again).rejects.toThrow(/from a copy of the commit \w+ that is gone/);
  expect(progress.at(-1)).toMatchObject({ finished: 2 * result.games.planned, planned: 2 * result.games.planned });
});

test('the commit that adds a game is judged alone, unless a gate needs the baseline', async () => {
  const file = { game: './game.mjs', players: ['a'], seeds: 1, gates: [{ mean: 'turns', at_most: 9 }] };
  const root = repository({}, { 'game.mjs': moduleGame(5), 'e.json': file, 'v.json': { ...file, gates: [NO_LONGER] } });
  const { verdict, baseline, warnings } = await against(join(root, 'e.json'), 'HEAD^', { blame: true });
  expect([verdict, baseline, warnings]).toEqual(['pass', undefined, [expect.stringContaining('nothing to compare')]]);
  await expect(against(join(root, 'v.json'), 'HEAD^')).rejects.toThrow('is versus baseline, and HEAD^ gives none');
});

test('an adapter that is newer than the revision plays its rules, if it can', async () => {
  const file = { game: './balance/game.mjs', players: ['a'], seeds: 1, gates: [{ mean: 'turns', at_most: 9 }] };
  const rules = (turns) => ({ 'rules.cjs': `exports.turns = () => ${turns}` });
  const root = repository({ 'rules.cjs': '' }, rules(5), rules(7));
  write(root, {
    'balance/game.mjs': moduleGame('rules.turns()', "import rules from './load.mjs';"),
    'balance/load.mjs': "export { default } from '../rules.cjs';",
    'e.json': file,
  });
  const [older, oldest] = [await against(join(root, 'e.json'), 'HEAD^'), await against(join(root, 'e.json'), 'HEAD~2')];
  expect(older).toMatchObject({
    gates: [{ value: 7, baseline: { value: 5 } }],
    warnings: [expect.stringContaining('HEAD^ lacks balance/game.mjs')],
  });
  expect([oldest.baseline, oldest.warnings.at(-1)]).toEqual([undefined, expect.stringContaining('nothing to compare')]);
});

test.each(['HEAD~2', 'origin/old', 'old', 'a commit'])('a shallow clone is told how to fetch %s', async (name) => {
  const files = (goal) => ({ 'engine.sh': engine(0), 'balance/e.json': { ...experiment({ goal }), seeds: 1 } });
  const origin = repository(files(3), files(4), files(5));
  git(origin, 'branch', 'old', 'HEAD~2');
  const clone = scratchFolder();
  git(clone, 'clone', '--depth=1', `file://${origin}`, '.');
  const revision = name === 'a commit' ? git(origin, 'rev-parse', 'old') : name;
  const run = () => against(join(clone, 'balance/e.json'), revision);
  const { message } = await run().catch((error) => error);
  git(clone, .../is shallow. Fetch it with: git (.*)/.exec(message)[1].split(' '));
  if (name === 'HEAD~2') expect((await run()).gates[0]).toMatchObject({ from: 3, to: 5 });
  else expect(git(clone, 'rev-parse', `${revision}^{commit}`)).toBe(git(origin, 'rev-parse', 'old'));
});

test('with no git, no repository, an unknown revision or a failed build, it gives the cause and leaves nothing', async () => {
  const broken = experiment({ goal: 5 }, { build: ['sh', '-c', 'echo main.c:3: no such thing >&2; exit 3'] });
  const unbuilt = experiment({ goal: 5 }, { build: undefined });
  const root = repository({ 'engine.sh': engine(0), 'balance/e.json': broken, 'balance/u.json': unbuilt });
  write(root, { 'balance/e.json': experiment({ goal: 5 }) });
  const [tmp, outside] = [scratchFolder(), scratchFolder({ 'e.json': broken })];
  const refusal = async (folder, revision, message, name = 'e.json') => {
    const db = join(tmp, 'results.duckdb');
    const error = await runExperiment(join(folder, name), { against: revision, db }).catch((thrown) => thrown);
    expect([error.name, error.message, readdirSync(tmp)]).toEqual(['InputError', expect.stringMatching(message), []]);
  };
  vi.stubEnv('TMPDIR', tmp);
  const folder = join(root, 'balance');
  await refusal(outside, 'main', /is not in a git repository/);
  await refusal(folder, 'mian', /has no revision "mian"/);
  await refusal(folder, '--all', /is no revision/);
  await refusal(folder, 'main', /the build of main failed: it exited with code 3.\n {2}main.c:3: no such thing/);
  symlinkSync('/bin/true', join(folder, 'engine'));
  write(folder, { 'k.json': experiment({ goal: 5 }, { build: ['echo', `\${env:NO_SUCH_LICENCE}`] }) });
  await refusal(folder, 'main', /the variable NO_SUCH_LICENCE is not set/, 'k.json');
  await refusal(folder, 'main', /in main, .*there is no program .*\n.*"build"/, 'u.json');
  vi.stubEnv('PATH', outside);
  await refusal(folder, 'main', /needs git/);
  vi.unstubAllEnvs();
});

test.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
])('%s during a build ends the build, and leaves nothing behind', async (signal, exitCode) => {
  const [tmp, pidFile] = [scratchFolder(), join(scratchFolder(), 'pid')];
  const build = ['sh', '-c', `echo $$ > ${pidFile}; while :; do mkdir -p "$PWD/out"; sleep 0.05; done`];
  const root = repository({ 'e.json': experiment({ goal: 5 }, { build }) });
  const before = stamps(root);
  const { child, done } = startAutoplay(root, ['run', 'e.json', '--against', 'main'], { TMPDIR: tmp });
  while (!existsSync(pidFile)) await sleep(50);
  await sleep(100);
  child.kill(signal);
  expect((await done).code).toBe(exitCode);
  await vi.waitFor(() => expect(readdirSync(tmp)).toEqual([]), 20_000);
  await sleep(200);
  expect([readdirSync(tmp), stamps(root)]).toEqual([[], before]);
  const state = `/proc/${readFileSync(pidFile, 'utf8').trim()}/stat`;
  expect(existsSync(state) ? readFileSync(state, 'utf8') : ') Z').toContain(') Z');
});

test('among a thousand values, bisection finds the one behind each gate, and says when it takes two', async () => {
  const suspects = Array.from({ length: 1000 }, (_, index) => `k${index}`);
  const blameFor = async (needs) => {
    const trials = await trySuspects(suspects, async (reverted) => ({
      reverted,
      gates: Object.entries(needs).map(([name, knobs]) => ({
        name,
        verdict: knobs.every((knob) => reverted.includes(knob)) ? 'pass' : 'fail',
      })),
    }));
    return blameOf({ turned: Object.keys(needs), settings: [] }, trials);
  };
  const one = await blameFor({ length: ['k999'] });
  expect([one.knobs, one.trials.length <= 21]).toEqual([['k999'], true]);
  expect((await blameFor({ length: ['k3'], seats: ['k700'] })).knobs).toEqual(['k3', 'k700']);
  expect((await blameFor({ length: ['k0', 'k1'] })).message).toContain('more than one of the 2 knobs');
  expect(await blameFor({ length: ['code'] })).toMatchObject({ knobs: [], trials: { length: 1 } });
});
