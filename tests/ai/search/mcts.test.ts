import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Greedy } from '../../../ai/search/greedy.ts';
import { naturalLog } from '../../../ai/search/logarithm.ts';
import { Mcts } from '../../../ai/search/mcts.ts';
import { mctsSettings } from '../../../ai/search/mcts-settings.ts';
import { Random } from '../../../sim/core/random.ts';

const stream = (seed = 1) => new Random(seed, 'test');
const search = (rules, state, options = {}, seed = 1) =>
  new Mcts(rules, mctsSettings(options)).search(state, stream(seed));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Rules over a flat object, with `actions` as a list. */
function toyRules({ actions, ...rules }) {
  return {
    seats: 1,
    maxActions: 8,
    create: () => ({}),
    copyInto: Object.assign,
    toMove: () => 0,
    legalActions(state, out) {
      out.set(actions(state));
      return actions(state).length;
    },
    ...rules,
  };
}

/** Take one to three stones; whoever takes the last wins. The winning move leaves a multiple of four. */
const nim = (deterministic) =>
  toyRules({
    seats: 2,
    deterministic,
    toMove: (state) => state.moves % 2,
    actions: (state) => [1, 2, 3].filter((take) => take <= state.stones),
    apply: (state, take) => Object.assign(state, { stones: state.stones - take, moves: state.moves + 1 }),
    value: (state, seat) => (state.stones > 0 ? 0.5 : Number(state.moves % 2 !== seat)),
  });

test('the logarithm agrees with the engine to the last digits', () => {
  expect(naturalLog(1)).toBe(0);
  fc.assert(fc.property(fc.integer({ min: 1, max: 1e6 }), (n) => Math.abs(naturalLog(n) - Math.log(n)) < 1e-14));
});

describe.each([true, false])('with deterministic: %s', (deterministic) => {
  const rules = nim(deterministic);
  const pile = { stones: 30, moves: 0 };

  test.each([5, 6, 7, 9, 10, 11])('search finds the winning move from %i stones', (stones) => {
    expect(search(rules, { stones, moves: 0 }, { iterations: 5000 }).best(stream())).toBe(stones % 4);
  });

  test('the budget is spent exactly, over any number of trees, and the state is left alone', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 9 }), (iterations, trees) => {
        expect(sum(search(rules, Object.freeze(pile), { iterations, trees }).visits)).toBe(iterations);
      }),
    );
  });

  test('a result does not depend on what was searched before', () => {
    const first = search(rules, pile, { iterations: 200 });
    search(rules, { stones: 40, moves: 1 }, { iterations: 20_000 }, 2);
    expect(search(rules, pile, { iterations: 200 })).toEqual(first);
    expect(search(rules, pile, { iterations: 200 }, 3)).not.toEqual(first);
  });

  test('several trees give the sum of trees grown alone', () => {
    const shared = stream();
    const alone = [101, 100, 100].map((iterations) =>
      new Mcts(rules, mctsSettings({ iterations })).search(pile, shared),
    );
    const summed = [0, 1, 2].map((index) => sum(alone.map(({ visits }) => visits[index])));
    expect(search(rules, pile, { iterations: 301, trees: 3 }).visits).toEqual(summed);
  });

  test('equal actions are drawn by lot', () => {
    const flat = toyRules({
      deterministic,
      actions: (state) => (state.over ? [] : [7, 3, 5]),
      apply: (state) => Object.assign(state, { over: true }),
      value: () => 0.5,
    });
    const picks = Array.from({ length: 300 }, (_, seed) => new Mcts(flat, mctsSettings({})).choose({}, stream(seed)));
    for (const action of [7, 3, 5]) expect(picks.filter((pick) => pick === action).length).toBeGreaterThan(70);
  });

  test('each of three seats seeks its own value', () => {
    // Seat 0 may settle for 0.4, or let seat 2 choose between pleasing seat 0 and pleasing itself.
    const payoffs = { 0: [0.4, 0, 0], 10: [1, 1, 0], 11: [0, 0, 1] };
    const three = toyRules({
      seats: 3,
      deterministic,
      toMove: ({ path }) => (path === '' ? 0 : 2),
      actions: ({ path }) => (payoffs[path] ? [] : [0, 1]),
      apply: (state, action) => Object.assign(state, { path: state.path + action }),
      value: ({ path }, seat) => payoffs[path][seat],
    });
    expect(search(three, { path: '' }).best(stream())).toBe(0);
  });
});

test('chance is weighed by its odds, also when it decides what is legal next', () => {
  // Action 0 is worth 0.5. Action 1 rolls a die, and only a roll below `odds` offers the prize, action 2.
  const gamble = (odds) =>
    toyRules({
      actions: ({ step, lucky }) => [[0, 1], lucky ? [2, 3] : [3], []][step],
      apply(state, action, dice) {
        if (action === 2 && !state.lucky) throw new Error('An illegal action was applied.');
        Object.assign(state, { step: action === 1 ? 1 : 2, lucky: dice.int(10) < odds, worth: [0.5, 0, 1, 0][action] });
      },
      value: (state) => state.worth,
    });
  expect(search(gamble(3), { step: 0 }, { iterations: 3000 }).best(stream())).toBe(0);
  expect(search(gamble(7), { step: 0 }, { iterations: 3000 }).best(stream())).toBe(1);
});

test('with determinize, neither search nor greedy sees what is hidden', () => {
  const guess = toyRules({
    actions: (state) => (state.guess < 0 ? [0, 1, 2] : []),
    apply: (state, action) => Object.assign(state, { guess: action }),
    value: (state) => Number(state.guess === state.card),
    determinize: (state, _seat, dice) => Object.assign(state, { card: dice.int(3) }),
  });
  const hands = [0, 1, 2].map((card) => ({ card, guess: -1 }));
  for (const player of [new Mcts(guess, mctsSettings({})), new Greedy(guess)]) {
    expect(new Set(hands.map((hand) => player.choose(hand, stream()))).size).toBe(1);
  }
});

describe('in a game without end', () => {
  let applied = 0;
  const endless = { actions: () => [0, 1], apply: () => applied++, value: () => 0.5 };

  test('a rollout stops at its limit', () => {
    applied = 0;
    new Mcts(toyRules(endless), mctsSettings({ iterations: 2 }, { rolloutLimit: 25 })).choose({}, stream());
    expect(applied).toBe(2 * 26);
  });

  test("the game's own rollout replaces the random one, and may itself search", () => {
    const inner = [];
    const rollout = () => inner.push(search(nim(false), { stones: 5, moves: 0 }, { iterations: 200 }).best(stream()));
    applied = 0;
    expect(search(toyRules({ ...endless, rollout }), {}, { iterations: 2 }).visits).toEqual([1, 1]);
    expect([applied, inner]).toEqual([2, [1, 1]]);
  });
});

test('greedy takes a win in one', () => {
  const dice = stream();
  const picks = (player) => new Set(Array.from({ length: 50 }, () => player.choose({ stones: 3, moves: 0 }, dice)));
  expect(picks(new Greedy(nim(true)))).toEqual(new Set([3]));
});
