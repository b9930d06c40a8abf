import { expect, test } from 'vitest';
import { diceGame } from '../../support/cli.ts';
import { runPlanted } from '../../support/planted.ts';

const gates = [
  { name: 'rich', mean: 'gold', at_least: 10.5 },
  { name: 'short', median: 'turns', at_most: 60 },
  { name: 'a wish', mean: 'gold', at_least: 99, blocking: false },
];

test('a sweep gives a curve for each gate, and the range in which the blocking ones hold', async () => {
  const { sweep, verdict } = await runPlanted({ seeds: 200, sweep: { a: [1, 0, 0.5, 0.25, 0.75] }, gates });
  expect(sweep.points.map(({ variant }) => variant)).toEqual(['a=1', 'a=0', 'a=0.5', 'a=0.25', 'a=0.75']);
  expect(sweep.curves.map(({ gate }) => gate)).toEqual(['rich', 'short', 'a wish']);
  for (const { set, value } of sweep.curves[0].points) expect(value).toBeCloseTo(10 + 4 * set.a, 0);
  expect(sweep.ranges).toEqual([{ knob: 'a', from: 0.25, to: 0.75, at: {} }]);
  expect(verdict).toBe('pass');
});

test('a grid has ranges for each setting of its other knobs, and a gap splits a range', async () => {
  const { sweep } = await runPlanted({
    sweep: { doubled: [false, true], guards: [1, 2, 3, 4] },
    gates: [{ mean: 'abs(loot - 4)', at_least: 1.5 }],
  });
  expect(sweep.points[1].variant).toBe('doubled=false,guards=2');
  expect(sweep.ranges.map(({ from, to, at }) => [at.doubled, from, to])).toEqual([
    [false, 1, 2],
    [true, 1, 1],
    [true, 3, 4],
  ]);
});

test('a point that passes only because of the turn cap is outside the range', async () => {
  const { sweep } = await runPlanted({ turn_limit: 50, sweep: { a: [0, 1] }, gates: [gates[1]] });
  expect(sweep.points.map(({ verdict }) => verdict)).toEqual(['pass', 'inconclusive']);
  expect(sweep.ranges).toEqual([{ knob: 'a', from: 0, to: 0, at: {} }]);
});

test('a point at which matches crash is outside the range, though its other games pass', async () => {
  const { sweep } = await runPlanted({
    game: diceGame,
    players: ['a', 'b'],
    sweep: { fault: [0, 1] },
    gates: [{ mean: 'turns', at_most: 50 }],
  });
  expect(sweep.points).toMatchObject([{ verdict: 'pass' }, { verdict: 'inconclusive', errored: 1 }]);
  expect(sweep.ranges).toEqual([{ knob: 'fault', from: 0, to: 0, at: {} }]);
});
