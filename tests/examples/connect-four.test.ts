import fc from 'fast-check';
import { expect, test } from 'vitest';
import game, { rules } from '../../examples/connect-four.ts';
import { plainConnectFour } from '../../scripts/bench/plain-connect-four.ts';
import { Random } from '../../sim/core/random.ts';

test("the bitboards agree with the benchmark's plain rules at every move", () => {
  const out = new Int32Array(7);
  const agree = (seed) => {
    const dice = new Random(seed, 'test');
    const [board, plain] = [rules.create(), plainConnectFour.setup()];
    while (!plainConnectFour.outcome(plain)) {
      const actions = plainConnectFour.actions(plain);
      expect([...out.subarray(0, rules.legalActions(board, out))]).toEqual(actions);
      const column = actions[dice.int(actions.length)];
      rules.apply(board, column);
      plainConnectFour.apply(plain, column);
    }
    expect(game.outcome(board)).toMatchObject(plainConnectFour.outcome(plain));
    expect(game.frame(board).pieces.length).toBe(plain.moves);
  };
  fc.assert(fc.property(fc.nat(), agree), { numRuns: 500 });
});

test('its own rollout is uniformly random play', () => {
  const dice = new Random(1, 'test');
  const games = 500_000;
  const board = rules.create();
  const empty = rules.create();
  const counts = { 0: 0, 0.5: 0, 1: 0 };
  for (let played = 0; played < games; played++) {
    rules.copyInto(board, empty);
    rules.rollout(board, dice);
    counts[rules.value(board, 0)]++;
  }
  expect(Math.abs(counts[1] / games - 0.556)).toBeLessThan(0.003);
  expect(Math.abs(counts[0.5] / games - 0.0025)).toBeLessThan(0.0004);
});

test('its rollout starts from the position and the seat that it is given', () => {
  // Seat 1 is to move, and wins at once in column 6, as does one rollout in seven at least.
  const start = rules.create();
  for (const column of [0, 6, 1, 6, 0, 6, 1]) rules.apply(start, column);
  const dice = new Random(1, 'test');
  const share = (playOut) => {
    let total = 0;
    for (let played = 0; played < 20_000; played++) {
      const board = start.slice();
      playOut(board);
      total += rules.value(board, 1);
    }
    return total / 20_000;
  };
  const out = new Int32Array(7);
  const stepByStep = (board) => {
    for (let count = 7; count > 0; count = rules.legalActions(board, out))
      rules.apply(board, out[dice.int(rules.legalActions(board, out))]);
  };
  expect(Math.abs(share((board) => rules.rollout(board, dice)) - share(stepByStep))).toBeLessThan(0.02);
});
