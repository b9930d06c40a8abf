// A quick form of `npm run calibrate`. Its bounds are looser, since it has far fewer repeats.
import { expect, test } from 'vitest';
import { CONTENT_ALARMS, CONTENT_POWER } from '../../scripts/calibration/content.ts';
import { COVERAGE } from '../../scripts/calibration/coverage.ts';
import { DRAWN_ALARMS, DRAWN_POWER } from '../../scripts/calibration/drawn-studies.ts';
import { COUNTERED_EXPLOITS, EXPLOIT_POWER, FALSE_EXPLOITS } from '../../scripts/calibration/exploiting.ts';
import { FALSE_ALARMS, FALSE_PASSES } from '../../scripts/calibration/false-alarms.ts';
import { FINDING_ALARMS } from '../../scripts/calibration/findings.ts';
import { FLIPS } from '../../scripts/calibration/flips.ts';
import { coverageOf, flipRates, rateOf } from '../../scripts/calibration/repeat.ts';
import { MOST_SEEDS_TO_DECIDE, seedsToDecide } from '../../scripts/calibration/sequential.ts';
import { FALSE_TUNINGS, TRUE_TUNINGS } from '../../scripts/calibration/tuning.ts';

test.each(Object.entries(COVERAGE))('the interval covers the truth, and is not much wider: %s', (name, trial) => {
  const { rate, width = 1 } = coverageOf(name, trial, { repeats: 400, seeds: 100, seed: 1 });
  expect(rate).toBeGreaterThanOrEqual(0.915);
  expect(width).toBeLessThanOrEqual(1.27);
});

test.each(Object.entries(FALSE_ALARMS))('false alarms are rare: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 150, seeds: 40, seed: 1 })).toBeLessThanOrEqual(0.09);
});

test.each(Object.entries(FINDING_ALARMS))('false findings are rare: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 150, seeds: 40, seed: 1 })).toBeLessThanOrEqual(0.06);
});

test.each(Object.entries(FALSE_PASSES))('false passes are rare: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 300, seeds: 100, seed: 1 })).toBeLessThanOrEqual(0.06);
});

test.each(Object.entries(FALSE_TUNINGS))('a pass is rare: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 20, seeds: 100, seed: 1 })).toBeLessThanOrEqual(0.15);
});

test.each(Object.entries(TRUE_TUNINGS))('a pass is usual: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 10, seeds: 100, seed: 1 })).toBeGreaterThanOrEqual(0.7);
});

test.each(Object.entries({ ...CONTENT_ALARMS, ...DRAWN_ALARMS }))('few idle names stand out: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 10, seeds: 50, seed: 1 })).toBeLessThanOrEqual(0.2);
});

test.each(Object.entries({ ...FALSE_EXPLOITS, ...COUNTERED_EXPLOITS }))('nothing is dominant: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 1, seeds: 100, seed: 1 })).toBe(0);
});

const PLANTED = Object.entries({ ...CONTENT_POWER, ...DRAWN_POWER, ...EXPLOIT_POWER }).filter(
  ([name]) => !name.startsWith('the same'),
);

test.each(PLANTED)('what is planted is found: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 2, seeds: 100, seed: 1 })).toBe(1);
});

test('a small edge is decided in a few hundred pairs, when their luck cancels', () => {
  const { ours } = seedsToDecide(100, 1);
  expect(ours.seeds).toBeLessThanOrEqual(MOST_SEEDS_TO_DECIDE);
  expect(ours.right).toBeGreaterThanOrEqual(0.98);
});

test.each(Object.entries(FLIPS))('verdicts flip about as often as forecast: %s', (name, trial) => {
  const { forecast, flipped } = flipRates(name, trial, { repeats: 600, seeds: 10, seed: 1 });
  expect(flipped).toBeGreaterThan(0.1);
  expect(Math.abs(forecast - flipped)).toBeLessThan(0.05);
});
