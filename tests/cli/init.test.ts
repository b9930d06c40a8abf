import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { harnessVersion } from '../../batch/harness-version.ts';
import { autoplay } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

test("the starter's workflow passes, with seeds added until its gates are decided, and fails without the head start", async () => {
  const folder = scratchFolder();
  expect((await autoplay(folder, 'init')).stdout).toContain('autoplay run experiment.yaml');
  const { steps } = parse(readFileSync(join(folder, '.github/workflows/balance.yml'), 'utf8')).jobs.gates;
  const commands = steps.flatMap(
    ({ run }) => run?.split(`autoplay-harness@${harnessVersion} autoplay `).slice(1) ?? [],
  );
  const [checked, played] = await Promise.all(commands.map((line) => autoplay(folder, ...line.split(' '), '--json')));
  expect([checked.code, played.code]).toEqual([0, 0]);
  expect(played.json.games.played).toBeGreaterThan(200);
  expect(readdirSync(folder)).toContain(steps.at(-1).with.path);
  expect((await autoplay(folder, 'run', 'experiment.yaml', '--set', 'head_start=0', '--no-report')).code).toBe(1);
});

test('init makes a new folder, and never overwrites', async () => {
  const folder = scratchFolder({ 'old/experiment.yaml': 'mine' });
  expect((await autoplay(folder, 'init', 'new/balance', '--json')).json.files.length).toBe(3);
  const { code, stderr } = await autoplay(folder, 'init', 'old');
  expect([code, stderr]).toEqual([2, expect.stringContaining('experiment.yaml: there already')]);
  expect(readdirSync(join(folder, 'old'))).toEqual(['experiment.yaml']);
  expect(readFileSync(join(folder, 'old/experiment.yaml'), 'utf8')).toBe('mine');
  expect((await autoplay(folder, 'init', 'old/experiment.yaml')).code).toBe(2);
});
