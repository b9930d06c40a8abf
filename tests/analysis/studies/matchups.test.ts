import { describe, expect, test } from 'vitest';
import { runPlanted } from '../../support/planted.ts';

const cellOf = ({ matrix }, name, opponent) =>
  matrix.cells.find((cell) => cell.name === name && cell.opponent === opponent);

describe('a round robin', async () => {
  const result = await runPlanted({
    seeds: 500,
    set: { b: 0.25 },
    matchups: { power: [1, 3, 9] },
    gates: [
      { name: 'viable', mean: 'points', by: 'power', at_least: 0.3 },
      { name: 'second seat', share: 'winner_seat = 1', at_most: 0.9 },
    ],
  });

  test('plays each pair in both seatings', () => {
    expect(result.games.played).toBe(500 * 3 * 2);
    expect(cellOf(result, '3', '1')).toMatchObject({ games: 1000, samples: 500, lean: 'strong' });
  });

  test('gives the win rates, whatever the seats are worth', () => {
    expect(cellOf(result, '3', '1').value).toBeCloseTo((3 / 4.5 + 4.5 / 5.5) / 2, 1);
    expect(cellOf(result, '1', '9').value + cellOf(result, '9', '1').value).toBeCloseTo(1, 10);
    expect(result.matrix.overall.map(({ lean }) => lean)).toEqual(['weak', undefined, 'strong']);
  });

  test('is judged as one pool, which sets the verdict', () => {
    expect(result.gates.map(({ variant, group, verdict, games }) => [variant, group, verdict, games])).toEqual([
      ['all', '1', 'fail', 2000],
      ['all', '3', 'pass', 2000],
      ['all', '9', 'pass', 2000],
      ['all', undefined, 'pass', 3000],
    ]);
    expect(result.verdict).toBe('fail');
  });
});

test("unlike players take turns at each value, so that skill is not mistaken for a value's strength", async () => {
  const players = [{ ai: 'x', boost: 9 }, 'x'];
  const result = await runPlanted({ seeds: 200, players, matchups: { faction: ['elves', 'orcs'] } });
  expect(cellOf(result, 'elves', 'orcs')).toMatchObject({ value: 0.5, games: 800 });
});

test('the players themselves can be the option, at tables of more than two', async () => {
  const { matrix, games } = await runPlanted({ players: ['x', 'x', 'x'], matchups: { ai: ['p', 'q', 'r', 's'] } });
  expect(games.played).toBe(10 * 4 * 3);
  expect(matrix.even).toBeCloseTo(1 / 3, 10);
  expect(matrix.cells).toHaveLength(12);
  expect(matrix.cells[0]).toMatchObject({ name: 'p', opponent: 'q', games: 10 * 2 * 3 });
});

describe('until_decided', async () => {
  const experiment = {
    seeds: 50,
    matchups: { power: [10, 17, 200] },
    until_decided: { max_seeds: 1600 },
    gates: [
      { name: 'cells', mean: 'points', by: ['power', 'opponent.power'], at_most: 0.7, confidence: 0.95 },
      { name: 'overall', mean: 'points', by: 'power', at_least: 0 },
    ],
  };
  const result = await runPlanted(experiment);

  test('adds seeds only to undecided cells', () => {
    expect(cellOf(result, '10', '17').samples).toBeGreaterThanOrEqual(200);
    expect(cellOf(result, '10', '200').samples).toBe(50);
    expect(result.until_decided.decided).toBe(true);
  });

  test('does not let the longer cells outweigh the others in a pooled figure', () => {
    const weakest = result.gates.find(({ name, group }) => name === 'overall' && group === '10');
    expect(weakest).toMatchObject({ samples: 50, games: 200 });
    expect(Math.abs(weakest.value - (10 / 27 + 10 / 210) / 2)).toBeLessThan(0.07);
    expect(result.matrix.overall[0].value).toBe(weakest.value);
  });

  test('stops at the same point for any worker count', async () => {
    expect((await runPlanted(experiment, { workers: 2 })).digest).toBe(result.digest);
  });
});
