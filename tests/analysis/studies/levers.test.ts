import { describe, expect, test } from 'vitest';
import { Rows } from '../../../analysis/statistics/rows.ts';
import { contrast, termOf } from '../../../analysis/studies/contrast.ts';
import { Random } from '../../../sim/core/random.ts';
import { runPlanted } from '../../support/planted.ts';

const levers = { a: { a: 1 }, b: { b: 1 }, idle: { idle: 1 } };
const effectOf = ({ effects }, gate, lever, group?) =>
  effects.find((effect) => effect.gate === gate && effect.lever === lever && effect.group === group);
const covers = ({ interval: [low, high] }, truth) => low <= truth && truth <= high;

describe('levers on planted effects', async () => {
  const result = await runPlanted({
    seeds: 600,
    levers,
    gates: [
      { name: 'gold', mean: 'gold', at_least: 12 },
      { name: 'median gold', median: 'gold', at_least: 12 },
      { name: 'hits', share: 'hit = 1', at_least: 0.5 },
      { name: 'seats', share: 'won', by: 'seat', at_least: 0.4 },
    ],
  });

  test('every mix is played, the first lever changing fastest', () => {
    const mixes = result.gates.filter(({ name }) => name === 'gold').map(({ variant }) => variant);
    expect(mixes).toEqual(['none', 'a', 'b', 'a+b', 'idle', 'a+idle', 'b+idle', 'a+b+idle']);
  });

  test.each([
    ['gold', 'a', 5.5, 0.15],
    ['gold', 'b', -0.5, 0.15],
    ['gold', 'a*b', 3, 0.3],
    ['median gold', 'a', 5.5, 0.35],
    ['median gold', 'a*b', 3, 0.7],
    ['hits', 'a', 0.5, 0.06],
  ])('%s moves with %s by %d', (gate, lever, truth, tolerance) => {
    const effect = effectOf(result, gate, lever);
    expect(Math.abs(effect.value - truth)).toBeLessThan(tolerance);
    const [alone, together] = [effect.unadjusted_interval, effect.interval].map(([low, high]) => high - low);
    expect(alone).toBeLessThan(2 * tolerance);
    expect(together).toBeGreaterThan(1.4 * alone);
    expect(effect.clear).toBe(true);
  });

  test('a lever that does nothing has no effect and no interaction', () => {
    const idle = result.effects.filter(({ lever }) => lever.includes('idle'));
    expect(idle).toHaveLength(15);
    for (const effect of idle) expect(effect).toMatchObject({ value: 0, clear: false });
  });

  test('a gate with groups has effects in each', () => {
    expect(effectOf(result, 'seats', 'b', '0').value).toBeCloseTo(-0.25, 1);
    expect(effectOf(result, 'seats', 'b', '1').value).toBeCloseTo(0.25, 1);
  });

  test('failing mixes do not fail the batch', () => {
    expect(result.gates.some(({ verdict }) => verdict === 'fail')).toBe(true);
    expect(result.verdict).toBe('pass');
  });
});

test('a gate that names a mix blocks, and still has effects', async () => {
  const result = await runPlanted({ levers, gates: [{ name: 'gold', variant: 'b', mean: 'gold', at_least: 12 }] });
  expect(result.verdict).toBe('fail');
  expect(effectOf(result, 'gold', 'a').clear).toBe(true);
});

describe('effects that cannot be known', async () => {
  const result = await runPlanted({
    seeds: 60,
    turn_limit: 40,
    levers: { a: { a: 1 }, b: { b: 1 } },
    gates: [
      { name: 'length', mean: 'turns', at_most: 100 },
      { name: 'finished gold', mean: 'gold', where: 'not capped', at_least: 0 },
      { name: 'gold of hits', mean: 'gold', where: 'hit = 1', at_least: 0 },
    ],
  });

  test('a lever that runs games into the cap has only a lower bound', () => {
    const effect = effectOf(result, 'length', 'a');
    expect(effect).toMatchObject({ bound: 'lower', clear: true, interval: [expect.any(Number), null] });
    expect(effect.value).toBeLessThan(20);
  });

  test('capped games on both sides do not cancel', () => {
    expect(effectOf(result, 'length', 'b')).toMatchObject({ interval: [null, null], clear: false });
  });

  test('a mix with no eligible game leaves no effect, and is named', () => {
    const effect = effectOf(result, 'finished gold', 'a');
    expect(effect).toMatchObject({ value: null, interval: [null, null] });
    expect(effect.notes[0]).toContain('in a and a+b');
  });

  test('a lever that changes which games are eligible says so', () => {
    expect(effectOf(result, 'gold of hits', 'a').notes.join()).toMatch(/takes the eligible games from \d+% to \d+%/);
    expect(effectOf(result, 'gold of hits', 'b').notes).toEqual([]);
  });
});

describe('contrasts', () => {
  const rowsOf = (values) => Rows.of(values.map((value, seed) => ({ seed, match: seed, value, denominator: 1 })));
  const between = (statistic, sides, weights) => {
    const terms = sides.map((values) => termOf(statistic, rowsOf(values)));
    const { value, intervalAt } = contrast(terms, weights);
    return { value, interval: intervalAt(0.95) };
  };

  test('one lever on a mean gives the paired t interval', () => {
    const before = [118, 96, 140, 201, 77, 163, 150, 110];
    const after = [131, 104, 139, 230, 95, 170, 171, 118];
    const { value, interval } = between({ kind: 'mean' }, [before, after], [-1, 1]);
    expect(value).toBe(12.875);
    expect(interval[0]).toBeCloseTo(4.9635, 4);
    expect(interval[1]).toBeCloseTo(20.7865, 4);
  });

  test.each([
    ['mean', { kind: 'mean' }, (luck, lift) => luck + lift, 0.2],
    ['median', { kind: 'quantile', percent: 50 }, (luck, lift) => luck + lift, 0.2],
    ['share', { kind: 'share' }, (luck, lift) => Number(luck < 0.3 + lift), 0.2],
  ])(
    "the interval of an interaction on a %s covers the truth, when mixes share some of a seed's luck",
    (_, statistic, play, truth) => {
      const dice = new Random(1, 'coverage');
      const repeats = Array.from({ length: 400 }, () => {
        const shared = Array.from({ length: 60 }, () => dice.float());
        const sides = [0, 0.1, 0.05, 0.35].map((lift) =>
          shared.map((luck) => play(dice.int(3) ? luck : dice.float(), lift)),
        );
        return between(statistic, sides, [1, -1, -1, 1]);
      });
      const coverage = repeats.filter((repeat) => covers(repeat, truth)).length / repeats.length;
      expect(coverage).toBeGreaterThan(0.92);
      expect(coverage).toBeLessThan(0.995);
    },
  );
});
