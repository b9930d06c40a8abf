import { expect, test } from 'vitest';
import { autoplay, VERDICT_ONLY } from '../support/cli.ts';
import { example, fixtureGame, writeModule } from '../support/own-games.ts';
import { scratchFolder } from '../support/scratch.ts';

const SEEDS = 20_000;
const random = ['random', 'random'];
const firstWins = { share: 'winner_seat = 0' };
const draws = { share: 'winner_seat = -1' };

/** Runs an experiment through the command line, and gives the value of each measure. */
async function measure(experiment, ...measures) {
  const gates = measures.map((each) => ({ ...each, at_least: 0 }));
  const folder = scratchFolder({ 'experiment.json': { seeds: SEEDS, ...experiment, gates } });
  const { code, json } = await autoplay(folder, 'run', 'experiment.json', '--json', ...VERDICT_ONLY);
  expect(code).toBe(0);
  return json.gates.map(({ value }) => value);
}

/** Within 3.5 standard errors of the true shares. */
function expectShares(measured, known, games = SEEDS) {
  expect(measured.length).toBe(known.length);
  for (const [index, share] of known.entries()) {
    expect(Math.abs(measured[index] - share)).toBeLessThan(3.5 * Math.sqrt((share * (1 - share)) / games));
  }
}

const plainTicTacToe = writeModule(`
  const LINES = [7, 56, 448, 73, 146, 292, 273, 84];
  export default {
    setup: () => ({ marks: [0, 0], moves: 0 }),
    toMove: (s) => s.moves % 2,
    actions: (s) => [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((cell) => !((s.marks[0] | s.marks[1]) >> cell & 1)),
    apply(s, cell) { s.marks[s.moves++ % 2] |= 1 << cell; },
    outcome(s) {
      const winners = [0, 1].filter((seat) => LINES.some((line) => (s.marks[seat] & line) === line));
      return winners.length > 0 || s.moves === 9 ? { winners } : undefined;
    },
  };`);

test.each([
  ['plain rules', plainTicTacToe, SEEDS],
  ['boardgame.io', fixtureGame('tic-tac-toe.mjs'), 400],
])('random tic-tac-toe, as %s', async (_, game, seeds) => {
  const shares = await measure({ game, players: random, seeds }, firstWins, { share: 'winner_seat = 1' }, draws);
  expectShares(shares, [737 / 1260, 121 / 420, 8 / 63], seeds);
});

test('Pig to 100, both holding at 20', async () => {
  expectShares(await measure({ game: example('pig.ts'), players: ['holder', 'holder'] }, firstWins), [0.534698]);
});

test('the race, both leaping, from an even start and with the second seat one ahead', async () => {
  const variants = { even: {}, ahead: { set: { head_start: 1 } } };
  const shares = await measure({ game: fixtureGame('race.mjs'), players: ['bold', 'bold'], variants }, firstWins);
  expectShares(shares, [0.560053, 0.512652]);
});

test('random Connect Four', async () => {
  const [length, ...shares] = await measure(
    { game: example('connect-four.ts'), players: random },
    { mean: 'turns' },
    firstWins,
    draws,
  );
  expectShares(shares, [0.556, 0.0025]);
  expect(Math.abs(length - 21.31)).toBeLessThan(0.2);
});

test("Connect Four's move sequences of length 1 to 8", async () => {
  const game = writeModule(`import { rules } from ${JSON.stringify(example('connect-four.ts'))};
    const counts = new Array(8).fill(0);
    const levels = counts.map(() => ({ board: rules.create(), actions: new Int32Array(7) }));
    function walk(from, depth) {
      const { board, actions } = levels[depth];
      const count = rules.legalActions(from, actions);
      counts[depth] += count;
      for (let index = 0; index < count && depth < 7; index++) {
        rules.copyInto(board, from);
        rules.apply(board, actions[index]);
        walk(board, depth + 1);
      }
    }
    export default { seats: 1, play(match, record) {
      walk(rules.create(), 0);
      counts.forEach((sequences, depth) => record(depth + 1, [{ sequences }]));
      return { winners: [] };
    } };`);
  const lengths = [1, 2, 3, 4, 5, 6, 7, 8].map((at_turn) => ({
    name: `length ${at_turn}`,
    mean: 'p0.sequences',
    at_turn,
  }));
  expect(await measure({ game, seeds: 1 }, ...lengths)).toEqual([7, 49, 343, 2401, 16807, 117649, 823536, 5673234]);
});
