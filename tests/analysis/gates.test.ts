import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeWritten } from '../support/written-games.ts';

const judgeAll = async (games, gate, keys = {}) => (await judgeWritten(games, { ...keys, gates: [gate] })).gates;
const judge = async (...args) => (await judgeAll(...args))[0];

const won = (turn, seats = [{}, {}], winner = 0) => ({
  turns: { [turn]: seats },
  winners: [winner],
  reason: 'domination',
});
const stalled = (seats = [{}, {}]) => ({ turns: { 300: seats }, capped: true });
const tiers = (...pairs) =>
  pairs.map((pair) =>
    won(
      100,
      pair.map((tier) => ({ tier })),
    ),
  );
const times = (count, game) => new Array(count).fill(game);
const near = (...values) => values.map((value) => expect.closeTo(value, 5));

describe('statistics', () => {
  const lengths = [57, 74, 88, 101, 114, 122, 139, 166, 194, 300].map((turn) => won(turn));

  test('seven in ten meets 0.7, with its Wilson interval', async () => {
    const gate = await judge(lengths, { share: 'turns > 100', at_least: 0.7 });
    expect(gate).toMatchObject({
      verdict: 'pass',
      value: 0.7,
      interval: near(0.396778, 0.892209),
      games: 10,
      excluded: 0,
    });
  });

  test('quantiles interpolate, and the median has an exact interval', async () => {
    const { gates } = await judgeWritten(lengths, {
      gates: ['p25', 'median', 'p75'].map((key) => ({ [key]: 'turns', at_most: 200 })),
    });
    expect(gates.map(({ value }) => value)).toEqual([91.25, 118, 159.25]);
    expect(gates.map(({ interval }) => interval)).toEqual([
      [null, 122],
      [74, 194],
      [114, null],
    ]);
  });

  test('a ratio is sum over sum, and is inconclusive over a zero sum', async () => {
    const games = [
      won(1, [{ hit: 1, shot: 1 }, {}]),
      won(1, [{ hit: 1, shot: 9 }, {}]),
      won(1, [{ hit: 0, shot: 0 }, {}]),
    ];
    expect(await judge(games, { ratio: ['p0.hit', 'p0.shot'], at_most: 0.3 })).toMatchObject({
      verdict: 'pass',
      value: 0.2,
      games: 3,
    });
    expect(await judge(games.slice(2), { ratio: ['p0.hit', 'p0.shot'], at_most: 1 })).toMatchObject({
      verdict: 'inconclusive',
      value: null,
    });
  });

  test('distinct counts values of any type', async () => {
    const games = [won(5), won(6), won(7, [{}, {}], 1), stalled()];
    expect((await judge(games, { distinct: 'winners', at_least: 2 })).value).toBe(3);
    expect(await judge(games, { distinct: 'winner.seat', at_least: 2 })).toMatchObject({ value: 2, excluded: 1 });
  });

  test('rounding in a sum does not fail a gate', async () => {
    expect((await judge(times(3, won(1, [{ x: 0.1 }, {}])), { mean: 'p0.x', at_most: 0.1 })).verdict).toBe('pass');
  });

  test('with a confidence, the whole interval decides', async () => {
    const verdictAt = async (at_least) =>
      (await judge(lengths, { share: 'turns > 100', at_least, confidence: 0.95 })).verdict;
    expect([await verdictAt(0.3), await verdictAt(0.7), await verdictAt(0.95)]).toEqual([
      'pass',
      'inconclusive',
      'fail',
    ]);
  });

  test('the rotations of a seed are pooled, but count as one sample', async () => {
    const rotated = lengths.flatMap((game, index) => [0, 1].map((rotation) => ({ ...game, seed: index, rotation })));
    const gate = await judge(rotated, { share: 'turns > 100', at_least: 0.7, min_games: 11 });
    expect(gate).toMatchObject({ verdict: 'inconclusive', games: 20, samples: 10, interval: near(0.396778, 0.892209) });
    expect((await judge(rotated, { median: 'turns', at_most: 200 })).interval).toEqual([74, 194]);
  });
});

describe('eligibility', () => {
  const gap = { median: 'highest.tier - lowest.tier', where: 'lowest.tier >= 2', min_games: 2, at_most: 4 };

  test('too few eligible games are inconclusive, and the others are named', async () => {
    const gate = await judge(tiers([5, 1], [3, 2], [4, 1]), gap);
    expect(gate).toMatchObject({ verdict: 'inconclusive', value: 1, games: 1, excluded: 2, seeds: [1, 3] });
  });

  test('a failing gate names the seeds behind it, the worst first', async () => {
    expect(await judge(tiers([8, 2], [3, 2], [9, 2]), gap)).toMatchObject({ verdict: 'fail', seeds: [3, 1] });
  });

  test.each(['p0.x', '1 / p0.x', 'ln(p0.x)', 'lowest.x', 'total.x'])(
    'a missing %s is left out, and is not zero',
    async (mean) => {
      const xs = mean.includes('(') || mean.includes('/') ? [0, null, 2] : [Number.NaN, Infinity, 2];
      const gate = await judge(
        xs.map((x) => won(9, [{ x }, { x: 5 }])),
        { mean, at_least: 0.1 },
      );
      expect(gate).toMatchObject({ verdict: 'inconclusive', games: 1, excluded: 2 });
      expect(gate.value).toBeGreaterThan(0.1);
    },
  );

  test('a gate that is not blocking leaves the verdict alone', async () => {
    const result = await judgeWritten([won(9)], { gates: [{ mean: 'turns', at_most: 1, blocking: false }] });
    expect([result.gates[0].verdict, result.verdict]).toEqual(['fail', 'pass']);
  });
});

describe('capped games', () => {
  const mostlyStalled = [won(90), won(120), ...times(8, stalled())];

  test('eight stalls in ten cannot pass "median at most 384"', async () => {
    const gate = await judge(mostlyStalled, { median: 'turns', at_most: 384 });
    expect(gate).toMatchObject({ verdict: 'inconclusive', value: 300, bound: 'lower', interval: [120, null] });
    expect(gate.seeds).toEqual([3, 4, 5, 6, 7, 8, 9, 10]);
    expect(gate.notes.join(' ')).toContain('can never fail under a 300-turn limit');
  });

  test('the rule follows turns through metrics, conditions and divisors', async () => {
    const metrics = { hours: 'minutes / 60', minutes: 'turns * 2' };
    for (const gate of [
      { mean: 'hours', at_most: 20 },
      { share: 'turns <= 384', at_least: 0.9 },
      { share: 'not capped', where: 'turns < 400', at_most: 0.5 },
      { ratio: ['100', 'turns'], at_least: 0.1 },
    ]) {
      expect((await judge(mostlyStalled, gate, { metrics })).verdict).toBe('inconclusive');
    }
  });

  test('a verdict stands where both readings agree', async () => {
    expect((await judge(mostlyStalled, { median: 'turns', at_most: 200 })).verdict).toBe('fail');
    expect((await judge(mostlyStalled, { mean: 'turns', at_least: 200 })).verdict).toBe('pass');
    const gate = await judge([won(90), won(120), stalled()], { median: 'turns', at_most: 384 });
    expect([gate.verdict, gate.value, gate.bound]).toEqual(['pass', 120, undefined]);
  });

  test('too short as recorded and too long as endless is no failure', async () => {
    expect((await judge(mostlyStalled, { median: 'turns', at_least: 350, at_most: 400 })).verdict).toBe('inconclusive');
  });

  test('a verdict under the cap is never overturned by letting the games finish', async () => {
    const lengths = fc.array(fc.integer({ min: 1, max: 600 }), { minLength: 1, maxLength: 9 });
    const gates = fc.record({
      key: fc.constantFrom('mean', 'median', 'p90'),
      side: fc.constantFrom('at_least', 'at_most'),
      limit: fc.nat(600),
    });
    await fc.assert(
      fc.asyncProperty(lengths, gates, async (turns, { key, side, limit }) => {
        const gate = { [key]: 'turns', [side]: limit };
        const capped = await judge(
          turns.map((turn) => (turn > 300 ? stalled() : won(turn))),
          gate,
        );
        const finished = await judge(
          turns.map((turn) => won(turn)),
          gate,
          { turn_limit: 600 },
        );
        expect([finished.verdict, 'inconclusive']).toContain(capped.verdict);
      }),
      { numRuns: 20 },
    );
  });
});

describe('groups', () => {
  const player = (faction) => ({ ai: 'bot', options: { faction } });
  const duel = (first, second, winners) => ({
    turns: { 9: [{ gold: 1 }, { gold: 3 }] },
    players: [first, second].map(player),
    winners,
  });
  const games = [duel('elf', 'orc', [0]), duel('orc', 'elf', [1]), duel('elf', 'imp', []), duel('imp', 'orc', [1])];
  const values = (gates) => Object.fromEntries(gates.map(({ group, value }) => [group, value]));

  test('each group is judged apart, and a draw is half a point', async () => {
    expect(values(await judgeAll(games, { share: 'won', by: 'seat', at_least: 0 }))).toEqual({ 0: 0.25, 1: 0.5 });
    expect(values(await judgeAll(games, { mean: 'points', by: 'faction', at_least: 0 }))).toEqual({
      elf: 2.5 / 3,
      imp: 0.25,
      orc: 1 / 3,
    });
  });

  test("a seat sees its opponent's labels and metrics", async () => {
    const gates = await judgeAll(games, {
      mean: 'gold - opponent.gold',
      by: ['faction', 'opponent.faction'],
      at_least: 0,
    });
    expect(values(gates)).toMatchObject({ 'elf/orc': 0, 'elf/imp': -2, 'orc/imp': 2 });
  });

  test('a band gives a group its own thresholds, and one for no group cannot pass', async () => {
    const gates = await judgeAll(games, {
      mean: 'points',
      by: 'faction',
      at_most: 0.3,
      bands: { elf: [0.8, 0.9], orcs: [0, 1] },
    });
    expect(gates.map(({ group, verdict }) => `${group} ${verdict}`)).toEqual([
      'elf pass',
      'imp pass',
      'orc fail',
      'orcs inconclusive',
    ]);
  });

  test('confidence allows for the number of groups', async () => {
    const [grouped] = await judgeAll(games, { share: 'won', by: 'seat', at_least: 0, confidence: 0.9 });
    const alone = await judge(games, { share: 'p0.won', at_least: 0, confidence: 0.95 });
    expect(grouped.interval).toEqual(near(...alone.interval));
  });
});

describe('turns and events', () => {
  const growing = {
    turns: { 1: [{ tier: 1 }, { tier: 1 }], 50: [{ tier: 2 }, { tier: 1 }], 120: [{ tier: 6 }, { tier: 1 }] },
    events: [10, 110].map((turn) => ({ turn, seat: 0, kind: 'built' })),
    winners: [0],
  };
  const seat_metrics = {
    grew: { first_turn: 'tier >= 2' },
    grown: { turns_where: 'tier >= 2' },
    top: { max: 'tier' },
    bottom: { min: 'tier' },
    usual: { mean: 'tier' },
    built: { events: "kind = 'built'" },
  };
  const meansOf = async (expressions, keys = {}) => {
    const gates = expressions.map((mean) => ({ mean, at_least: 0, ...keys }));
    return (await judgeWritten([growing], { seat_metrics, gates })).gates.map(({ value }) => value);
  };

  test('at_turn reads the last row up to that turn, and leaves out games that ended earlier', async () => {
    const gate = await judge([growing, won(99, [{ tier: 9 }, { tier: 9 }])], {
      mean: 'p0.tier',
      at_turn: 100,
      at_most: 3,
    });
    expect(gate).toMatchObject({ verdict: 'inconclusive', value: 2, games: 1, excluded: 1 });
  });

  test('seat metrics reduce turns and events', async () => {
    expect(await meansOf(Object.keys(seat_metrics).map((name) => `p0.${name}`))).toEqual([50, 2, 6, 1, 3, 2]);
    expect(await meansOf(['p1.grew', 'p1.grown', 'p1.built', 'lowest.grew', 'highest.grew'])).toEqual([
      121, 0, 0, 50, 121,
    ]);
  });

  test('under at_turn, seat metrics do not see later turns', async () => {
    expect(await meansOf(['p0.top', 'p0.built'], { at_turn: 100 })).toEqual([2, 1]);
  });
});

describe('expressions', () => {
  const games = [
    won(9, [{ tier_peak: 2, order: 1, 'Gold per turn': 3, 'a"b': 4, turns: 5, points: 6 }, { tier_peak: 1 }]),
  ];

  test.each([
    ['p0."order"', 1],
    ['p0."Gold per turn"', 3],
    ['p0."a""b"', 4],
    ["P0['turns'] + TURNS -- both", 14],
    ['len(list_filter(winners, lambda seat: seat = 0))', 1],
  ])('%s works', async (mean, value) => {
    expect((await judge(games, { mean, at_least: 0 })).value).toBe(value);
  });

  test("a game's own points stay in reach under by", async () => {
    expect((await judge(games, { mean: 'me.points', by: 'seat', at_least: 0 })).value).toBe(6);
    expect((await judge(games, { mean: 'points', by: 'seat', at_least: 0 })).notes.join()).toContain('me.points');
  });

  test.each([
    [{ mean: 'lowest.tier_peek' }, 'uses tier_peek, which written does not record. Did you mean tier_peak?'],
    [{ mean: 'tier_peak' }, 'Say whose, as in p0.tier_peak'],
    [{ mean: 'p2.tier_peak' }, 'no such seat'],
    [{ share: 'reason = "domination"' }, "use single quotes: 'domination'"],
    [{ share: 'turns' }, 'needs a condition'],
    [{ mean: 'reason' }, 'needs a number'],
    [{ mean: 'max(turns)' }, 'holds an aggregate'],
    [{ mean: 'random()' }, 'could differ between runs'],
    [{ mean: "(SELECT count(*) FROM read_text('gates.yaml'))" }, 'holds a subquery'],
    [{ mean: '1; DROP SCHEMA store.batch_1 CASCADE' }, 'cannot be read'],
    [{ mean: '1) FROM store.main.autoplay_store WHERE (true' }, 'cannot be read'],
    [{ mean: 'turns, seed' }, 'must be one expression'],
    [{ mean: 'turns', at_turn: 301 }, 'games stop at 300'],
    [{ mean: 'turns', variant: 'bass' }, 'Did you mean base?'],
  ])('%j is refused', async (gate, message) => {
    await expect(judge(games, { ...gate, at_least: 0 })).rejects.toThrow(message);
  });

  test.each([
    [{ a: 'b + 1', b: 'a + 1' }, 'a → b → a'],
    [{ turns: '1' }, 'is taken'],
  ])('the metrics %j are refused', async (metrics, message) => {
    await expect(judgeWritten(games, { metrics })).rejects.toThrow(message);
  });
});
