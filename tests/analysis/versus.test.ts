import { expect, test } from 'vitest';
import { judgeWritten } from '../support/written-games.ts';

const BEFORE = [118, 96, 140, 201, 77, 163, 150, 110];
const AFTER = [131, 104, 139, 230, 95, 170, 171, 118];

/** A variant's games of these lengths. One of 300 turns is capped. */
const played = (variant, lengths, firstSeed = 1) =>
  lengths.map((length, index) => ({
    variant,
    seed: firstSeed + index,
    turns: { [length]: [{ gold: length }, { gold: 2 * length }] },
    ...(length === 300 ? { capped: true } : { winners: [0] }),
  }));

async function judged(before, after, gate, firstSeed = 1) {
  const games = [...played('old', before), ...played('new', after, firstSeed)];
  return (await judgeWritten(games, { gates: [{ versus: 'old', ...gate }] })).gates;
}

test('a gate with versus judges the paired change of every other variant', async () => {
  const gates = await judged(BEFORE, AFTER, { mean: 'turns', at_most: 4, confidence: 0.95 });
  expect(gates).toMatchObject([
    { variant: 'new', versus: 'old', paired: true, verdict: 'fail', value: 12.875, games: 8 },
  ]);
  expect(gates[0].interval).toEqual([expect.closeTo(4.9635, 4), expect.closeTo(20.7865, 4)]);
  expect(gates[0].seeds.slice(0, 2)).toEqual([4, 7]);
});

test('a relative change is over the reference, which is by default the first variant', async () => {
  const [gate] = await judged(BEFORE, AFTER, { mean: 'turns', versus: undefined, change: 'relative', at_most: 0.1 });
  expect(gate).toMatchObject({
    verdict: 'pass',
    value: expect.closeTo(12.875 / 131.875, 12),
    from: 131.875,
    to: 144.75,
  });
});

test('a seed counts only when it is eligible on both sides', async () => {
  const [gate] = await judged(BEFORE, AFTER, { mean: 'p0.gold', where: 'p0.gold > 100', at_least: 0 });
  expect(gate).toMatchObject({ value: expect.closeTo(77 / 6), games: 6, excluded: 2 });
  expect(gate.notes).toContain('1 seed is left out, as not eligible in old.');
});

test('each group has its own change', async () => {
  const gates = await judged(BEFORE, AFTER, { mean: 'gold', by: 'seat', at_most: 20 });
  expect(gates).toMatchObject([
    { group: '0', value: 12.875, verdict: 'pass' },
    { group: '1', value: 25.75, verdict: 'fail' },
  ]);
});

test('variants on different seeds are compared unpaired, and say so', async () => {
  const [gate] = await judged(BEFORE, AFTER, { mean: 'turns', at_least: 0, confidence: 0.95 }, 101);
  expect(gate).toMatchObject({ paired: false, value: 12.875, verdict: 'inconclusive' });
  expect(gate.notes.join(' ')).toContain('unpaired');
});

test.each([
  ['the variant', BEFORE, AFTER.with(3, 300), { at_most: 50 }, { verdict: 'inconclusive', bound: 'lower' }],
  ['the variant', BEFORE, AFTER.with(3, 300), { at_most: 10 }, { verdict: 'fail', bound: 'lower' }],
  ['the reference', BEFORE.with(3, 300), AFTER, { at_most: 10 }, { verdict: 'pass', bound: 'upper' }],
  ['the reference', BEFORE.with(3, 300), AFTER, { at_least: -10 }, { verdict: 'inconclusive' }],
  [
    'both',
    BEFORE.with(3, 300),
    AFTER.with(3, 300),
    { at_most: 50 },
    { verdict: 'inconclusive', interval: [null, null] },
  ],
])('a capped game in %s leaves a change in mean length open (%#)', async (_, before, after, band, expected) => {
  expect(await judged(before, after, { mean: 'turns', ...band })).toMatchObject([expected]);
});

test('a change in median length stands while the capped games lie beyond it', async () => {
  const gates = await judged(BEFORE.with(3, 300), AFTER.with(3, 300), { median: 'turns', at_most: 10 });
  expect(gates).toMatchObject([{ verdict: 'pass', value: 6, bound: undefined }]);
});

test.each([
  [{ versus: 'olde' }, /versus "olde", which is no variant. Did you mean old\?/],
  [{ variant: 'old' }, /compares "old" with itself/],
  [{ mean: undefined, share: 'capped', at_most: 5 }, /five points is 0.05/],
])('%j is refused', async (keys, message) => {
  await expect(judged(BEFORE, AFTER, { mean: 'turns', at_most: 1, ...keys })).rejects.toThrow(message);
});
