// What a verdict must not depend on.
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/cli.ts';
import { runPlanted } from '../support/planted.ts';
import { judgeWritten } from '../support/written-games.ts';

const NAMES = ['elves', 'men', 'orcs'];
const drawnGames = fc.array(
  fc.record({ winner: fc.nat(2), gold: fc.nat(40), first: fc.nat(2), isCapped: fc.nat(14).map((roll) => roll === 14) }),
  { minLength: 30, maxLength: 90 },
);

/** Three games to a seed, so that the variance between seeds matters. */
const write = (drawn, names = NAMES) =>
  drawn.map(({ winner, gold, first, isCapped }, index) => ({
    turns: { 20: [0, 1].map((seat) => ({ gold: gold * seat })) },
    players: [0, 1].map((seat) => ({ ai: names[(first + seat) % 3], options: {} })),
    ...(isCapped ? { capped: true } : { winners: winner < 2 ? [winner] : [] }),
    ...{ seed: 1 + Math.floor(index / 3), rotation: index % 3 },
  }));

const gatesScaledBy = (factor) =>
  [
    ['mean', 'points', 0.55],
    ['mean', 'won::INT', 0.4],
    ['mean', 'gold', 12],
    ['median', 'gold', 8],
  ].flatMap(([statistic, expression, limit]) =>
    [undefined, 0.8].map((confidence) => ({
      name: `${statistic} ${expression} ${confidence}`,
      [statistic]: `${expression} * ${factor}`,
      [factor > 0 ? 'at_most' : 'at_least']: limit * factor,
      ...{ by: 'player', confidence },
    })),
  );

const judged = async (games, factor = 1) => (await judgeWritten(games, { gates: gatesScaledBy(factor) })).gates;
const verdictsOf = (gates) => gates.map(({ verdict }) => verdict);

test('scaling an expression scales its interval, and changes no verdict', async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(drawnGames, fc.constantFrom(100, 0.01, -3, 1e6), async (drawn, factor) => {
      const [plain, scaled] = [await judged(write(drawn)), await judged(write(drawn), factor)];
      expect(verdictsOf(scaled)).toEqual(verdictsOf(plain));
      for (const [index, { interval, verdict }] of scaled.entries()) {
        seen.add(verdict);
        const ends = (factor > 0 ? interval : interval.toReversed()).map((end) => end / factor);
        expect(ends).toEqual(plain[index].interval.map((end) => expect.closeTo(Number(end), 6)));
      }
    }),
    { numRuns: 6, endOnFailure: true },
  );
  expect(seen.size).toBe(3);
});

test('renaming the players, or reordering the games, changes no verdict', async () => {
  const renamed = ['z', '10', 'A b'];
  await fc.assert(
    fc.asyncProperty(drawnGames, async (drawn) => {
      const byGroup = (gates, names) =>
        Object.fromEntries(gates.map(({ name, group, verdict }) => [`${name} ${names.indexOf(group)}`, verdict]));
      const other = await judged(write(drawn, renamed).toReversed());
      expect(byGroup(other, renamed)).toEqual(byGroup(await judged(write(drawn)), NAMES));
    }),
    { numRuns: 5 },
  );
});

test.each([
  ['matchups', (list) => ({ players: ['bot', 'bot', 'bot'], matchups: { faction: list } })],
  ['rotate_seats', (list) => ({ players: list.map((faction) => ({ ai: 'bot', faction })), rotate_seats: true })],
])('under %s, where a seat robs its neighbour, the order of the list changes nothing beyond luck', async (_, keys) => {
  for (const list of [
    ['raider', 'farmer', 'trader'],
    ['trader', 'farmer', 'raider'],
  ]) {
    const { gates, games } = await runPlanted({
      game: join(projectRoot, 'tests', 'fixtures', 'neighbours.mjs'),
      seeds: 400,
      ...keys(list),
      gates: [{ name: 'wins', share: 'won', by: 'faction', at_least: 0.15, confidence: 0.99 }],
    });
    expect(games.played).toBe(1200);
    const truth = { raider: 0.5, farmer: 0.25, trader: 0.25 };
    expect(gates.map(({ group, interval: [low, high] }) => low < truth[group] && truth[group] < high)).toEqual([
      true,
      true,
      true,
    ]);
  }
});
