import { createRequire } from 'node:module';
import { describe, expect, test, vi } from 'vitest';
import { checkGame } from '../../../app/check.ts';
import { matchDigest } from '../../../batch/match/digest.ts';
import { countWins, fixtureGame, openGame, playSeeds, writeModule } from '../../support/own-games.ts';

const ticTacToe = fixtureGame('tic-tac-toe.mjs');
const random = ['random', 'random'];
const wrapped = (keys) =>
  writeModule(
    `import { TicTacToe } from ${JSON.stringify(ticTacToe)}; export default { boardgame: TicTacToe, ${keys} };`,
  );

/** Each seat in turn calls a die, and a right call wins. */
const calling = writeModule(`export default { minPlayers: 1, maxPlayers: 3,
  setup: (_, setupData) => ({ size: setupData ? setupData.board.size : 3 }),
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
      endIf: ({ G }) => (G.votes.every((votes) => votes === G.goal) ? { winners: ['1', '2'], reason: 'vote' } : undefined),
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

test('a bare endGame() is not taken for a draw either', async () => {
  const game = wrapped('boardgame: { ...TicTacToe, moves: { mark: ({ events }) => events.endGame() } }');
  await expect((await openGame({ game, players: random })).play()).rejects.toThrow(/ended with no result/);
});

describe('by its own rules', () => {
  const require = createRequire(import.meta.url);
  const bazaar = JSON.stringify(fixtureGame('bazaar.cjs'));
  const summary = ({ G, ctx, plugins }) => JSON.stringify([G, ctx.turn, plugins.player.data, plugins.tally.data]);
  /** The game logs each move that it really takes in G.log, which the wrapper reports with the final state. */
  const game = writeModule(`import Bazaar from ${bazaar}; const summary = ${summary};
    export default { boardgame: Bazaar, players: { first: (state, actions) => actions[0] },
      outcome: (state) => state.ctx.gameover && { winners: [Number(state.ctx.gameover.winner)], reason: summary(state) } };`);

  test.each([
    ['random', 'first'],
    ['greedy', { ai: 'mcts', iterations: 3 }],
  ])('a match of %j and %j ends as the same moves do under Simulate and in a client', async (...players) => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const Bazaar = require(fixtureGame('bazaar.cjs'));
    for (const { reason } of await playSeeds({ game, players }, 2)) {
      const { log } = JSON.parse(reason)[0];
      expect(
        log
          .filter(([, move]) => move === 'draft')
          .map(([seat]) => seat)
          .sort(),
      ).toEqual([...'000111']);

      const client = require('boardgame.io/client').Client({ game: Bazaar, numPlayers: 2, debug: false });
      for (const [seat, move, ...args] of log) {
        client.updatePlayerID(seat);
        client.moves[move](...args);
      }
      expect(summary(client.store.getState())).toBe(reason);

      const moves = log.map(([playerID, type, ...args]) => ({ type: 'MAKE_MOVE', payload: { type, args, playerID } }));
      const bot = { play: async () => ({ action: moves.shift() }) };
      const start = require('boardgame.io/internal').InitializeGame({ game: Bazaar, numPlayers: 2 });
      const { state } = await require('boardgame.io/ai').Simulate({ game: Bazaar, bots: [bot, bot], state: start });
      expect([summary(state), moves]).toEqual([reason, []]);
    }
  });
});

describe('several active players', () => {
  const allActive = (keys) => writeModule(`export default { turn: { activePlayers: { all: null } }, ${keys} };`);

  test('race evenly for one prize, which only one of them gets', async () => {
    const game =
      allActive(`setup: () => ({ taken: [] }), moves: { grab({ G, playerID }) { G.taken.push(playerID); }, claim({ G }) { G.isClaimed = true; } },
      endIf: ({ G }) => G.isClaimed && { winners: G.taken }, ai: { enumerate: (G) => [{ move: G.taken.length ? 'claim' : 'grab' }] }`);
    const winners = (await playSeeds({ game, players: random }, 100)).map((record) => record.winners.join());
    expect(new Set(winners)).toEqual(new Set(['0', '1']));
    expect(Math.abs(winners.filter((seat) => seat === '0').length - 50)).toBeLessThan(16);
  });

  test('wait for one that still has moves', async () => {
    const game = allActive(`setup: () => ({ left: [1, 3] }), moves: { work({ G, playerID }) { G.left[playerID]--; } },
      endIf: ({ G }) => !G.left.some(Boolean) && { draw: true }, ai: { enumerate: (G, ctx, id) => (G.left[id] ? [{ move: 'work' }] : []) }`);
    expect(await playSeeds({ game }, 1)).toMatchObject([{ reason: 'draw' }]);
  });
});

describe('playerView', () => {
  const secretGame = (keys = '') =>
    writeModule(`export default { seats: 1, ${keys} boardgame: { setup: () => ({ deck: [1, 2, 3, 4], bonus: 7 }), playerView: ({ G }) => ({ guess: G.guess }),
      moves: { guess({ G }, card) { G.guess = card; } }, endIf: ({ G }) => G.guess && (G.guess === G.deck[0] ? { winner: '0' } : { draw: true }),
      ai: { enumerate: () => [1, 2, 3, 4].map((card) => ({ move: 'guess', args: [card] })) } } };`);

  test('refuses search until a wrapper says what is hidden, and check names what that leaves out', async () => {
    await expect(playSeeds({ game: secretGame(), players: ['greedy'] }, 1)).rejects.toThrow(
      'playerView hides G.deck[0] from seat 0',
    );
    const game = secretGame('hidden: ({ G }) => [G.deck],');
    expect(await countWins({ game, players: ['greedy'] }, 0, 40)).toBeLessThan(20);
    const { findings } = await checkGame(game, { seeds: 2 });
    expect(findings).toMatchObject([{ message: expect.stringContaining('playerView hides G.bonus') }]);
  });

  test('that hides only picks which are made at once needs nothing more', async () => {
    const game =
      writeModule(`export default { setup: () => ({ picks: [null, null] }), turn: { activePlayers: { all: null, maxMoves: 1 } },
      playerView: ({ G, playerID }) => ({ picks: { [playerID]: G.picks[playerID] } }), moves: { pick({ G, playerID }, side) { G.picks[playerID] = side; } },
      endIf: ({ G: { picks } }) => !picks.includes(null) && { winner: String(picks[0] ^ picks[1]) },
      ai: { enumerate: () => [0, 1].map((side) => ({ move: 'pick', args: [side] })) } };`);
    const player = { ai: 'mcts', iterations: 20 };
    expect(Math.abs((await countWins({ game, players: [player, player] }, 0, 40)) - 20)).toBeLessThan(10);
  });
});
