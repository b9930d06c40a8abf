import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { csvOf, gameRows, imported } from '../../support/telemetry.ts';

const table = gameRows([
  [96, 4, 1],
  [131, 2, 3],
  [300, 2, 2],
]);
const [header, ...body] = table;
const clean = csvOf(table);
const changed = (column, change) =>
  csvOf([header, ...body.map((row) => row.map((cell, index) => (header[index] === column ? change(cell) : cell)))]);
const objects = body.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

describe('a table gives the same batch', () => {
  let digest: string;
  beforeAll(async () => {
    ({ digest } = await imported(clean));
  });

  test.each(
    Object.entries({
      'with a byte-order mark and CRLF': `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
      'with CR and no last line end': clean.trim().replaceAll('\n', '\r'),
      'as UTF-16 with tabs': Buffer.from(`\uFEFF${csvOf(table, '\t')}`, 'utf16le'),
      'as big-endian UTF-16': Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16(),
      gzipped: gzipSync(clean),
      'with semicolons and decimal commas': csvOf(table, ';').replaceAll('.', ','),
      'under a title, with empty rows': `The "June run, by turn\n\n${clean.replace(/\n2,/, '\n,,,,,,,\n \n2,')}\n`,
      'under a comment that lists its columns': `# game, turn, seat, and more\n${clean}`,
      'with # before its header': `# ${clean}`,
      'with Turn for turn': clean.replace('game,turn,seat', 'GAME, Turn ,Seat'),
      'with match_id for game': clean.replace('game,', 'match_id,'),
      'with TRUE for 1': changed('won', (won) => (won ? 'TRUE' : 'FALSE')),
      'with yes for 1, and nothing for 0': changed('won', (won) => (won ? 'yes' : '')),
      'with NA for no reason': changed('reason', (reason) => reason || 'NA'),
      'with seats from 1': changed('seat', (seat) => seat + 1),
      'with names as seats': changed('seat', (seat) => ['bot 9', 'bot 10'][seat]),
      'with text ids': changed('game', (game) => `game-${game + 8}`),
      'with 1.0 for 1': changed('game', (game) => `${game}.0`),
      'with decomposed accents': clean.normalize('NFD'),
      'with every cell quoted': csvOf(table.map((row) => row.map((cell) => ` "${cell}"`))),
      'with rows and columns backwards': csvOf([header, ...body.toReversed()].map((row) => row.toReversed())),
      'with a column of row numbers': csvOf(table.map((row, index) => [index || '', ...row])),
      'with its header repeated': csvOf([header, ...body.slice(0, 3), header, ...body.slice(3)]),
      'as JSON Lines': jsonLines(objects),
      'as JSON Lines with keys that come and go': jsonLines(
        objects.map((row) => ({ ...row, reason: row.reason || undefined })),
      ),
      'as nested JSON': jsonLines(objects.map(({ tier_peak, ...row }) => ({ ...row, tier: { peak: tier_peak } }))),
    }),
  )('%s', async (_, content) => {
    expect((await imported({ games: content })).digest).toBe(digest);
  });

  test('split over files of different formats', async () => {
    const files = { b: jsonLines(objects.slice(4)), a: csvOf(table.slice(0, 5)) };
    expect((await imported(files)).digest).toBe(digest);
  });

  test('but not with another value', async () => {
    expect((await imported(clean.replace('1.25', '1.26'))).digest).not.toBe(digest);
  });
});

test('a replacement character that was saved as such is text like any other', async () => {
  const { rows } = await imported(clean.replaceAll('ê', '\uFFFD'));
  expect(await rows('SELECT DISTINCT faction FROM players WHERE seat = 0')).toEqual([['For\uFFFDt']]);
});

test.each([
  ['an empty file', '', /games: the file is empty/],
  ['a header alone', csvOf([header]), /games: the file has no rows/],
  ['no turn column', 'title\ngame,trun,seat\n1,1,0\n1,2,0\n', /games:4: .*trun is 2 here.*--map turn=COLUMN/],
  ['no header', 'lab,ash,elm,ash,25\nlab,ash,elm,elm,19\n', /games:1: there is no header/],
  ['rows that are all too long', 'thief_won,start\n1,14,22,30\n0,9,41,12\n', /games:2: .*longer than the header/],
  ['a short row', `${clean}4,1\n`, /games:14: the header has 8 columns, but this row has 2/],
  ['a long row', 'game,turn,seat,gold\n1,1,0,1,5\n', /games:2: the header has 4 columns, but this row has 5/],
  [
    'a fault below a cell of two lines',
    'game,turn,seat,a\n1,1,0,"x\r\ny"\n\n1,1.5,0,z\n',
    /games:5: the turn is "1.5"/,
  ],
  ['an open quote', 'game,turn,seat,a\n1,1,0,x\n1,2,0,"x\n1,3,0,x\n', /games:3: a quote in this row is not closed/],
  ['a row with no game', 'game,turn,seat\n1,1,0\n,2,0\n', /games:3: this row has no game/],
  ['an id that a spreadsheet rounded', 'game,turn,seat\n1.84467E+19,1,0\n', /games:2: .* has been rounded/],
  ['an unclear winner', 'game,turn,seat,won\n1,1,0,2\n', /games:2: "won" is "2"/],
  ['Windows-1252', Buffer.from(clean, 'latin1'), /games:2: this is not UTF-8/],
  [
    'a bad byte after many pieces that begin within a character',
    Buffer.concat([
      Buffer.from(`game,turn,seat,a\r\n${`1,1,0,${'語'.repeat(300)}\r\n`.repeat(999)}1,2,0,`),
      Buffer.of(0xe9, 10),
    ]),
    /games:1001: this is not UTF-8/,
  ],
  ['a workbook', Buffer.from('PK\x03\x04xl/workbook'), /Save the table as CSV/],
  ['half a gzip file', gzipSync(clean).subarray(0, 60), /gzip file is damaged/],
  ['half a Parquet file', Buffer.from('PAR1 and no more than that'), /Parquet file cannot be read/],
  ['half a line of JSON', `${jsonLines(objects)}{"game":4,"tu`, /games:13: .* is not a whole JSON object/],
  ['a game key that comes late', '{"turn":1,"seat":0}\n{"game":1,"turn":2,"seat":0}', /games:2: .* have no game/],
  ['an endless line', `${clean}${'x'.repeat(4_100_000)}`, /games:14: this line is over 4000000 characters/],
])('%s is refused by its cause', async (_, content, message) => {
  await expect(imported({ games: content })).rejects.toThrow(message);
});

test('JSON keeps long ids exact, takes NaN as missing, and tells what it left out', async () => {
  const { rows, leftOut } = await imported({
    games: `{"engine":"1.2"}
      {"game":18446744073709551615,"turn":1,"seat":0,"gold":NaN,"hand":[1],"note":"NaN: 18446744073709551615"}
      {"game":18446744073709551614,"turn":1,"seat":0,"gold":2}`,
  });
  expect(await rows('SELECT seed, game, p0.gold, p0.note FROM games')).toEqual([
    [1, '18446744073709551614', 2, null],
    [2, '18446744073709551615', null, 'NaN: 18446744073709551615'],
  ]);
  expect(leftOut).toMatch(/no game and no turn.*\nLists under "hand"/);
});

describe('a score log', () => {
  const start = '#FREECIV SCORELOG2 3.1.0\nid one\ntag 0 score\nturn 1 -4000 4000 BCE\n';

  test('gives an id that is used again a new seat, and keeps the last row of a player who left', async () => {
    const { rows } = await imported({
      log: `${start}addplayer 1 0 Zoë the Bold\naddplayer 1 1 Brân\ndata 1 0 0 1\ndata 1 0 1 2
        delplayer 1 1\naddplayer 2 1 Rebel Chief\ndata 2 0 0 3\ndata 2 0 1 4`,
    });
    expect(await rows('SELECT seat, player, score FROM players')).toEqual([
      [0, 'Zoë the Bold', 3],
      [1, 'Brân', 2],
      [2, 'Rebel Chief', 4],
    ]);
    expect(await rows('SELECT game, turns, open_ended FROM games')).toEqual([['one', 2, true]]);
  });

  test('ends a player at its delplayer line, also when its name comes back', async () => {
    const { rows } = await imported({
      log: `${start}addplayer 1 0 Ann\naddplayer 1 1 Bob\ndata 1 0 0 1\ndata 1 0 1 1\ndelplayer 1 0\ndata 2 0 1 2
        addplayer 3 0 Ann\ndelplayer 2 1\naddplayer 3 1 Robert\ndata 3 0 0 0\ndata 3 0 1 3`,
    });
    expect((await rows("SELECT player || ' ' || score FROM players")).flat()).toEqual([
      'Ann 1.0',
      'Bob 2.0',
      'Ann 0.0',
      'Robert 3.0',
    ]);
  });

  test('that logs a turn twice has rows that conflict', async () => {
    const log = `${start}addplayer 1 0 A\ndata 1 0 0 1\ndata 1 0 0 5\n`;
    await expect(imported({ log })).rejects.toThrow(/log:7: .* is also at .*log:6, but score is 5 here and 1 there/);
  });

  test.each([
    ['data 1 0 7 1', /log:5: no "addplayer" line above names player 7/],
    ['data 1 0', /log:5: .*"data TURN TAG PLAYER VALUE"/],
  ])('refuses "%s"', async (line, message) => {
    await expect(imported({ log: start + line })).rejects.toThrow(message);
  });
});
