import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importTelemetry } from '../../../app/import.ts';
import { queryBatch } from '../../../app/sql.ts';
import { workbookOf, writeParquet } from '../../support/logs.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { csvOf, gamesIn } from '../../support/telemetry.ts';

const jsonLines = (objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join('');
const tableOf = (objects) => [Object.keys(objects[0]), ...objects.map(Object.values)];

const game = fc.record({
  names: fc.shuffledSubarray(['ash', 'elm', 'oak'], { minLength: 2, maxLength: 2 }),
  winner: fc.constantFrom(0, 1, -1),
  turns: fc.integer({ min: 2, max: 60 }),
  elo: fc.tuple(fc.nat(3000), fc.nat(3000)),
});
const gates = {
  gates: [
    { mean: 'points', by: 'player', at_most: 0.55 },
    { share: 'winner_seat = 0', at_least: 0.35 },
    { median: 'turns', at_most: 30 },
    { mean: 'p0.elo - p1.elo', at_least: 0 },
  ],
};

/** One batch in every shape and container: by name, its files. */
function waysToWrite(games) {
  const wide = games.map(({ names, winner, turns, elo }) => ({
    white: names[0],
    black: names[1],
    winner: names[winner] ?? 'draw',
    moves: turns,
    white_elo: elo[0],
    black_elo: elo[1],
  }));
  const numbered = games.map(({ names, winner, turns, elo }, at) => ({
    game_id: at % 3,
    'Name(Player-1)': names[0],
    'Name(Player-2)': names[1],
    p1_elo: elo[0],
    p2_elo: elo[1],
    winner: winner < 0 ? 'tie' : `P${winner + 1}`,
    turns,
  }));
  const seatsOf = ({ names, elo }) => names.map((name, seat) => ({ name, elo: elo[seat] }));
  const nested = games.map((one) => ({ players: seatsOf(one), result: { winner: one.winner, turns: one.turns } }));
  const long = games.flatMap((one, id) =>
    seatsOf(one).map(({ name, elo }, seat) => ({
      game: `g${id}`,
      turn: one.turns,
      seat,
      player: name,
      elo,
      result: one.winner < 0 ? 'draw' : one.winner === seat ? 'win' : 'loss',
    })),
  );
  const byTurn = (one) => [1, one.turns].map((turn) => ({ turn, player_stats: { ...seatsOf(one) } }));
  const pgn = games.map(
    ({ names, winner, turns, elo }) =>
      `[White "${names[0]}"]\n[Black "${names[1]}"]\n[WhiteElo "${elo[0]}"]\n[BlackElo "${elo[1]}"]\n\n1. {a [note]} ${'Nf3 (d4 d5) '.repeat(turns)}${['1-0', '0-1'][winner] ?? '1/2-1/2'}\n\n`,
  );
  const folder = (fileOf) => Object.assign({}, ...games.map((one, at) => fileOf(one, at)));
  return {
    'a row for each seat': { log: csvOf(tableOf(long)) },
    'a row for each game': { log: csvOf(tableOf(wide), ';') },
    'numbered seats, and ids that restart': { log: csvOf(tableOf(numbered)) },
    'JSON Lines with totals': { log: jsonLines([...nested, { games: games.length, seconds: 3 }]) },
    'a JSON array': { log: JSON.stringify(wide, null, 2) },
    'a JSON document': { log: JSON.stringify({ config: { depth: 2 }, summary: { wins: 3 }, games: nested }) },
    'a workbook': { log: workbookOf({ notes: [['June run']], games: [['Results'], ...tableOf(wide)] }) },
    PGN: { log: pgn.join('') },
    'a document for each game': folder((one, at) => ({
      [`log/${at}.replay`]: JSON.stringify({ winner: one.winner, history: byTurn(one) }, null, 1),
    })),
    'a folder for each seed': folder((one, at) => ({
      [`log/seed${at}/turns.jsonl`]: jsonLines(byTurn(one)),
      [`log/seed${at}/result.json`]: { winner_index: one.winner },
      [`log/seed${at}/stderr.txt`]: 'loading\n',
    })),
    Parquet: { 'wide.jsonl': jsonLines(wide) },
  };
}

test('one batch gets the same verdicts in every shape and container', async () => {
  const property = fc.asyncProperty(fc.array(game, { minLength: 6, maxLength: 12 }), async (games) => {
    let expected: unknown;
    for (const [way, files] of Object.entries(waysToWrite(games))) {
      const folder = scratchFolder(files);
      const path = join(folder, 'log');
      if (way === 'Parquet') await writeParquet(`FROM '${folder}/wide.jsonl'`, path, ', PARTITION_BY winner');
      const result = await importTelemetry(path, { db: join(folder, 'results.duckdb'), gates });
      const verdicts = result.gates.map(({ group, verdict, value, games }) => [
        group,
        verdict,
        value.toFixed(9),
        games,
      ]);
      expected ??= verdicts;
      expect({ way, games: result.games.played, verdicts }).toEqual({ way, games: games.length, verdicts: expected });
    }
  });
  await fc.assert(property, { numRuns: 2, endOnFailure: true });
}, 120_000);

test.each(['/', '_'])('a path gives the seed, and before %j the variant where seeds repeat', async (mark) => {
  const file = { players: ['a', 'b'], winner: 'a', turns: 3 };
  const files = { [`logs/old${mark}seed_7.json`]: file, [`logs/new${mark}seed_07.json`]: file, 'logs/README.md': '#' };
  expect((await gamesIn(files)).all.map(({ row }) => [row.game, row.variant])).toEqual([
    ['7', 'new'],
    ['7', 'old'],
  ]);
});

test('a folder that may hold its games twice is refused', async () => {
  const games = ['a', 'b'].map((winner) => ({ p1: 'a', p2: 'b', winner }));
  const files = { 'logs/1.json': games[0], 'logs/2.json': games[1], 'logs/all.json': { games } };
  await expect(gamesIn(files)).rejects.toThrow('--separate-files');
  expect((await gamesIn(files, { separateFiles: true })).all).toHaveLength(4);
});

test('--decimal comma is for the text in a workbook or in JSON, and not for their numbers', async () => {
  const runs = ['12.000', '1,234', 1.234].map((gold) => ({ won: 1, turns: 1, gold }));
  for (const log of [workbookOf({ runs: tableOf(runs) }), jsonLines(runs)])
    expect((await gamesIn({ log }, { decimal: 'comma' })).finals('gold').flat()).toEqual([12_000, 1.234, 1.234]);
});

test('an array that is cut short, or has gaps, is told of', async () => {
  const { remarks } = (await gamesIn('[{"p1":"a","p2":"b","winner":"a","turns":3},\nnull,\n')).context.stage;
  expect(remarks.warnings.list()).toMatchObject([{ message: expect.stringContaining('cut short') }]);
  expect(remarks.leftOut.list()).toMatchObject([{ message: expect.stringContaining('no objects'), count: 1 }]);
});

test('a file in a folder that is broken is refused, not left out', async () => {
  const files = { 'logs/1.json': { players: ['a', 'b'], winner: 'a' }, 'logs/2.json': '{"players": ["a",' };
  await expect(gamesIn(files)).rejects.toThrow(/2.json:1: .* is not a whole JSON object/);
});

test("Parquet's text stays text, and its partitions are columns", async () => {
  const folder = scratchFolder({});
  const [path, db] = [join(folder, 'table'), join(folder, 'results.duckdb')];
  const rows =
    "FROM (VALUES (1, 1, 0, '007', 'NA', 'a b'), (2, 1, 0, '1.10', 'EU', 'c')) t(game, turn, seat, code, region, variant)";
  await writeParquet(rows, path, ', PARTITION_BY variant');
  await importTelemetry(path, { db });
  expect((await queryBatch('SELECT variant, code, region FROM players', { db })).rows).toEqual([
    ['a b', '007', 'NA'],
    ['c', '1.10', 'EU'],
  ]);
});

test('a workbook or a document past its limit is refused', async () => {
  const workbook = workbookOf({ games: [['x'.repeat(1e8)]] });
  await expect(gamesIn({ workbook })).rejects.toThrow('unpacks to over 100000000 bytes');
  const folder = scratchFolder({});
  writeFileSync(join(folder, 'big.json'), `{\n${`"a": "${'x'.repeat(1e6)}",\n`.repeat(65)}`);
  await expect(importTelemetry(join(folder, 'big.json'))).rejects.toThrow('over 64000000 characters');
});
