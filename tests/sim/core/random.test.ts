import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random, seatStream } from '../../../sim/core/random.ts';

const draw = (stream, count = 4) => Array.from({ length: count }, () => stream.bits()).join();

test('seeds 1 to 10,000 all give different streams', () => {
  const streams = new Set(Array.from({ length: 10_000 }, (_, seed) => draw(new Random(seed + 1, 'map'))));
  expect(streams.size).toBe(10_000);
});

test('one seed gives a separate stream for each label and seat', () => {
  const streams = [new Random(7, 'map'), new Random(7, 'combat'), seatStream(7, 0), seatStream(7, 1)];
  expect(new Set(streams.map((stream) => draw(stream))).size).toBe(4);
});

test('the first draw is uniform across neighbouring seeds', () => {
  const counts = new Array(10).fill(0);
  for (let seed = 1; seed <= 20_000; seed++) counts[new Random(seed, 'dice').int(10)]++;
  const chiSquare = counts.reduce((sum, count) => sum + (count - 2000) ** 2 / 2000, 0);
  expect(chiSquare).toBeLessThan(27.88); // The 99.9th percentile, at nine degrees of freedom.
});

test('int stays within its range', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 2 ** 31 - 1 }), (seed, count) => {
      const value = new Random(seed, 'dice').int(count);
      expect(Number.isInteger(value) && value >= 0 && value < count).toBe(true);
    }),
  );
});

test('a copy plays on identically, and a branch does not', () => {
  const [source, copy, branch] = [1, 2, 3].map((seed) => new Random(seed, 'dice'));
  branch.branchFrom(source);
  copy.copyFrom(source);
  const next = draw(source);
  expect(draw(copy)).toBe(next);
  expect(draw(branch)).not.toBe(next);
});
