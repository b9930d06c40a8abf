import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, start } from './support/cli.ts';
import { scratchFolder } from './support/scratch.ts';

const page = readFileSync(join(projectRoot, 'docs', 'architecture.md'), 'utf8');
const stepsIn = (text) =>
  [...text.matchAll(/```ts\n\/\/ ([^,\n]+)(?:, (.*))?\n([\s\S]*?)```/g)].map(([, path, where, code]) => ({
    path,
    where,
    code,
  }));

function follow(folder, { path, where, code }) {
  const file = join(folder, path);
  expect(existsSync(file), path).toBe(where !== undefined);
  mkdirSync(dirname(file), { recursive: true });
  const before = where ? readFileSync(file, 'utf8') : '';
  const list = where?.startsWith('in ') && new RegExp(`const ${where.slice(3)}\\b.*\n`);
  writeFileSync(file, list ? before.replace(list, (line) => line + code) : before + code);
}

test('a new analysis takes two new files and one line', () => {
  const steps = stepsIn(page.split('### A new analysis')[1].split('\n### ')[0]);
  expect(steps.map(({ where, code }) => (where ? code.trim().split('\n').length : 'file'))).toEqual([
    'file',
    'file',
    1,
  ]);
});

test('the four recipes compile, and work together in every output', async () => {
  const folder = scratchFolder({
    'e.yaml': 'game: toss\nseeds: 7\nset: { bias: 1 }\nchallengers: [ann, bob]\ngates: [{ mean: turns, at_most: 0 }]',
  });
  for (const part of 'sim ai batch analysis reports app cli dist package.json'.split(' ')) {
    cpSync(join(projectRoot, part), join(folder, part), { recursive: true });
  }
  cpSync(join(projectRoot, 'tsconfig.json'), join(folder, 'tsconfig.json'));
  symlinkSync(join(projectRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');
  for (const step of stepsIn(page)) follow(folder, step);
  const node = (...args) => start(process.execPath, args, { cwd: folder }).done;
  const compiled = await node('node_modules/typescript/lib/tsc.js', '-p', '.');
  expect([compiled.code, compiled.stdout]).toEqual([0, '']);

  const files = ['--report', 'r.html', '--markdown', 'r.md', '--junit', 'r.xml'];
  const { code, stdout } = await node('dist/cli/main.js', 'run', 'e.yaml', '--workers', '1', ...files);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  // The study explores, so its failing gate does not set the exit code.
  expect([code, stdout]).toEqual([0, expect.stringMatching(/ann[\s\S]*bob[\s\S]*\nheads +14\n/)]);
  expect(read('r.md')).toContain('| heads | 14 |');
  expect(read('r.xml')).toMatch(/\nheads +14\n/);
  expect(read('r.html')).toMatch(/id="endings"[\s\S]*>heads<\/th><td class="number">14</);
  expect((await node('dist/cli/main.js', 'endings')).stdout).toBe('ending  games\nheads      14\n');
});
