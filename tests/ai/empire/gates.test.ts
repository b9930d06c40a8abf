import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { DEFAULT_EXPERIMENT } from '../../../ai/empire/experiment.ts';
import { autoplay, projectRoot, VERDICT_ONLY } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

/** Runs the default experiment, and gives its exit code and the gates that failed. */
async function run(...flags) {
  const { code, json } = await autoplay(scratchFolder(), 'run', '--json', ...VERDICT_ONLY, ...flags);
  return [code, json.gates.filter(({ verdict }) => verdict === 'fail').map(({ name }) => name)];
}

test('the default experiment passes', async () => {
  expect(await run()).toEqual([0, []]);
});

test('with the last stand off, it fails on "last stand holds"', async () => {
  expect(await run('--set', 'ai_modifiers.last_stand_defense_per_loss=0')).toEqual([1, ['last stand holds']]);
});

test('"game length" fails when no city can fall', async () => {
  const stalemate = ['--set', 'cities.strength=200', '--set', 'cities.walls=5000'];
  const [code, failed] = await run('--players', 'scripted,scripted', '--seeds', '3', ...stalemate);
  expect([code, failed]).toEqual([1, expect.arrayContaining(['game length'])]);
});

test("CI judges the default experiment's gates, with a confidence", () => {
  const { turn_limit, metrics, seat_metrics, gates } = DEFAULT_EXPERIMENT;
  expect(parse(readFileSync(join(projectRoot, '.ci', 'fun-gates.yaml'), 'utf8'))).toMatchObject({
    turn_limit,
    metrics,
    seat_metrics,
    gates: gates.map((gate) => ({ ...gate, confidence: 0.95 })),
  });
});
