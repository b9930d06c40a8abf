import { expect, test } from 'vitest';
import { metagameConclusion } from '../../reports/sections/metagame.ts';
import { autoplay, VERDICT_ONLY } from '../support/cli.ts';
import { example } from '../support/own-games.ts';
import { scratchFolder } from '../support/scratch.ts';

const run = async (name) => (await autoplay(scratchFolder(), 'run', example(name), '--json', ...VERDICT_ONLY)).json;

test('the race sweep finds the known win rates, and the range in which the seats are fair', async () => {
  const { sweep } = await run('race-sweep.yaml');
  for (const [index, known] of [0.560053, 0.512652].entries()) {
    const [low, high] = sweep.curves[0].points[index].interval;
    expect(low).toBeLessThan(known);
    expect(high).toBeGreaterThan(known);
  }
  expect(sweep.ranges).toEqual([{ knob: 'head_start', from: 1, to: 2, at: {} }]);
});

test('a head start in the race does less on a long track', async () => {
  const { effects } = await run('race-levers.yaml');
  const signs = effects.slice(0, 3).map(({ value, clear }) => (clear ? Math.sign(value) : 0));
  expect(signs).toEqual([-1, 0, 1]);
});

test("Pig's uneven matchups bias neither the matrix nor the findings", async () => {
  const { verdict, matrix, findings } = await run('pig-matchups.yaml');
  expect(verdict).toBe('pass');
  expect(new Set(matrix.cells.map(({ samples }) => samples)).size).toBeGreaterThan(1);
  expect(matrix.overall.map(({ games }) => games)).toEqual([600, 600, 600, 600]);
  expect(metagameConclusion(matrix)).toMatch(/settle on 20 \(\d+%\).* More games could narrow that/);
  for (const { message } of findings) expect(message).not.toMatch(/of 1,\d{3} decided/);
});
