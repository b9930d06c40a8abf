import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { autoplay, projectRoot, start } from '../support/cli.ts';
import { commit, repository as committed } from '../support/git.ts';
import { scratchFolder } from '../support/scratch.ts';

const dependingOn = (source) => ({ devDependencies: { 'autoplay-harness': source } });
const FROM_GIT = { 'package.json': dependingOn('git+https://example.test/autoplay.git') };
const USUAL_INSTALL = 'if [ -f package-lock.json ]; then npm ci; else npm install; fi';

const stepsIn = (root, name = 'balance.yml') =>
  parse(readFileSync(join(root, '.github/workflows', name), 'utf8')).jobs.gates.steps;

async function repository(files) {
  const root = scratchFolder(files);
  await start('git', ['init'], { cwd: root }).done;
  return root;
}

test("the starter's workflow passes, with seeds added until its gates are decided, and fails without the head start", async () => {
  const root = committed(FROM_GIT);
  expect((await autoplay(root, 'init', 'my game')).stdout).toContain("autoplay run 'my game/experiment.yaml'");
  const [install, ...steps] = stepsIn(root).filter(({ run }) => run);
  expect(install).toEqual({ name: 'Install', run: USUAL_INSTALL });
  const inPullRequest = ({ run, 'working-directory': folder }) =>
    start('sh', ['-c', `${run.replace('npx --no-install autoplay', 'node "$MAIN"')} --json`], {
      cwd: join(root, folder),
      env: { MAIN: join(projectRoot, 'dist/cli/main.js'), GITHUB_BASE_REF: 'main' },
    }).done;
  commit(root);
  const [checked, played] = await Promise.all(steps.map(inPullRequest));
  expect([checked.code, played.code]).toEqual([0, 0]);
  expect(played.json.games.played).toBeGreaterThan(200);
  expect(stepsIn(root).at(-1).with.path).toBe(posix.join('my game', played.json.report));
  const file = 'my game/experiment.yaml';
  commit(root, { [file]: readFileSync(join(root, file), 'utf8').replace('head_start: 1', 'head_start: 0') });
  const unfair = await inPullRequest(steps[1]);
  expect([unfair.code, unfair.json.baseline.blame.knobs]).toEqual([1, ['head_start']]);
});

test('in a project below the root, the workflow installs there, and a second starter has a workflow of its own', async () => {
  const root = await repository({ 'tools/package.json': dependingOn('file:a.tgz'), 'tools/a.tgz': 'packed' });
  for (const folder of ['.', 'second']) await autoplay(join(root, 'tools'), 'init', folder);
  const steps = stepsIn(root, 'balance-tools-second.yml').filter(({ run }) => run);
  expect(steps.map((step) => step['working-directory'])).toEqual(['tools', 'tools/second', 'tools/second']);
  expect(stepsIn(root)[2].run).toBe(USUAL_INSTALL);
  expect(readFileSync(join(root, 'tools/second/experiment.yaml'), 'utf8')).toContain('$schema=../node_modules/');
});

test.each([
  ['outside the repository', `file:${scratchFolder({ 'a.tgz': 'packed' })}/a.tgz`],
  ['ignored by git', 'file:a.tgz'],
])('where the tarball is %s, a clone holds a copy for the workflow to install', async (_, source) => {
  const root = await repository({ 'package.json': dependingOn(source), 'a.tgz': 'packed', '.gitignore': '*.tgz' });
  const { json } = await autoplay(root, 'init', '--json');
  expect(stepsIn(root)[2].run).toBe(`npm install --no-save ./${json.package}`);
  const run = (program, ...args) => start(program, args, { cwd: root }).done;
  expect((await run('git', 'add', '--all', '--verbose')).stdout).toContain(json.package);
  expect((await run('tar', '-tzf', json.package)).stdout).toContain('package/dist/cli/main.js');
});

test('init makes a new folder, and never overwrites', async () => {
  const folder = scratchFolder({ ...FROM_GIT, 'old/experiment.yaml': 'mine' });
  expect((await autoplay(folder, 'init', 'new/balance', '--json')).json.files.length).toBe(3);
  const { code, stderr } = await autoplay(folder, 'init', 'old');
  expect([code, stderr]).toEqual([2, expect.stringContaining('experiment.yaml: there already')]);
  expect(readdirSync(join(folder, 'old'))).toEqual(['experiment.yaml']);
  expect(readFileSync(join(folder, 'old/experiment.yaml'), 'utf8')).toBe('mine');
  expect((await autoplay(folder, 'init', 'old/experiment.yaml')).code).toBe(2);
});
