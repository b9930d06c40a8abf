import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leastPlays, planRounds } from '../../../analysis/tune/budget.ts';
import { axisOf } from '../../../analysis/tune/space.ts';

const valuesOf = (range, knob, current = knob.default) => axisOf({ name: 'k', ...range }, knob, current).values;

test("a knob's step is counted from its default, and leaves no rounding behind", () => {
  expect(valuesOf({ low: 0.05, high: 0.45 }, { default: 0.2, step: 0.1 })).toEqual([0.1, 0.2, 0.3, 0.4]);
});

test("a range's own step is counted from its low end, and the present value can always be kept", () => {
  expect(valuesOf({ low: 1, high: 8, step: 3 }, { default: 5, step: 1 })).toEqual([1, 4, 5, 7]);
});

test('a whole-number knob takes only whole numbers, and a boolean both ways', () => {
  expect(valuesOf({ low: 2, high: 5 }, { default: 9, integer: true })).toEqual([2, 3, 4, 5]);
  expect(valuesOf({ low: false, high: true }, { default: true })).toEqual([false, true]);
});

test('a knob without a step is cut at round numbers, and a huge range into a bounded number', () => {
  expect(valuesOf({ low: -1, high: 1 }, { default: 0 }).slice(0, 3)).toEqual([-1, -0.99, -0.98]);
  expect(valuesOf({ low: 0, high: 1e12 }, { default: 0, step: 1 }).length).toBeLessThanOrEqual(2001);
});

test('the rounds stay within the budget, and give every candidate a seed', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 30 }), fc.nat(100_000), (knobs, spare) => {
      const budget = leastPlays(knobs) + spare;
      const rounds = planRounds(knobs, budget);
      expect(rounds.reduce((total, { plays }) => total + plays, 0)).toBeLessThanOrEqual(budget);
      for (const { plays, places } of rounds) expect(plays).toBeGreaterThanOrEqual(places);
    }),
  );
});
