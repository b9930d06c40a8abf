import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autoplay, projectRoot, VERDICT_ONLY } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

const run = (name, ...flags) =>
  autoplay(scratchFolder(), 'run', join(projectRoot, 'examples', name), '--json', ...VERDICT_ONLY, ...flags);
const gateOf = ({ json }, name, variant = 'base') =>
  json.gates.find((gate) => gate.name === name && gate.variant === variant);

test('the runaway leader fails "both sides develop", and leaves the tier gap inconclusive', async () => {
  const result = await run('runaway-leader.yaml');
  expect(result.code).toBe(1);
  expect(['both sides develop', 'tier gap'].map((name) => gateOf(result, name).verdict)).toEqual([
    'fail',
    'inconclusive',
  ]);
});

test('the endgame passes, and its hollow variant offers fewer choices', async () => {
  const result = await run('endgame.yaml', '--seeds', '30');
  expect(result.code).toBe(0);
  expect(['full', 'hollow'].map((variant) => gateOf(result, 'late options', variant).verdict)).toEqual([
    'pass',
    'fail',
  ]);
});

test('the stronger player of each pair wins from both seats', async () => {
  const { code, json } = await run('strength.yaml', '--seeds', '2');
  expect([code, json.games.played]).toEqual([0, 8]);
});

test("knobs shows a building's numbers and what it can be upgraded to", async () => {
  const { stdout } = await autoplay(scratchFolder(), 'knobs', 'empire', '--filter', 'barracks');
  expect(stdout).toContain('buildings.barracks.cost');
  expect(stdout.replace(/\s+/g, ' ')).toContain('upgraded to infantry');
});
