import { describe, expect, test } from 'vitest';
import { csvOf, imported } from '../../support/telemetry.ts';

describe('rows for one game, turn and seat', () => {
  const csv = 'game,turn,seat,gold\n1,1,0,5\n1,2,0,6\n';

  test('are dropped with a warning when they are the same', async () => {
    const { rows, imported: summary } = await imported(`${csv}1,1,0,5.0\n1,1,0,5\n`);
    expect(await rows('SELECT gold FROM turns')).toEqual([[5], [6]]);
    const dropped = { message: 'Rows repeated exactly were dropped.', count: 2, place: expect.stringMatching(/:4$/) };
    expect(summary.warnings).toContainEqual(dropped);
  });

  test('are refused by line when they conflict', async () => {
    await expect(imported(`${csv}1,2,0,7\n`)).rejects.toThrow(/csv:4: .*csv:3, but gold is 7 here and 6 there/);
  });

  test.each([
    ['first', 6],
    ['last', 7],
  ])('are settled by --duplicates %s', async (duplicates, gold) => {
    const { rows, leftOut } = await imported({ b: csv, a: 'game,turn,seat,gold\n1,2,0,7\n' }, { duplicates });
    expect(await rows('SELECT gold FROM players')).toEqual([[gold]]);
    expect(leftOut).toContain('Rows that conflict');
  });
});

describe('many files', () => {
  const files = { 'a.csv': 'game,turns,seat,won\n1,50,0,1\n', 'b.csv': 'game,turns,seat,won\n1,70,0,1\n' };

  test('in which one game ends twice are refused, or kept apart, or settled', async () => {
    await expect(imported(files)).rejects.toThrow(/b.csv:2: game "1" ends here on turn 70.*--separate-files/);
    const apart = await imported(files, { separateFiles: true });
    expect(await apart.rows('SELECT seed, turns, game[-7:] FROM games')).toEqual([
      [1, 50, 'a.csv#1'],
      [2, 70, 'b.csv#1'],
    ]);
    expect(await (await imported(files, { duplicates: 'first' })).rows('SELECT turns FROM games')).toEqual([[50]]);
  });

  test('with no game column are one game each, in the order of their names', async () => {
    const { rows } = await imported({ g10: 'turn,seat\n10,0\n', g9: 'turn,seat\n9,0\n' });
    expect((await rows('SELECT turns FROM games')).flat()).toEqual([9, 10]);
  });
});

describe('how a game ended', () => {
  const csv = `game,turn,seat,won,reason
    1,10,0,1,\n1,20,0,,\n1,20,1,0,
    2,20,0,0,stalemate\n2,20,1,0,stalemate
    3,30,0,0,\n3,30,1,0,
    4,5,0,0,eliminated\n4,30,1,1,conquest`;
  const endings = 'SELECT turns, winner_seat, reason, capped, open_ended FROM games';

  test('without a turn limit, a game with no winner and no reason has only a lower bound', async () => {
    const { rows, warnings, gates } = await imported(csv, { gates: { gates: [{ mean: 'turns', at_most: 99 }] } });
    expect(await rows(endings)).toEqual([
      [20, 0, 'unknown', false, false],
      [20, -1, 'stalemate', false, false],
      [30, -1, 'unknown', false, true],
      [30, 1, 'conquest', false, false],
    ]);
    expect(warnings).toContain('only a lower bound');
    expect(gates).toMatchObject([{ verdict: 'inconclusive', bound: 'lower' }]);
  });

  test('with one, a game that reaches it with no winner is capped', async () => {
    const { rows } = await imported(csv, { turnLimit: 30 });
    expect(await rows(`${endings} WHERE capped OR open_ended`)).toEqual([[30, -1, 'capped', true, true]]);
  });

  test('two last rows of one seat, with different reasons, get a warning', async () => {
    expect((await imported('game,turn,seat,reason\n1,30,0,score\n1,9,0,conquest\n')).warnings).toContain('share an id');
  });

  test('a capped column has the last word', async () => {
    const { rows } = await imported('game,turn,seat,capped\n1,30,0,no\n2,9,0,yes\n3,9,0,\n', { turnLimit: 30 });
    expect((await rows('SELECT open_ended FROM games')).flat()).toEqual([false, true, false]);
  });
});

test('a seat that stops early keeps its last row, and a seat with no rows is missing', async () => {
  const { rows } = await imported('game,turn,seat,gold\n1,1,0,5\n1,1,1,6\n1,9,1,7\n2,1,1,3\n');
  expect(await rows('SELECT turns, lowest.gold, p1.gold FROM games')).toEqual([
    [9, 5, 7],
    [1, null, 3],
  ]);
});

test('players who differ from game to game leave no empty seats', async () => {
  const { rows } = await imported('game,turn,player,won\n1,1,3,1\n1,1,1,0\n2,1,2,0\n2,1,3,1\n');
  expect(await rows('SELECT p0.player, p1.player, winner_seat FROM games')).toEqual([
    ['1', '3', 1],
    ['2', '3', 1],
  ]);
});

test('ids are seeds up to 2^53, and are numbered in order beyond it', async () => {
  const seedsOf = async (...ids) =>
    (await imported(csvOf([['seed,turn,seat'], ...ids.map((id) => [id, 1, 0])]))).rows('SELECT seed FROM games');
  expect(await seedsOf('9007199254740991', 0)).toEqual([[0], [9007199254740991]]);
  expect(await seedsOf('9007199254740993', '9007199254740992')).toEqual([[1], [2]]);
});

test('variants and rotations of one seed are one sample, and keep their game ids', async () => {
  const { rows, gates } = await imported(
    `game,seed,variant,rotation,turn,seat,won
    a,7,aggressive,0,1,0,1\nb,7,aggressive,1,2,0,1\nc,7,base,0,3,0,1\nd,8,base,0,4,0,1`,
    { gates: { gates: [{ mean: 'turns', at_most: 9 }] } },
  );
  expect(gates).toMatchObject([
    { variant: 'base', value: 3.5, games: 2, samples: 2 },
    { variant: 'aggressive', value: 1.5, games: 2, samples: 1 },
  ]);
  expect((await rows('SELECT game FROM games')).flat()).toEqual(['a', 'b', 'c', 'd']);
});

test('a seed that games share does not run them together', async () => {
  const { rows } = await imported('game,seed,turn,seat\n1,7,1,0\n2,7,2,0\n');
  expect(await rows('SELECT seed, original_seed FROM games')).toEqual([
    [1, '7'],
    [2, '7'],
  ]);
  await expect(imported('game,seed,turn,seat\nchess,7,1,0\nchess,8,2,0\n')).rejects.toThrow('--map game=seed');
});

test('too many seats are refused', async () => {
  const csv = csvOf([['game,turn,seat'], ...Array.from({ length: 65 }, (_, seat) => [1, 1, seat])]);
  await expect(imported(csv)).rejects.toThrow('game "1" has 65 seats, and the limit is 64');
});

test('a table of many pieces loses no row', async () => {
  const rows = Array.from({ length: 60_000 }, (_, row) => [row % 7, row, 0, row, row < 59_999 ? '' : 'late']);
  const result = await imported(csvOf([['game,turn,seat,gold,note'], ...rows]).replaceAll('\n', '\r\n'));
  expect(await result.rows('SELECT count(*), sum(gold), sum(gold - turn) FROM turns')).toEqual([
    [60_000, 1799970000, 0],
  ]);
  expect(await result.rows("SELECT gold FROM players WHERE note = 'late'")).toEqual([[59_999]]);
  expect(result.leftOut).toBe('');
});
