import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadExperiment } from '../../batch/experiment/load.ts';
import { autoplay } from '../support/cli.ts';
import { plantedGame } from '../support/planted.ts';
import { scratchFolder } from '../support/scratch.ts';

const load = (text) => loadExperiment(join(scratchFolder({ 'e.yaml': `game: ${plantedGame}\n${text}` }), 'e.yaml'));
const listOf = (count) => JSON.stringify(Array.from({ length: count }, (_, index) => index / count));

test.each([
  ['levers: { x: { a: 1 } }\nsweep: { b: [1] }', /:3: .*both levers and sweep/],
  ['levers: {}', /1 to 9 levers, not 0/],
  ['levers: { none: { a: 1 } }', /"none" needs another name/],
  ['levers: { x+y: { a: 1 } }', /"x\+y" needs another name/],
  ['levers: { x: {} }', /sets no knob/],
  ['levers:\n  x: { a: 1 }\n  y: { a: 0.5 }', /:4: lever "y" and lever "x" both set a/],
  ['levers: { x: { gaurds: 1 } }', /Did you mean guards/],
  ['sweep: { a: [0, 2] }', /from 0 to 1, but is 2/],
  ['sweep: { a: [0.5, 0.50] }', /lists 0.5 twice/],
  [`sweep: { a: ${listOf(40)}, b: ${listOf(40)} }`, /1600 points, and the limit is 1000/],
  ['matchups: { faction: [elves] }', /at least 2 values/],
  ['matchups: { faction: [elves, elves] }', /lists elves twice/],
  ['matchups: { faction: [a, b], deck: [c, d] }', /one player option/],
  [`matchups: { power: ${listOf(2001)} }`, /2,?000/],
  ['matchups: { faction: [a, b] }\nrotate_seats: false', /always rotates seats/],
  ['tune: { knobs: {} }', /names no knob/],
  ['tune: { knobs: { a: [1, 0] } }', /from 1 down to 0/],
  ['tune: { knobs: { a: [0, 5] } }', /from 0 to 1, but is 5/],
  ['tune: { knobs: { a: [1, 1] } }', /holds only 1/],
  ['tune: { knobs: { a: 1 } }', /must be a range/],
  ['tune: { knobs: { doubled: [0, 1] } }', /true or false/],
  ['tune: { knobs: { guards: { min: 0, max: 5, step: 0.5 } } }', /whole number, so its step/],
])('%s is refused', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

test("levers with numbers for names keep the file's order", async () => {
  const { experiment } = await load('levers: { 2: { a: 1 }, 1: { b: 1 } }');
  expect(experiment.variants.map(({ name }) => name)).toEqual(['none', '2', '1', '2+1']);
});

test.each([
  [
    'levers: { rich: { a: 1 }, poor: { b: 1 } }',
    0,
    [/rich\+poor +✓ 1\d/, /gold +rich +\+5\.\d+ +\+\d/, /rich\*poor +\+\d/],
  ],
  ['sweep: { a: [0, 0.5, 1] }', 0, [/gold +0 +✗ .*●/, /All gates hold for a from 0.5 to 1\./]],
  ['matchups: { power: [1, 50] }', 1, [/^50 +▲ 9\d% +· /m, /settle on 50 \(100%\)/, /✗ fail +gold/]],
])('the terminal shows %s', async (study, exit, lines) => {
  const gates = 'gates: [{ name: gold, mean: gold, at_least: 11 }]';
  const folder = scratchFolder({ 'e.yaml': `game: ${plantedGame}\nseeds: 50\n${gates}\n${study}` });
  const { stdout, code } = await autoplay(folder, 'run', 'e.yaml', '--no-report', '--workers', '1');
  for (const line of lines) expect(stdout).toMatch(line);
  expect(code).toBe(exit);
});
