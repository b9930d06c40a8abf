import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { pageBeside } from '../../app/output-files.ts';
import { checkOutputs } from '../../app/outputs.ts';
import { codeBlock, text } from '../../reports/markdown/syntax.ts';
import { FAULTS } from '../fixtures/dice.mjs';
import { autoplay, diceGame, projectRoot, startAutoplay } from '../support/cli.ts';
import { repository } from '../support/git.ts';
import { scratchFolder } from '../support/scratch.ts';

const experiment = {
  name: '../a|b',
  game: diceGame,
  players: ['a', 'b'],
  seeds: 4,
  set: { fault: FAULTS.throws },
  gates: [
    { name: '龍', median: 'turns', at_most: 100 },
    { name: '</script><b>', median: 'turns', at_most: 1 },
    { name: 'a|b', median: 'turns', at_most: 100, min_games: 50 },
    { name: '=1+1', median: 'turns', at_most: 1, blocking: false },
  ],
};

test('run writes a report, JUnit and Markdown, and appends to the step summary', async () => {
  const folder = scratchFolder({ 'e.json': experiment, summary: 'earlier\n' });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const env = { GITHUB_STEP_SUMMARY: 'summary' };
  const args = ['run', 'e.json', '--workers', '1', '--junit', 'out/j.xml', '--markdown', 'out/m.md', '--json'];
  const { json } = await startAutoplay(folder, args, env).done;
  expect(json.report).toBe(join('.autoplay', 'a_b-1.html'));
  expect(read(json.report)).toContain('1 of 4 matches crashed or hung.');

  expect(read('out/j.xml')).toContain('tests="5" failures="1" errors="1" skipped="2"');
  const cases = [...read('out/j.xml').matchAll(/<testcase classname="..\/a\|b" name="([^"]*)" time="0"><([\w-]+)/g)];
  expect(cases.map(([, name, outcome]) => [name, outcome])).toEqual([
    ['龍', 'system-out'],
    ['&lt;/script&gt;&lt;b&gt;', 'failure'],
    ['a|b', 'skipped'],
    ['=1+1', 'skipped'],
    ['seed 3', 'error'],
  ]);

  const markdown = read('out/m.md');
  expect(markdown).toContain('| ❔ inconclusive | a\\|b |');
  expect(markdown).toContain('| ❌ fail | &lt;/script&gt;&lt;b&gt; |');
  await startAutoplay(folder, ['gate'], env).done;
  const report = await startAutoplay(folder, ['report', '--report', 'r.html', '--replays', '0'], env).done;
  expect([report.code, existsSync(join(folder, 'r.html'))]).toEqual([0, true]);
  expect(read('summary')).toBe(`earlier\n${`${markdown}\n`.repeat(3)}`);
});

test('--no-report writes none, and a step summary that cannot be written costs only a warning', async () => {
  const folder = scratchFolder({ 'e.json': { game: diceGame, players: ['a'], seeds: 1 } });
  const { code, stderr } = await startAutoplay(folder, ['run', 'e.json', '--no-report'], {
    GITHUB_STEP_SUMMARY: folder,
  }).done;
  expect([code, readdirSync(join(folder, '.autoplay'))]).toEqual([0, ['results.duckdb']]);
  expect(stderr).toContain('The step summary was not written.');
});

test('an output that cannot be written is refused before any game is played', async () => {
  const folder = scratchFolder({ 'e.json': experiment });
  const { code, stderr } = await autoplay(folder, 'run', 'e.json', '--report', 'e.json/r.html');
  expect([code, readdirSync(folder)]).toEqual([2, ['e.json']]);
  expect(stderr).toContain('--report e.json/r.html: a part of this path is a file');

  const [db, other] = [join(folder, 'db'), join(folder, 'new', 'other')];
  expect(() => checkOutputs({ junit: folder })).toThrow('this is a folder');
  expect(() => checkOutputs({ db, report: db })).toThrow('is also the database');
  expect(() => checkOutputs({ junit: other, markdown: other })).toThrow('is also the file of --junit');
  expect(readdirSync(folder)).toEqual(['e.json']);
});

test("any batch's page is one short file beside the database, apart from the next batch's", () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200, size: 'max' }), (name) => {
      const [page, next] = [1, 2].map((id) => pageBeside(join('out', 'db'), `${name}-${id}`));
      expect(dirname(page)).toBe('out');
      expect(page).not.toBe(next);
      expect(Buffer.byteLength(page)).toBeLessThan(200);
    }),
  );
});

test('text cannot become Markdown', () => {
  expect(text('# [a](b) *c* `d` @e tier_peak _f_\n<g>')).toBe(
    '\\# \\[a\\](b) \\*c\\* \\`d\\` @&#8203;e tier_peak \\_f\\_ &lt;g&gt;',
  );
  expect(codeBlock('```\n# out')).toBe('````text\n```\n# out\n````');
});

test('the documented workflow judges against the commit before, and keeps the report', async () => {
  const blocks = [...readFileSync(join(projectRoot, 'docs', 'ci.md'), 'utf8').matchAll(/```yaml\n(.*?)```/gs)];
  const [balance, workflow] = blocks.map(([, yaml]) => parse(yaml));
  const game = readFileSync(join(projectRoot, 'examples', 'race.ts'), 'utf8');
  const folder = repository({ 'balance.yaml': balance, 'game.ts': game }, {});
  const { steps } = workflow.jobs.gates;
  const args = steps
    .find(({ run }) => run?.includes('autoplay run'))
    .run.trim()
    .split(/\s+/)
    .slice(3);
  expect((await autoplay(folder, ...args)).code).toBe(0);
  for (const path of steps.at(-1).with.path.trim().split('\n')) expect(existsSync(join(folder, path))).toBe(true);
});
