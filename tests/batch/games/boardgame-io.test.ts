import { expect, test, vi } from 'vitest';
import { matchDigest } from '../../../batch/match/digest.ts';
import { countWins, fixtureGame, openGame, writeModule } from '../../support/own-games.ts';

const ticTacToe = fixtureGame('tic-tac-toe.mjs');
const random = ['random', 'random'];
const wrapped = (keys) =>
  writeModule(
    `import { TicTacToe } from ${JSON.stringify(ticTacToe)}; export default { boardgame: TicTacToe, ${keys} };`,
  );

/** Each seat in turn calls a die, and a right call wins. */
const calling = writeModule(`export default { minPlayers: 1, maxPlayers: 3,
  setup: ({ random }, setupData) => ({ first: random.D20(), size: setupData ? setupData.board.size : 3 }),
  turn: { maxMoves: 1 },
  moves: { call({ random, events, playerID }, face) { if (random.D4() === face) events.endGame({ winner: playerID }); } },
  ai: { enumerate: () => [1, 2, 3, 4].map((face) => ({ move: 'call', args: [face] })) } };`);

test('an unchanged game is named, seated and won as boardgame.io says', async () => {
  expect((await openGame({ game: ticTacToe })).game).toMatchObject({ name: 'tic-tac-toe', seats: { min: 2, max: 2 } });
  expect((await openGame({ game: calling })).game.seats).toEqual({ min: 1, max: 3 });
  expect(
    await countWins({ game: ticTacToe, players: [{ ai: 'mcts', iterations: 100 }, 'random'] }, 0, 10),
  ).toBeGreaterThan(7);
});

test('its dice follow the seed', async () => {
  const { play } = await openGame({ game: calling, players: random });
  const digests = async () => (await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => play(seed)))).map(matchDigest);
  expect(await digests()).toEqual(await digests());
  expect(new Set(await digests()).size).toBeGreaterThan(2);
});

test('search cannot foresee its dice', async () => {
  const firstCall = { game: calling, players: ['greedy', 'random'], turn_limit: 1 };
  const wins = await countWins(firstCall, 0, 100);
  expect(wins).toBeGreaterThan(10);
  expect(wins).toBeLessThan(40);
});

test('a wrapper adds metrics and players', async () => {
  const game = wrapped(`metrics: ({ G }, seat) => ({ marks: G.cells.filter((owner) => owner === String(seat)).length }),
    players: { first: (state, actions) => actions[0] }`);
  const { turns, winners, rows } = await (await openGame({ game, players: ['first', 'first'] })).play();
  expect([turns, winners, [...rows.metrics.get('marks')].slice(-2)]).toEqual([7, [0], [4, 3]]);
});

test('a listed move that the game refuses is never played', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const game =
    wrapped(`boardgame: { ...TicTacToe, ai: { enumerate: (G) => G.cells.map((_, cell) => ({ move: 'mark', args: [cell] })) } },
    players: { first: (state, actions) => actions[0] }`);
  expect((await (await openGame({ game, players: ['first', 'first'] })).play()).turns).toBe(7);
});

test('knobs arrive as setupData, and stages and events are followed', async () => {
  const game =
    writeModule(`export default { knobs: { goal: 2 }, seats: 3, metrics: ({ G }, seat) => ({ votes: G.votes[seat] }),
    boardgame: { setup: (_, { goal }) => ({ goal, votes: [0, 0, 0] }),
      turn: { activePlayers: { all: 'voting', minMoves: 1, maxMoves: 1 }, stages: { voting: { moves: { vote({ G, playerID }) { G.votes[playerID]++; } } } } },
      endIf: ({ G }) => (G.votes[2] === G.goal ? { winners: ['1', '2'], reason: 'vote' } : undefined),
      ai: { enumerate: (G, ctx) => [ctx.activePlayers ? { move: 'vote' } : { event: 'endTurn' }] } } };`);
  const record = await (await openGame({ game, players: [...random, 'random'], set: { goal: 4 } })).play();
  expect(record).toMatchObject({ turns: 4, winners: [1, 2], reason: 'vote' });
  expect([...record.rows.metrics.get('votes')].slice(-3)).toEqual([4, 4, 4]);
});

test('a gameover that names no winner is not taken for a draw', async () => {
  const game = wrapped(
    'boardgame: { ...TicTacToe, endIf: ({ G }) => (G.cells[4] ? { best: G.cells[4] } : undefined) }',
  );
  await expect((await openGame({ game, players: random })).play()).rejects.toThrow(/has no winner, winners or draw/);
});
