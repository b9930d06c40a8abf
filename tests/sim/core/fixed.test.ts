import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromFixed, ratio, scale, toFixed } from '../../../sim/core/fixed.ts';

test('decimals convert without drift', () => {
  expect([0.3, 1.005, 2.5].map(toFixed)).toEqual([300, 1005, 2500]);
  expect(fromFixed(1500)).toBe(1.5);
});

test('scale and ratio agree with exact integer division', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e6, max: 1e6 }), fc.integer({ min: 1, max: 1e6 }), (amount, factor) => {
      expect(scale(amount, factor)).toBe(Number((BigInt(amount) * BigInt(factor)) / 1000n));
      expect(ratio(amount, factor)).toBe(Number((BigInt(amount) * 1000n) / BigInt(factor)));
    }),
  );
});
