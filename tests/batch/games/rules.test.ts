import { describe, expect, test } from 'vitest';
import { matchDigest } from '../../../batch/match/digest.ts';
import { countWins, example, fixtureGame, openGame, raceWith, writeModule } from '../../support/own-games.ts';

const race = fixtureGame('race.mjs');
const mcts = { ai: 'mcts', iterations: 60 };
const walkers = ['careful', 'careful'];
const playOnce = async (experiment, frame) => (await openGame(experiment)).play(1, frame);

describe('turns', () => {
  test("metrics are recorded after each turn's last action, and after the game's", async () => {
    const { rows, turns, winners } = await playOnce({ game: race, players: walkers, set: { goal: 5 } });
    expect([turns, winners]).toEqual([3, [0]]);
    expect(rows.turn).toEqual([1, 1, 2, 2, 3, 3]);
    expect([...rows.metrics.get('distance')]).toEqual([2, 2, 4, 4, 6, 4]);
  });

  test("the limit's turn is played in full, and a game decided in it is not capped", async () => {
    const upTo = (turn_limit) => playOnce({ game: race, players: walkers, turn_limit, set: { head_start: 2 } });
    expect(await upTo(14)).toMatchObject({ turns: 14, capped: false, winners: [1] });
    expect(await upTo(13)).toMatchObject({ turns: 13, capped: true, winners: [] });
  });

  test('without turn(), each action is a turn', async () => {
    expect((await playOnce({ game: raceWith('turn: undefined'), players: walkers })).turns).toBe(29);
  });

  test('a game that is over at the start has one turn, 0', async () => {
    expect(await playOnce({ game: race, players: walkers, set: { head_start: 30 } })).toMatchObject({
      turns: 0,
      winners: [1],
    });
  });
});

describe('search', () => {
  test('events are silent during it', async () => {
    const game = raceWith(
      "apply(s, a, c) { c.event({ seat: s.moves % 2, kind: 'move', name: a }); race.apply(s, a, c); }",
    );
    const { events, turns, winners } = await playOnce({ game, players: [mcts, 'greedy'] });
    expect(events.length).toBe(2 * turns - 1 + winners[0]);
    expect(events.slice(1, 3)).toMatchObject([
      { turn: 1, seat: 1 },
      { turn: 2, seat: 0 },
    ]);
  });

  test("it leaves the game's dice alone", async () => {
    const game = raceWith('apply(s, a, c) { race.apply(s, "leap", c); }');
    const digests = [[mcts, 'greedy'], walkers, ['random', 'random']].map(async (players) =>
      matchDigest(await playOnce({ game, players })),
    );
    expect(new Set(await Promise.all(digests)).size).toBe(1);
  });

  /** One seat guesses a number from 0 to 3. */
  const guessing = (setup, secret, more = '') =>
    writeModule(`export default { seats: 1, setup: ({ rng }) => (${setup}), toMove: () => 0, actions: () => [0, 1, 2, 3],
      apply(s, guess, { rng }) { s.won = guess === ${secret}; },
      outcome: (s) => s.won !== undefined && { winners: s.won ? [0] : [] }, ${more} };`);
  const winsOf = (game) => countWins({ game, players: [mcts] }, 0, 100);

  test('it sees the whole state if told that all is open, and not what determinize redraws', async () => {
    const dealt = ['{ card: rng.int(4) }', 's.card'];
    expect(await winsOf(guessing(...dealt, 'hidden: false'))).toBe(100);
    expect(await winsOf(guessing(...dealt, 'determinize(s, seat, { rng }) { s.card = rng.int(4); }'))).toBeLessThan(40);
  });

  test('it cannot foresee the dice, even if the state keeps them', async () => {
    expect(await winsOf(guessing('{}', 'rng.int(4)'))).toBeLessThan(40);
    expect(await winsOf(guessing('{ rng }', 's.rng.int(4)'))).toBeLessThan(40);
  });

  test('actions may be objects, made anew each time and in any order', async () => {
    const game = raceWith(`actions: (s) => (s.at[0] % 2 ? [1, 3, 2] : [2, 1, 3]).map((by) => ({ by })),
      apply(s, { by }) { s.at[s.moves++ % 2] += by; }, players: { slow: () => ({ by: 2 }) }`);
    expect(await countWins({ game, players: ['slow', { ai: 'mcts', iterations: 300 }], set: { goal: 9 } }, 1, 10)).toBe(
      10,
    );
  });

  test('value guides greedy, and a search without rollouts', async () => {
    const game = raceWith(`apply(s, a) { s.at[s.moves++ % 2] += a === 'walk' ? 2 : 3; }, mcts: { rolloutLimit: 0 },
      value: (s, seat) => 0.5 + (s.at[seat] - s.at[1 - seat]) / 64`);
    for (const player of ['greedy', { ai: 'mcts', iterations: 2 }]) {
      expect((await playOnce({ game, players: [player, 'careful'] })).turns).toBe(10);
    }
  });

  test("a game's own copy gives the same game as the default one", async () => {
    const own = raceWith('copy: (s) => ({ at: [...s.at], moves: s.moves })');
    const [a, b] = await Promise.all([own, race].map((game) => playOnce({ game, players: [mcts, mcts] })));
    expect(matchDigest(a)).toBe(matchDigest(b));
  });

  test('on the fast interface, mcts and greedy beat random', async () => {
    const game = example('connect-four.ts');
    expect(
      await countWins({ game, players: ['random', { ai: 'mcts', iterations: 400, trees: 2 }] }, 1, 50),
    ).toBeGreaterThan(46);
    expect(await countWins({ game, players: ['random', 'greedy'] }, 1, 300)).toBeGreaterThan(180);
  });
});

test('fast rules may depend on knobs and seats, and report events and have players of their own', async () => {
  const game = writeModule(`export default { seats: { min: 2, max: 4 }, knobs: { pile: 7 },
    rules: ({ seats }) => ({ seats, maxActions: 2, create: () => new Int32Array(2), copyInto: (to, from) => to.set(from),
      toMove: (s) => s[1] % seats, value: () => 0.5, apply(s, take) { s[0] -= take; s[1]++; },
      legalActions(s, out) { out.set([1, 2]); return Math.min(2, s[0]); } }),
    setup: ({ knobs }) => Int32Array.of(knobs.pile, 0),
    afterAction: (s, take, { event }) => event({ kind: 'took', value: take }),
    outcome: (s, { seats }) => (s[0] === 0 ? { winners: [(s[1] - 1) % seats] } : undefined),
    players: { most: (s, actions) => actions.at(-1) } };`);
  const { winners, events } = await playOnce({ game, players: ['most', 'most', 'most'], set: { pile: 5 } });
  expect([winners, events.map(({ value }) => value)]).toEqual([[2], [2, 2, 1]]);
});

test('frames come only while somebody watches, and a bad one is named', async () => {
  const drawn = (shape) =>
    raceWith(
      `frame: (s) => ({ grid: 'plane', width: 30, height: 2, pieces: [{ x: s.at[0], y: 0, name: 'runner', shape: '${shape}' }] })`,
    );
  const frames = [];
  await playOnce({ game: drawn('star'), players: walkers }, (turn, { pieces }) => frames.push([turn, pieces[0].x]));
  expect([frames.length, frames[1]]).toEqual([15, [2, 4]]);
  expect((await playOnce({ game: drawn('blob'), players: walkers })).turns).toBe(15);
  await expect(playOnce({ game: drawn('blob'), players: walkers }, () => {})).rejects.toThrow(
    /turn 1 at pieces\.0\.shape: shape must be one of/,
  );
});

test.each([
  ['toMove: () => 2', /toMove\(\) gave 2 on turn 1\. Return a seat from 0 to 1/],
  ['toMove: () => "0"', /toMove\(\) gave "0"/],
  ['turn: (s) => 1 + s.moves / 2', /turn\(\) gave 1\.5 after turn 1/],
  ['turn: (s) => 5 - s.moves', /turn\(\) gave 4 after turn 5/],
  ['actions: () => new Set()', /actions\(\) gave \{\}\. Return a list/],
  ['setup() {}', /setup\(\) gave empty/],
  ['apply: (s) => ({ ...s, moves: s.moves + 1 })', /apply\(\) returned a new state\. Change the state in place/],
  ['async apply() {}', /apply\(\) is async/],
  ['determinize: (s) => ({ ...s })', /determinize\(\) returned a new state/],
  ['value: (s) => s.at[0] - 40', /value\(\) gave -\d+\. Scale it/],
  ['copy: (s) => ({ ...s })', /search changed the real game's state\.at\[0\], so its copy is shallow/],
  ['players: { careful: () => "run" }', /player careful chose "run" on turn 1\. Return one of the legal actions/],
  ['outcome: () => ({ winner: 0 })', /Give \{ winners/],
])('a match with %s is an error that says how to fix it', async (keys, message) => {
  await expect(playOnce({ game: raceWith(keys), players: ['greedy', 'careful'] })).rejects.toThrow(message);
});
