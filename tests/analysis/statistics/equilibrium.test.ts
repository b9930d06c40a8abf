import fc from 'fast-check';
import { expect, test } from 'vitest';
import { equilibrium } from '../../../analysis/statistics/equilibrium.ts';

const antisymmetric = (size, upper) =>
  Array.from({ length: size }, (_, row) =>
    Array.from(
      { length: size },
      (_, column) => Math.sign(column - row) * upper(Math.min(row, column), Math.max(row, column)),
    ),
  );
const near = (shares) => shares.map((share) => expect.closeTo(share, 4));

test('in a cycle of three, each share is in proportion to the edge between the other two', () => {
  const edges = { '0 1': 0.1, '1 2': 0.2, '0 2': -0.3 };
  expect(equilibrium(antisymmetric(3, (a, b) => edges[`${a} ${b}`] ?? 0))).toEqual(near([1 / 3, 1 / 2, 1 / 6]));
});

test('twins split their share, and what they beat gets none', () => {
  expect(equilibrium(antisymmetric(3, (_, b) => (b === 2 ? 0.01 : 0)))).toEqual(near([0.5, 0.5, 0]));
});

test('no row beats the equilibrium of any game', () => {
  const edges = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 400, maxLength: 400 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), edges, (size, all) => {
      const game = antisymmetric(size, (a, b) => all[20 * a + b] / 100);
      const mix = equilibrium(game);
      for (const row of game) expect(row.reduce((total, edge, at) => total + edge * mix[at], 0)).toBeLessThan(1e-4);
    }),
  );
});
