import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autoplay, diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const QUESTION = 'Is <b>luck</b> fun?';
const gates = [{ median: 'seed', at_least: 0 }];
const experiment = { game: diceGame, seeds: 3, gates, manual_checks: [QUESTION] };

test('a manual check is open in every report, as text, and the run still passes', async () => {
  const folder = scratchFolder({ 'a.json': experiment, 'other.json': { gates, manual_checks: ['Too long?'] } });
  const run = await autoplay(folder, 'run', 'a.json', '--report', 'r.html', '--junit', 'r.xml', '--markdown', 'r.md');
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  expect(run.code).toBe(0);
  expect(run.stdout).toContain(`○ open  ${QUESTION}`);
  expect(read('r.html')).toContain('<p>Is &lt;b&gt;luck&lt;/b&gt; fun?</p>');
  expect(read('r.xml')).toMatch(/name="Is &lt;b&gt;luck&lt;\/b&gt; fun\?" time="0"><skipped message="open/);
  expect(read('r.md')).toMatch(/\*\*open\*\*: Is .*luck.* fun\?/);
  expect(read('r.md')).not.toContain('<b>');

  const stored = await autoplay(folder, 'gate', '--json');
  expect(stored.json).toMatchObject({ verdict: 'pass', manual_checks: [{ question: QUESTION, status: 'open' }] });
  const replaced = await autoplay(folder, 'gate', '--json', '--gates', 'other.json');
  expect(replaced.json.manual_checks).toEqual([{ question: 'Too long?', status: 'open' }]);
});

test('a question that YAML reads as a mapping is refused, with the mend', async () => {
  const folder = scratchFolder({ 'a.yaml': 'manual_checks:\n  - The dash: is it fun?\n' });
  const { code, stderr } = await autoplay(folder, 'run', 'a.yaml');
  expect(code).toBe(2);
  expect(stderr).toMatch(/a\.yaml:2.*quotes/);
});
