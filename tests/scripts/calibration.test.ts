// A quick form of `npm run calibrate`. Its bounds are looser, since it has far fewer repeats.
import { expect, test } from 'vitest';
import { COVERAGE } from '../../scripts/calibration/coverage.ts';
import { FALSE_ALARMS } from '../../scripts/calibration/false-alarms.ts';
import { FLIPS } from '../../scripts/calibration/flips.ts';
import { flipRates, rateOf } from '../../scripts/calibration/repeat.ts';

test.each(Object.entries(COVERAGE))('the interval covers the truth: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 400, seeds: 100, seed: 1 })).toBeGreaterThanOrEqual(0.915);
});

test.each(Object.entries(FALSE_ALARMS))('false alarms are rare: %s', (name, trial) => {
  expect(rateOf(name, trial, { repeats: 150, seeds: 40, seed: 1 })).toBeLessThanOrEqual(0.09);
});

test.each(Object.entries(FLIPS))('verdicts flip about as often as forecast: %s', (name, trial) => {
  const { forecast, flipped } = flipRates(name, trial, { repeats: 600, seeds: 10, seed: 1 });
  expect(flipped).toBeGreaterThan(0.1);
  expect(Math.abs(forecast - flipped)).toBeLessThan(0.05);
});
