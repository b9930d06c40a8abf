import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { classic, countWins, example, openGame, playSeeds, writeModule } from '../../support/own-games.ts';

const mcts = (iterations, more = {}) => ({ ai: 'mcts', iterations, ...more });
const shareOf = (items, isCounted) => items.filter(isCounted).length / items.length;
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
const last = ({ rows }, metric) => [...rows.metrics.get(metric)].slice(-2);

describe('with the default budget', () => {
  test.each([false, true])('mcts never loses tic-tac-toe, with a log in the state: %s', async (keeps_log) => {
    const game = classic('ticTacToe');
    expect(await countWins({ game, players: ['perfect', 'mcts'], set: { keeps_log } }, 0, 20)).toBe(0);
    expect(await countWins({ game, players: ['mcts', 'perfect'], set: { keeps_log } }, 1, 4)).toBe(0);
  });

  test('seat 1 wins Nim from 1, 3, 5 and 7', async () => {
    expect(await countWins({ game: classic('nim') }, 1, 4)).toBe(4);
  });

  test('a won game is finished at once, however many idle actions there are', async () => {
    const records = await playSeeds({ game: classic('march') }, 8);
    expect(records.map(({ turns, winners }) => turns - winners[0])).toEqual(new Array(8).fill(5));
    expect(records.some(({ isSearchBlind }) => isSearchBlind)).toBe(false);
  });

  test('also where chance allows no proof', async () => {
    const records = await playSeeds({ game: classic('march'), set: { distance: 6, slip: 0.05 } }, 6);
    // Right play takes 12 turns, and random play 50.
    expect(mean(records.map(({ turns }) => turns))).toBeLessThan(18);
  });

  test('in Kuhn poker the jack folds to a bet and the king calls, and payoffs are recorded', async () => {
    const game = classic('kuhn', "players: { bettor: () => 'b' }");
    const records = await playSeeds({ game, players: ['bettor', 'mcts'] }, 45);
    const endings = (card) =>
      new Set(records.filter((one) => last(one, 'card')[1] === card).map(({ reason }) => reason));
    expect([endings(0), endings(2)]).toEqual([new Set(['bp']), new Set(['bb'])]);
    const called = records.find((one) => last(one, 'card')[1] === 2);
    expect([last(called, 'payoff'), called.winners]).toEqual([[-2, 2], [1]]);
  });
});

test.each(['mcts', 'greedy'])('%s scores a finished loss as lost, whatever value says of it', async (player) => {
  const game = writeModule(`export default { seats: 1, setup: () => ({ depth: 0, isDead: false }), toMove: () => 0,
    actions: () => ['step', 'plunge'], value: ({ depth }) => depth / 5,
    apply(s, action) { if (action === 'step') s.depth++; else Object.assign(s, { depth: 4, isDead: true }); },
    outcome: (s) => (s.isDead ? { winners: [] } : s.depth === 5 ? { winners: [0] } : undefined) };`);
  const fast =
    writeModule(`export default { outcome: (s) => (s[1] ? { winners: [] } : s[0] === 5 ? { winners: [0] } : undefined),
    rules: { seats: 1, maxActions: 2, create: () => new Int32Array(2), copyInto: (to, from) => to.set(from), toMove: () => 0,
      legalActions(s, out) { out.set([0, 1]); return s[1] || s[0] === 5 ? 0 : 2; }, value: (s) => s[0] / 5,
      apply(s, plunges) { s.set(plunges ? [4, 1] : [s[0] + 1]); } } };`);
  for (const form of [game, fast]) expect(await countWins({ game: form, players: [player] }, 0, 10)).toBe(10);
});

test.each([1e-4, 1, 1e6])('search seeks the best mean payoff, on a scale of %d', async (scale) => {
  const game =
    writeModule(`export default { seats: 1, setup: () => ({}), toMove: () => 0, actions: () => ['safe', 'bold', 'rash'],
    apply(s, action, { rng }) { s.action = action; s.paid = { safe: -20, bold: rng.int(2) ? -21 : -11, rash: rng.int(8) ? -25 : 0 }[action]; },
    outcome: (s) => s.action && { reason: s.action, payoffs: [s.paid * ${scale}] } };`);
  expect(new Set((await playSeeds({ game, players: ['mcts'] }, 10)).map(({ reason }) => reason))).toEqual(
    new Set(['bold']),
  );
});

describe('simultaneous moves', () => {
  const throwsOf = async (player, stake) => {
    const records = await playSeeds(
      { game: classic('rockPaperScissors'), players: [player, player], set: { stake } },
      200,
    );
    const thrown = records.flatMap(({ labels }) => labels.map((own) => own.get('thrown')));
    return ['rock', 'paper', 'scissors', 'resign'].map((name) => shareOf(thrown, (one) => one === name));
  };

  test.each(['mcts', 'greedy'])('%s mixes its throws as the equilibrium does', async (player) => {
    const [even, biased] = [await throwsOf(player, 1), await throwsOf(player, 3)];
    expect(Math.min(...even.slice(0, 3))).toBeGreaterThan(0.25);
    for (const [index, share] of [0.2, 0.6, 0.2, 0].entries())
      expect(Math.abs(biased[index] - share)).toBeLessThan(0.08);
    expect(even[3] + biased[3]).toBe(0);
  });

  test('Goofspiel is even, and search beats random from either seat', async () => {
    const game = classic('goofspiel');
    const leadOf = async (players, seeds) =>
      mean((await playSeeds({ game, players }, seeds)).map(({ winners }) => (winners.length ? 1 - 2 * winners[0] : 0)));
    // Three standard errors.
    expect(Math.abs(await leadOf([mcts(150), mcts(150)], 200))).toBeLessThan(0.18);
    expect(await leadOf([mcts(150), 'random'], 80)).toBeGreaterThan(0.2);
    expect(await leadOf(['random', mcts(150, { trees: 2 })], 80)).toBeLessThan(-0.2);
  });

  test.each(['mcts', 'greedy'])('on fast rules, %s finds each seat its own dominant action', async (player) => {
    const game = writeModule(`export default { seats: 3,
      rules: { seats: 3, maxActions: 3, deterministic: true, create: () => new Int32Array(4), copyInto: (to, from) => to.set(from),
        toMove: () => [2, 0, 1], value: () => 0.5,
        legalActions(s, out, seat) { out.set([seat, seat + 10, seat + 5]); return s[3] ? 0 : 3; },
        apply(s, [c, a, b]) { s.set([a, b, c, 1]); } },
      outcome: (s) => (s[3] ? { payoffs: [s[0] - s[1], s[1] - s[2], s[2] - s[0]], reason: s.join() } : undefined) };`);
    const records = await playSeeds({ game, players: [player, player, player] }, 5);
    expect(new Set(records.map(({ reason }) => reason))).toEqual(new Set(['10,11,12,1']));
  });
});

test('renaming and reordering actions changes no statistic beyond luck', async () => {
  // Three equal ways to score a point, and one to idle: ties everywhere, with and without chance.
  const statisticsOf = async (names, order, hasChance, player) => {
    const game = writeModule(`const names = ${JSON.stringify(names)};
      export default { seats: 1, setup: () => ({ taken: [0, 0, 0, 0], points: 0 }), toMove: () => 0,
        actions: () => ${JSON.stringify(order.map((at) => names[at]))}, value: ({ points }) => points / 3,
        apply(s, name, { rng }) { const at = names.indexOf(name); s.taken[at]++; if (at < 3 && ${hasChance ? 'rng.int(5)' : 'true'}) s.points++; },
        outcome: (s) => (s.points === 3 ? { winners: [0], metrics: { ...s.taken.map(Number) } } : undefined) };`);
    const records = await playSeeds({ game, players: [player] }, 60);
    return [0, 1, 2, 3].map((at) => records.map(({ readings }) => readings.get(String(at))));
  };
  const varianceOf = (values) => mean(values.map((value) => (value - mean(values)) ** 2)) / values.length;
  const names = fc.uniqueArray(fc.oneof(fc.string({ maxLength: 6 }), fc.integer()), { minLength: 4, maxLength: 4 });
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  const player = fc.constantFrom(mcts(12), mcts(60), 'greedy');
  await fc.assert(
    fc.asyncProperty(names, order, fc.boolean(), player, async (renamed, reordered, hasChance, seated) => {
      const before = await statisticsOf([0, 1, 2, 3], [0, 1, 2, 3], hasChance, seated);
      const after = await statisticsOf(renamed, reordered, hasChance, seated);
      for (const [at, values] of before.entries()) {
        const luck = 4.5 * Math.sqrt(varianceOf(values) + varianceOf(after[at]));
        expect(Math.abs(mean(values) - mean(after[at]))).toBeLessThanOrEqual(luck);
      }
    }),
    { numRuns: 14 },
  );
});

describe('in a long game', () => {
  const playWonders = (player, set, keys) =>
    playSeeds({ game: classic('wonders', keys), players: [player, player], set }, 4);
  const blindOf = (records) => records.filter(({ isSearchBlind }) => isSearchBlind).length;

  test('search is blind if every playout is drawn, or decided by a toss', async () => {
    for (const player of [mcts(100), 'greedy']) expect(blindOf(await playWonders(player))).toBe(4);
    const longer = `actions: () => [...'abcdefghi', 'wonder']`;
    expect(blindOf(await playWonders(mcts(300), { tossed: true }, longer))).toBeGreaterThan(2);
  });

  test("rollouts that follow the game's own player find the plan", async () => {
    const players = [mcts(100, { rollout: 'builder' }), 'farmer'];
    const records = await playSeeds({ game: classic('wonders'), players }, 4);
    expect([records.map(({ winners }) => winners[0]), blindOf(records)]).toEqual([[0, 0, 0, 0], 0]);
  });

  test('so does a value, with a rolloutLimit', async () => {
    const game = classic(
      'wonders',
      "value: ({ built }, seat) => built[seat].filter((name) => name === 'wonder').length / 10",
    );
    expect(await countWins({ game, players: [mcts(30, { rolloutLimit: 0 }), 'farmer'] }, 0, 4)).toBe(4);
  });

  test("a script or a limit replaces fast rules' own rollout", async () => {
    const game = writeModule(`import four, { rules } from ${JSON.stringify(example('connect-four.ts'))};
      export default { ...four, players: { leftmost: (s, actions) => actions[0], wrong: () => 9 },
        rules: { ...rules, rollout() { throw new Error('Its own.'); } } };`);
    const play = async (more) => (await openGame({ game, players: [mcts(20, more), 'random'] })).play();
    await expect(play({})).rejects.toThrow('Its own.');
    await expect(play({ rollout: 'wrong' })).rejects.toThrow("the rollouts' player chose 9");
    for (const more of [{ rollout: 'leftmost' }, { rolloutLimit: 3 }]) expect((await play(more)).capped).toBe(false);
  });
});
