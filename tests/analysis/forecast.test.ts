import { describe, expect, test } from 'vitest';
import { nextAnalysis } from '../../analysis/gates/undecided.ts';
import { gateOn, judge, MEAN, MEDIAN, row, SHARE, sampleOf } from '../../scripts/calibration/made-up.ts';

const rowsOf = (values) => values.map((value, seed) => row(seed, value));
const wins = (count, games) => rowsOf(Array.from({ length: games }, (_, seed) => Number(seed < count)));
const judged = (statistic, keys, rows, analyses) => judge(gateOn(statistic, keys), [sampleOf(rows)], analyses)[0];

describe('flip risk', () => {
  test('is the beta-binomial chance of the other verdict, so ten in ten is not certain', () => {
    const risks = [6, 7, 10].map((count) => judged(SHARE, { atLeast: 0.7 }, wins(count, 10)).flip_risk);
    expect(risks).toEqual([0.4093, 0.4065, 0.0141].map((risk) => expect.closeTo(risk, 4)));
  });

  test('is the same from above as from below', () => {
    const below = judged(SHARE, { atLeast: 0.7 }, wins(8, 10)).flip_risk;
    expect(judged(SHARE, { atMost: 0.3 }, wins(2, 10)).flip_risk).toBe(below);
    expect(judged({ kind: 'count' }, { atLeast: 7 }, wins(8, 10)).flip_risk).toBe(below);
  });

  test('counts the chance of too few eligible games', () => {
    const rows = wins(10, 10).map((each) => (each.seed < 5 ? each : { ...each, exclusion: 'ineligible' }));
    expect(judged(SHARE, { atLeast: 0.1, where: 'x', minGames: 5 }, rows).flip_risk).toBeGreaterThan(0.35);
    expect(judged(SHARE, { atLeast: 0.1, where: 'x' }, rows).flip_risk).toBeLessThan(0.03);
  });

  test('is unknown for the mean of one game', () => {
    expect(judged(MEAN, { atMost: 5 }, rowsOf([3])).flip_risk).toBeNull();
  });
});

describe('seeds needed', () => {
  const spread = (count) => rowsOf(Array.from({ length: count }, (_, seed) => 100 + 10 * (seed % 10)));
  const threeInFive = (count) => rowsOf(Array.from({ length: count }, (_, seed) => Number(seed % 5 < 3)));

  test.each([
    ['share', SHARE, { atLeast: 0.55 }, threeInFive],
    ['failing share', SHARE, { atLeast: 0.65, atMost: 0.9 }, threeInFive],
    ['mean', MEAN, { atMost: 149 }, spread],
    ['median', MEDIAN, { atMost: 155 }, spread],
  ])('that many would decide a %s, and half as many would not', (_, statistic, band, rowsFor) => {
    const on = (count) => judged(statistic, { ...band, confidence: 0.95 }, rowsFor(10 * Math.ceil(count / 10)));
    const { verdict, seeds_needed: needed, notes } = on(20);
    expect(verdict).toBe('inconclusive');
    expect(notes).toContain(`About ${needed} seeds would decide it.`);
    expect(on(needed).verdict).not.toBe('inconclusive');
    expect(on(needed).seeds_needed).toBeUndefined();
    expect(on(needed / 2).verdict).toBe('inconclusive');
  });

  test('no number is promised for a value on its threshold', () => {
    expect(judged(SHARE, { atLeast: 0.7, confidence: 0.95 }, wins(7, 10)).seeds_needed).toBeUndefined();
  });
});

describe('interim analyses', () => {
  test('share the risk', () => {
    const keys = { atLeast: 0.6, confidence: 0.95 };
    expect(judged(SHARE, keys, wins(70, 100)).verdict).toBe('pass');
    expect(judged(SHARE, keys, wins(70, 100), [100, 200]).verdict).toBe('inconclusive');
  });

  const variants = ['a', 'b', 'c'].map((name) => ({ name }));
  const next = (reached, gate) =>
    nextAnalysis({ seeds: [[1, 10]], variants, untilDecided: { maxSeeds: 50, reached } }, [
      { verdict: 'inconclusive', confidence: 0.95, ...gate },
    ]);

  test('add seeds to undecided variants alone, up to the most allowed', () => {
    expect(next(undefined, { variant: 'b' })).toEqual([10, 20, 10]);
    expect(next([10, 40, 10], { variant: 'b' })).toEqual([10, 50, 10]);
    expect(next([10, 50, 10], { variant: 'b' })).toBeUndefined();
    expect(next(undefined, { variant: 'b', undecidable: true })).toBeUndefined();
    expect(next(undefined, { variant: 'b', confidence: undefined })).toBeUndefined();
  });

  test('let the shorter side of a change catch up first', () => {
    expect(next([10, 40, 10], { variant: 'b', versus: 'a' })).toEqual([20, 40, 10]);
    expect(next([40, 40, 10], { variant: 'b', versus: 'a' })).toEqual([50, 50, 10]);
  });
});
