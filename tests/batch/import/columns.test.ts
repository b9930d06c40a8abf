import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guardFormula, unguardFormula } from '../../../batch/import/formula-guard.ts';
import { NumberReader } from '../../../batch/import/staging/numbers.ts';
import { csvOf, imported } from '../../support/telemetry.ts';

const oneColumn = (cells, separator = ',') =>
  csvOf([['game', 'turn', 'seat', 'x'], ...cells.map((cell, index) => [index + 1, 1, 0, cell])], separator);
const valuesOf = async (...args) => (await (await imported(...args)).rows('SELECT x FROM players')).flat();

test('a missing value stays missing, and a gate counts the games that it could not use', async () => {
  const cells = [4, '', 'NA', 'null', 'NaN', '-', '#DIV/0!', 'inf', '1e999', 8];
  const { gates, warnings } = await imported(oneColumn(cells), { gates: { gates: [{ mean: 'p0.x', at_least: 5 }] } });
  expect(gates).toMatchObject([{ verdict: 'inconclusive', value: 6, games: 2, excluded: 8 }]);
  expect(warnings).toContain('"x" has cells such as "NA", which count as missing.');
});

test('one bad cell among numbers is refused by line, unless the column is declared a label', async () => {
  const csv = oneColumn(['1.10', '007', '2b', 3]);
  await expect(imported(csv)).rejects.toThrow(/games.csv:4: "x" is "2b", in a column of numbers.*"label:x=x"/);
  expect(await valuesOf(csv, { map: { 'label:x': 'x' } })).toEqual(['1.10', '007', '2b', '3']);
});

test('numbers among text keep their spelling', async () => {
  expect(await valuesOf(oneColumn(['a', 'b', 'c', '1.10', 7, 'none']))).toEqual(['a', 'b', 'c', '1.10', '7', 'none']);
});

test('switches are metrics', async () => {
  expect(await valuesOf(oneColumn(['TRUE', 'no', 1]))).toEqual([1, 0, 1]);
});

test('a number that could be read in two ways needs proof from its file, or --decimal', async () => {
  await expect(imported(oneColumn(['"1,234"', 5]))).rejects.toThrow(/:2: "1,234" could be 1.234 or 1234/);
  await expect(imported(oneColumn(['2,5', '1.234'], ';'))).rejects.toThrow(/:3: "1.234" could be/);
  expect(await valuesOf(oneColumn(['1,234', '2,5'], '\t'))).toEqual([1.234, 2.5]);
  expect(await valuesOf(oneColumn(['"1,234"', '"1,234.5"']), { decimal: 'point' })).toEqual([1234, 1234.5]);
  const files = { csv: oneColumn(['1.234', '1.234,5'], ';'), json: '{"game":3,"turn":1,"seat":0,"x":1.234}' };
  expect(await valuesOf(files, { decimal: 'comma' })).toEqual([1234, 1234.5, 1.234]);
});

test('every double is read back exactly, with either decimal mark', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom('.', ','), (number, mark) => {
      expect(new NumberReader().read(String(number).replace('.', mark), { usualMark: 'point' }, 1)).toBe(number + 0);
    }),
  );
});

test('guarded text is no formula, and comes back as it was', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."'=+-@\ta1") }), (text) => {
      expect(guardFormula(text)).not.toMatch(/^[=+\-@\t]/);
      expect(unguardFormula(guardFormula(text))).toBe(text);
    }),
  );
});

test('texts that differ only in case count apart, with a warning', async () => {
  expect((await imported(oneColumn(['Elves', 'elves']))).warnings).toContain('both "Elves" and "elves"');
});

test('odd metric names work in gates', async () => {
  const names = ['order', '"Gold per turn"', '"a""b"', 'turns', 'file'];
  const gates = names.map((name) => ({ mean: `p0.${name}`, at_least: 0 }));
  const result = await imported('game,turn,seat,order,Gold per turn,a"b,turns,file\n1,9,0,1,2,3,4,5\n', {
    gates: { gates: [...gates, { mean: 'turns', at_least: 0 }] },
  });
  expect(result.gates.map(({ value }) => value)).toEqual([1, 2, 3, 4, 5, 9]);
});

test.each([
  ['match_id', /:1: the name "match_id" is taken/],
  ['gold,Gold', /:1: two columns are read as "Gold"/],
  [Array.from({ length: 501 }, (_, index) => `m${index}`).join(), /more than 500 metrics and labels/],
])('a header that cannot be stored is refused (%#)', async (names, message) => {
  await expect(imported(`game,turn,seat,${names}\n1,1,0,${names}\n`)).rejects.toThrow(message);
});

test('--map renames, declares metrics of the match, and must name a column', async () => {
  const csv = 'Game,id,round,side,battles\nchess,7,3,0,41\n';
  const map = { game: 'ID', turn: 'round', seat: 'side', 'match:battles': 'battles' };
  const { rows, leftOut } = await imported(csv, { map });
  expect(await rows('SELECT seed, turns, battles FROM games')).toEqual([[7, 3, 41]]);
  expect(leftOut).toContain('The column "Game"');
  await expect(imported(csv, { map: { ...map, won: 'sidd' } })).rejects.toThrow(/no file has a column "sidd"/);
});
