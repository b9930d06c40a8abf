import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changeIn, estimateOf, observed } from '../../support/estimates.ts';

const MEAN = { kind: 'mean' };
const MEDIAN = { kind: 'quantile', percent: 50 };
const repeated = (value, count) => observed(new Array(count).fill(value));

describe('games with no spread do not prove that there is none', () => {
  test('a mean of points is bounded like a share', () => {
    expect(estimateOf(MEAN, repeated(0, 10)).interval).toEqual([0, expect.closeTo(0.277533)]);
    expect(estimateOf(MEAN, repeated(1, 10)).interval).toEqual([expect.closeTo(0.722467), 1]);
    // Up to 27.75% of games could be unseen losses.
    expect(estimateOf(MEAN, repeated(0.5, 10)).interval[0]).toBeCloseTo(0.5 * 0.722467);
    expect(estimateOf(MEAN, observed([1, 1, 1, 0])).interval[1]).toBeLessThan(1);
  });

  test('any other constant keeps an interval, which narrows with more seeds', () => {
    expect(estimateOf(MEAN, repeated(40, 10)).interval[1]).toBeCloseTo(40 * 1.277533);
    expect(estimateOf(MEAN, repeated(40, 1000)).interval[1]).toBeLessThan(40.2);
  });

  test.each([MEAN, MEDIAN, { kind: 'share' }])('so does a change in a $kind that no seed shows', (statistic) => {
    const values = Array.from({ length: 30 }, (_, seed) => (statistic.kind === 'share' ? seed % 2 : seed));
    const [low, high] = changeIn(statistic, values, values).interval;
    expect(low).toBeLessThan(0);
    expect(high).toBeGreaterThan(0);
  });
});

test.each([MEAN, MEDIAN])('pairing finds a small shift in a $kind that is lost without it', (statistic) => {
  const before = Array.from({ length: 30 }, (_, seed) => 100 + ((seed * 37) % 101));
  const after = before.map((value) => value + 5);
  const [low, high] = changeIn(statistic, before, after).interval;
  expect([low > 4, low < 5, high > 5, high < 6]).toEqual([true, true, true, true]);
  expect(changeIn(statistic, before, after, { paired: false }).interval[0]).toBeLessThan(0);
});

test('a change in a share stays between -1 and 1, and keeps a width', () => {
  const [low, high] = changeIn({ kind: 'share' }, new Array(10).fill(1), new Array(10).fill(0)).interval;
  expect([low, high]).toEqual([-1, expect.closeTo(-1 + Math.SQRT2 * 0.277533)]);
});

test('a relative change is over the size of the earlier value, and is unbounded if that may be zero', () => {
  expect(changeIn(MEAN, [-10, -12, -8], [-5, -7, -3], { change: 'relative' }).value).toBe(0.5);
  expect(changeIn(MEAN, [-10, 12, 4], [5, 7, 3], { change: 'relative' }).interval).toEqual([null, null]);
  expect(changeIn(MEAN, [-2, 2], [5, 7], { change: 'relative' }).value).toBeNull();
});

test('an interval holds its value, and swapping the sides mirrors it', () => {
  const pairs = fc.array(fc.tuple(fc.integer({ min: -5, max: 20 }), fc.integer({ min: -5, max: 20 })), {
    minLength: 8,
    maxLength: 40,
  });
  fc.assert(
    fc.property(pairs, fc.constantFrom(MEAN, MEDIAN), fc.boolean(), (values, statistic, paired) => {
      const [a, b] = [0, 1].map((side) => values.map((pair) => pair[side]));
      const { value, interval } = changeIn(statistic, a, b, { paired });
      expect([interval[0] <= value, value <= interval[1]]).toEqual([true, true]);
      const mirrored = changeIn(statistic, b, a, { paired }).interval;
      expect(mirrored).toEqual([expect.closeTo(-interval[1], 6), expect.closeTo(-interval[0], 6)]);
      const relative = changeIn(statistic, a, b, { paired, change: 'relative' });
      expect(relative.interval.some(Number.isNaN)).toBe(false);
      expect(relative.interval[0] ?? -Infinity).toBeLessThanOrEqual(relative.value ?? Infinity);
    }),
  );
});
