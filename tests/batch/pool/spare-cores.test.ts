import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runExperiment } from '../../../app/index.ts';
import { queryBatch } from '../../../app/sql.ts';
import { createBoard, Lockstep, leaveBoard } from '../../../batch/runner/pool/lockstep.ts';
import { projectRoot } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

const newStore = () => join(scratchFolder(), 'results.duckdb');
const example = (name) => join(projectRoot, 'examples', name);

test.each([
  ['fast rules', { game: example('connect-four.ts') }, 300],
  ['plain rules with dice', { game: example('pig.ts'), set: { goal: 40 } }, 60],
  ['the empire', { game: 'empire', turn_limit: 25 }, 15],
])('with %s, a result depends on the trees and never on the threads', async (_, keys, iterations) => {
  const digestOf = async (trees, workers) => {
    const players = [trees, 2].map((count) => ({ ai: 'mcts', iterations, trees: count }));
    const result = await runExperiment({ ...keys, seeds: 1, players }, { db: newStore(), workers, replays: 0 });
    expect(result.errors).toEqual([]);
    return result.digest;
  };
  const alone = await digestOf(5, 1);
  expect(await digestOf(5, 3)).toBe(alone);
  expect(await digestOf(4, 1)).not.toBe(alone);
});

const THREAD_COUNTER = `
  import { threadId } from 'node:worker_threads';
  export default {
    seats: 1,
    usableThreads: () => 3,
    play({ crew }, record) {
      const threads = crew?.divide(6, () => [threadId]).map(([id]) => id) ?? [threadId];
      record(1, [{ threads: new Set(threads).size }]);
      return { winners: [] };
    },
  };`;

test.each([
  [1, 4, 3],
  [2, 4, 2],
  [3, 4, 1],
])('%i matches on %i workers get %i threads each', async (seeds, workers, threads) => {
  const game = join(scratchFolder({ 'game.mjs': THREAD_COUNTER }), 'game.mjs');
  const db = newStore();
  await runExperiment({ game, seeds, players: ['only'] }, { db, workers });
  expect((await queryBatch('SELECT threads FROM turns', { db })).rows).toEqual(Array(seeds).fill([threads]));
});

test('what a thread posted before it left is still used', () => {
  const board = createBoard(2);
  leaveBoard(board, 0);
  new Lockstep({ board, size: 2, rank: 1 }).divide(2, () => [1]);
  leaveBoard(board, 1);
  const parts = new Lockstep({ board, size: 2, rank: 0 }).divide(2, () => [0]);
  expect(parts.map((part) => part[0])).toEqual([0, 1]);
});

test('a thread works out the parts of one that has left', () => {
  const board = createBoard(2);
  leaveBoard(board, 1);
  expect(new Lockstep({ board, size: 2, rank: 0 }).divide(3, (part) => [part, 7])).toEqual([
    [0, 7],
    [1, 7],
    [2, 7],
  ]);
});
