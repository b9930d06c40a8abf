// The expected values are SciPy 1.17's, or exact.
import { expect, test } from 'vitest';
import { pValue } from '../../../analysis/statistics/change.ts';
import { chanceOfAtLeast } from '../../../analysis/statistics/distributions.ts';
import { quantile, quantileInterval, wilsonInterval } from '../../../analysis/statistics/intervals.ts';
import { chanceOfCrossing } from '../../../analysis/statistics/sequential.ts';
import { survivalCurve } from '../../../analysis/statistics/survival.ts';
import { changeIn, estimateOf, observed } from '../../support/estimates.ts';

const LENGTHS = [57, 74, 88, 101, 114, 122, 139, 166, 194, 300];
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test.each([
  [7, 10, [0.396778, 0.892209]],
  [0, 10, [0, 0.277533]],
  [70, 100, [0.604151, 0.781051]],
])("Wilson's interval for %i in %i", (successes, trials, interval) => {
  expect(wilsonInterval(successes / trials, trials, 0.95)).toEqual(near(interval, 6));
});

test('quartiles interpolate linearly', () => {
  expect([0.25, 0.5, 0.75].map((fraction) => quantile(LENGTHS, fraction))).toEqual([91.25, 118, 159.25]);
});

test('the median of ten lies between the second and the ninth, which covers 97.85%', () => {
  const median = estimateOf({ kind: 'quantile', percent: 50 }, observed(LENGTHS));
  expect(median).toMatchObject({ value: 118, interval: [74, 194] });
  expect(quantileInterval(LENGTHS, 0.5, 10, 0.9785)).toEqual([74, 194]);
  expect(quantileInterval(LENGTHS, 0.5, 10, 0.9786)).toEqual([57, 300]);
});

test('Kaplan–Meier counts a capped game for as long as it ran', () => {
  const lengths = ['3', '5', '5+', '8', '10', '10+', '12+', '15'].map((text) => ({
    turns: Number.parseInt(text, 10),
    capped: text.endsWith('+'),
  }));
  const steps = survivalCurve(lengths).filter(({ ended }) => ended > 0);
  expect(steps.map(({ turn }) => turn)).toEqual([3, 5, 8, 10, 15]);
  expect(steps.map(({ survival }) => survival)).toEqual(near([0.875, 0.75, 0.6, 0.45, 0], 12));
});

test("with no game capped, survival has Wilson's interval, over seeds", () => {
  const lengths = [3, 7].map((games, index) => ({ turns: index + 1, capped: false, games: 2 * games }));
  expect(survivalCurve(lengths, 10)[0].interval).toEqual(near([0.396778, 0.892209], 6));
});

test('a paired change in a mean has the paired t interval and p-value', () => {
  const before = [118, 96, 140, 201, 77, 163, 150, 110];
  const change = changeIn({ kind: 'mean' }, before, [131, 104, 139, 230, 95, 170, 171, 118]);
  expect(change.value).toBe(12.875);
  expect(change.interval).toEqual(near([4.9635, 20.7865], 4));
  expect(pValue(change, 0.95)).toBeCloseTo(0.0063076, 7);
});

test.each([
  [0.6, 0.38228],
  [0.7, 0.64961],
  [0.8, 0.87913],
  [0.9, 0.9872],
])('with a true share of %f, "7 of 10" passes with chance %f', (share, chance) => {
  const certainty = 1e12;
  expect(chanceOfAtLeast(7, 10, [share * certainty, (1 - share) * certainty])).toBeCloseTo(chance, 5);
});

test('when any share is as likely as another, so is any count', () => {
  expect(chanceOfAtLeast(7, 10, [1, 1])).toBeCloseTo(4 / 11, 12);
});

// Pocock's constants for a two-sided 5%, as Jennison and Turnbull tabulate them.
test.each([
  [1, 1.96],
  [2, 2.178],
  [5, 2.413],
  [10, 2.555],
])('%i equally spaced analyses at a critical value of %f share a risk of 5%', (count, critical) => {
  const seeds = Array.from({ length: count }, (_, index) => 100 * (index + 1));
  expect(chanceOfCrossing(seeds, () => critical)).toBeCloseTo(0.05, 3);
});
