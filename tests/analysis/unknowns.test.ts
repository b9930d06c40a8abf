// A gate passes only if what is unknown could not have changed that.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeWritten } from '../support/written-games.ts';

const times = (count, gameOf) => Array.from({ length: count }, (_, index) => gameOf(index));
const wonBy = (seat, more = {}) => ({ turns: { 10: [{}, {}] }, winners: [seat], reason: 'kill', ...more });
const stall = { turns: { 300: [{}, {}] }, capped: true };
const verdictsOf = async (games, keys) => (await judgeWritten(games, keys)).gates.map(({ verdict }) => verdict);

describe("a capped game's winner", () => {
  const lopsided = times(100, (game) => (game < 20 ? wonBy(0) : stall));
  const gates = [
    { name: 'won', share: 'won', by: 'seat', at_most: 0.6, confidence: 0.95 },
    { name: 'points', mean: 'points', by: 'seat', at_least: 0.35, at_most: 0.65 },
    { name: 'winner', share: 'winner_seat = 0', at_most: 0.6 },
    { name: 'winners', share: 'list_contains(winners, 0)', at_most: 0.6 },
    { name: 'derived', share: 'first_wins', at_most: 0.6 },
  ];
  const metrics = { first_wins: 'p0.won' };

  test('is unknown, however a gate asks for it, and the value is shown as recorded', async () => {
    const result = await judgeWritten(lopsided, { gates, metrics });
    expect(result.gates.map(({ verdict }) => verdict)).toEqual(new Array(7).fill('inconclusive'));
    expect(result.gates[0]).toMatchObject({ value: 0.2, bound: 'lower', undecidable: true });
    expect(result.gates[0].notes[0]).toMatch(/80 of 100 games stopped undecided.*capped_games: draw/);
  });

  test('is nobody under capped_games: draw', async () => {
    expect(await verdictsOf(lopsided, { gates, metrics, capped_games: 'draw' })).toEqual(new Array(7).fill('pass'));
  });

  test('leaves a verdict that holds for every ending', async () => {
    const games = times(100, (game) => (game < 96 ? wonBy(game % 2) : stall));
    const band = (at_least, at_most) => ({ name: `${at_least}`, share: 'winner_seat = 0', at_least, at_most });
    const verdicts = await verdictsOf(games, { gates: [band(0.48, 0.52), band(0.45, 0.51), band(0.53, 1)] });
    expect(verdicts).toEqual(['pass', 'inconclusive', 'fail']);
  });
});

describe('a first turn that never came', () => {
  const seat_metrics = { second: { first_turn: 'tier >= 2' } };
  const reaching = (...turns) => ({
    turns: Object.fromEntries([12, 40].map((now) => [now, turns.map((turn) => ({ tier: turn <= now ? 2 : 1 }))])),
    winners: [0],
  });
  const games = [reaching(12, 12), ...times(3, () => reaching(12, 99)), ...times(6, () => reaching(99, 99))];

  test('is later than any turn played', async () => {
    const { gates } = await judgeWritten(games, {
      seat_metrics,
      gates: [
        { name: 'either', share: 'lowest.second <= 20', at_least: 0.9 },
        { name: 'both', share: 'highest.second <= 20', at_least: 0.9 },
        { name: 'median', median: 'p0.second', at_most: 20 },
      ],
    });
    expect(gates).toMatchObject([
      { verdict: 'fail', value: 0.4, games: 10 },
      { verdict: 'fail', value: 0.1, games: 10 },
      { verdict: 'fail', value: 41, bound: 'lower' },
    ]);
  });

  test('cannot pass a mean, however high its threshold', async () => {
    const gates = [{ mean: 'p0.second', at_most: 1000 }];
    expect(await verdictsOf(games, { seat_metrics, gates })).toEqual(['inconclusive']);
  });
});

describe('rows that drop out', () => {
  const lasting = (turns, more) => ({ turns: { [turns]: [{ gold: 5 }, { gold: 5 }] }, winners: [0], ...more });
  const early = (count, more) => times(100, (game) => lasting(game < count ? 5 : 30, { seed: game + 1, ...more }));
  const gate = { name: 'economy', mean: 'total.gold', at_turn: 30, at_least: 1 };

  test('make a gate inconclusive once they are over a quarter', async () => {
    expect(await verdictsOf(early(25), { gates: [gate] })).toEqual(['pass']);
    expect(await verdictsOf(early(26), { gates: [gate] })).toEqual(['inconclusive']);
  });

  test('do not when where leaves them out', async () => {
    expect(await verdictsOf(early(90), { gates: [{ ...gate, where: 'turns >= 30' }] })).toEqual(['pass']);
  });

  test('do so sooner when their share has clearly moved against the other side', async () => {
    const gates = [{ ...gate, versus: 'before', at_least: -1 }];
    const after = early(20, { variant: 'after' });
    expect(await verdictsOf([...early(0, { variant: 'before' }), ...after], { gates })).toEqual(['inconclusive']);
    expect(await verdictsOf([...early(19, { variant: 'before' }), ...after], { gates })).toEqual(['pass']);
  });
});

describe('groups', () => {
  const dealt = (factions, variant) =>
    times(60, (game) => ({
      turns: { 1: [0, 1].map((seat) => ({ faction: factions[(game + seat) % factions.length] })) },
      ...{ winners: [Math.floor(game / 6) % 2], seed: game + 1, variant },
    }));
  const gate = { name: 'viable', share: 'won', by: 'faction', at_least: 0.4 };

  test('one that where empties is not judged', async () => {
    const { gates } = await judgeWritten(dealt(['elves', 'orcs']), { gates: [{ ...gate, where: "faction = 'orcs'" }] });
    expect(gates).toMatchObject([{ group: 'orcs', verdict: 'pass' }]);
  });

  test('one that only the other side has is inconclusive', async () => {
    const games = [...dealt(['elves', 'men', 'orcs'], 'before'), ...dealt(['elves', 'men'], 'after')];
    const { gates } = await judgeWritten(games, { gates: [{ ...gate, versus: 'before', at_least: -0.2 }] });
    expect(gates.map(({ group, verdict }) => `${group} ${verdict}`)).toEqual([
      'elves pass',
      'men pass',
      'orcs inconclusive',
    ]);
  });
});

test('a count has one interval, whether its condition is in where or not', async () => {
  const games = times(200, (game) => wonBy(0, { reason: game % 10 ? 'kill' : 'sudden' }));
  const { gates } = await judgeWritten(games, {
    gates: [
      { name: 'apart', count: 'turns < 20', where: "reason = 'sudden'", at_most: 22 },
      { name: 'together', count: "turns < 20 and reason = 'sudden'", at_most: 22 },
    ],
  });
  expect(gates[0].interval).toEqual(gates[1].interval);
  expect(gates[0].flip_risk).toBe(gates[1].flip_risk);
  expect(gates[0].interval[1]).toBeGreaterThan(28);
});

test('turning decided games into capped ones never turns a fail into a pass', async () => {
  const questions = [
    { share: 'won', by: 'seat' },
    { mean: 'points', by: 'seat' },
    { share: 'winner_seat = 1' },
    { share: "reason = 'kill'" },
    { ratio: ['p0.won::INT', '1 + p1.won::INT'] },
    { share: 'p0.won and turns < 200' },
    { median: 'turns / 400' },
  ];
  const games = fc.array(fc.record({ winner: fc.nat(2), isQuick: fc.boolean(), stalls: fc.boolean() }), {
    minLength: 4,
    maxLength: 30,
  });
  let failures = 0;
  await fc.assert(
    fc.asyncProperty(games, fc.integer({ min: 1, max: 7 }), async (drawn, tenths) => {
      const gates = questions.flatMap((question, index) => [
        { name: `${index} low`, ...question, at_most: tenths / 10 },
        { name: `${index} high`, ...question, at_least: tenths / 10 },
      ]);
      const decided = drawn.map(({ winner, isQuick }) => ({
        turns: { [isQuick ? 120 : 380]: [{}, {}] },
        ...{ winners: winner < 2 ? [winner] : [], reason: winner < 2 ? 'kill' : 'truce' },
      }));
      const capped = decided.map((game, index) =>
        drawn[index].stalls && drawn[index].winner < 2 ? { turns: { 100: [{}, {}] }, capped: true } : game,
      );
      const [before, after] = await Promise.all(
        [decided, capped].map((all) => verdictsOf(all, { gates, turn_limit: 400 })),
      );
      failures += before.filter((verdict) => verdict === 'fail').length;
      expect(after.filter((verdict, index) => verdict === 'pass' && before[index] === 'fail')).toEqual([]);
    }),
    { numRuns: 6, endOnFailure: true },
  );
  expect(failures).toBeGreaterThan(30);
});

test('rows that join no group only in another ending are not counted as ungrouped', async () => {
  const games = times(100, (game) => (game < 98 ? wonBy(game % 2) : stall));
  const by = "CASE WHEN turns <= 300 THEN 'in time' END";
  const { gates } = await judgeWritten(games, { gates: [{ share: 'p0.won', by, at_most: 0.7 }] });
  expect(gates.flatMap(({ notes }) => notes).join()).not.toContain('NaN');
  expect(gates).toMatchObject([{ group: 'in time', verdict: 'pass' }]);
});
