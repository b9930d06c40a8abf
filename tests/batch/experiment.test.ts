import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadExperiment } from '../../batch/experiment/load.ts';
import { countMatches, plannedMatches, seating } from '../../batch/run/plan.ts';
import { diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const gameLine = `game: ${JSON.stringify(diceGame)}\n`;
const loadFile = async (content, overrides) =>
  (await loadExperiment(join(scratchFolder({ 'race.yaml': content }), 'race.yaml'), overrides)).experiment;
const load = (text, overrides) => loadFile(gameLine + text, overrides);
const seedsOf = (experiment) => [...plannedMatches(experiment)].map(({ seed }) => seed);

test('an experiment and its game may hold a replacement character', async () => {
  const folder = scratchFolder({
    'game.mjs': "export default { name: 'a\uFFFD', play() {} };",
    'e.yaml': 'game: ./game.mjs\ngates: [{ name: b\uFFFD, mean: turns, at_most: 9 }]',
  });
  const { experiment, game } = await loadExperiment(join(folder, 'e.yaml'));
  expect([game.name, experiment.gates[0].name]).toEqual(['a\uFFFD', 'b\uFFFD']);
});

test('an experiment needs only its game', async () => {
  expect(await load('')).toMatchObject({
    name: 'race',
    seeds: [[1, 10]],
    turnLimit: 300,
    matchTimeout: 600,
    variants: [{ name: 'base' }],
    gates: [],
  });
});

test.each([
  ['3', [1, 2, 3]],
  ['1000..1002', [1000, 1001, 1002]],
  ['[9, 3, 5..6]', [9, 3, 5, 6]],
])('seeds: %s', async (seeds, expected) => {
  expect(seedsOf(await load(`seeds: ${seeds}`))).toEqual(expected);
});

test("variants keep the file's order, numeric names too", async () => {
  const { variants } = await load('variants:\n  40: { set: { goal: 40 } }\n  plain:\n  5: { set: { goal: 5 } }');
  expect(variants.map(({ name, set }) => [name, set.goal])).toEqual([
    ['40', 40],
    ['plain', undefined],
    ['5', 5],
  ]);
});

test('flags override the file, and are named when they are wrong', async () => {
  const file = 'seeds: 5\nset: { goal: 9, pause_ms: 1 }';
  expect(await load(file, { seeds: '2', set: { goal: 11 } })).toMatchObject({
    seeds: [[1, 2]],
    set: { goal: 11, pause_ms: 1 },
  });
  await expect(load(file, { set: { gaol: 11 } })).rejects.toThrow('--set: dice has no knob "gaol". Did you mean goal?');
  await expect(load(file, { turnLimit: 0 })).rejects.toThrow('--turn-limit: turn_limit must be at least 1');
});

test('a file saved on Windows reads like a clean one', async () => {
  const text = `${gameLine}name: 龍\nseeds: 4\ngates:\n  - { median: turns, at_most: 9 }\n`;
  const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const read = async (content) =>
    JSON.stringify(await loadFile(content), (key, value) => (key === 'place' ? value.at(-1) : value));
  expect(await read(windows)).toBe(await read(text));
  expect(await read(Buffer.from(windows, 'utf16le'))).toBe(await read(text));
  await expect(loadFile(Buffer.from(`${gameLine}name: café`, 'latin1'))).rejects.toThrow(
    'race.yaml:2: this is not UTF-8',
  );
});

test.each([
  ['turn_limt: 5', 2, 'unknown key "turn_limt". Did you mean turn_limit?'],
  ['set:\n  gaol: 5', 3, 'no knob "gaol". Did you mean goal?'],
  ['set:\n  goal: 0', 3, 'knob goal must be a number from 1 to 100000, but is 0'],
  ['seeds:\n  - 3\n  - 1..4', 3, 'seed 3 is listed twice'],
  ['seeds: 9..1', 2, 'seeds cannot be "9..1"'],
  ['seeds: 0', 2, 'seeds cannot be 0'],
  ['seeds: 99999999999', 2, 'a batch holds at most'],
  ['seeds: 1\nseeds: 2', 3, 'broken YAML'],
  ['gates:\n\t- x', 3, 'Indent with spaces'],
  ['players: [a, b, c, d, e]', 2, 'takes 1 to 4 players, not 5'],
  ['players: [{ faction: elves }]', 2, 'ai is missing'],
  ['```\nseeds: 3', 2, 'Markdown fence'],
  ['// three\nseeds: 3', 2, 'Begin it with "#"'],
  ['name:\u00A0x\nseeds: 3', 2, 'no-break space'],
  ['rotate_seats: maybe', 2, 'must be true or false'],
  ['gates:\n  - { share: capped, at_leest: 1 }', 3, 'Did you mean at_least?'],
  ['gates:\n  - { share: capped }', 3, 'has no threshold'],
  ['gates:\n  - { share: capped, mean: turns, at_most: 1 }', 3, 'has both share and mean'],
  ['gates:\n  - { share: capped, at_least: 70 }', 3, '70% is 0.7'],
  ['gates:\n  - { mean: turns, at_least: 9, at_most: 1 }', 3, 'can never pass'],
  ['gates:\n  - { share: capped, at_least: 0,7 }', 3, 'Write decimals with a point'],
  ['gates:\n  - { mean: greatest(turns, 5), at_least: 1 }', 3, 'needs quotes'],
  ['gates:\n  - ratio: [least(turns, 5), seed]\n    at_least: 1', 3, 'needs quotes'],
  ['gates:\n  - share: ! capped\n    at_least: 1', 3, 'Write "not capped"'],
  ['gates:\n  - share: !capped\n    at_least: 1', 3, 'Write "not capped"'],
  [`set: ${'['.repeat(25)}`, 2, 'nested more than'],
  ['set: &a { goal: *a }', 2, 'an alias holds itself'],
  [`name: &a x\nplayers: [${'*a, '.repeat(101)}]`, 3, 'aliases'],
])('%j is refused at its line', async (text, line, message) => {
  const error = await load(text).catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  expect(error.message).toContain(`race.yaml:${line}: `);
  expect(error.message).toContain(message);
});

test('with seats rotated, every player sits in every seat of every seed once', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 5 }), (seats, seeds) => {
      const variant = { name: 'base', players: [...new Array(seats).keys()] };
      const experiment = { seeds: [[1, seeds]], variants: [variant], rotateSeats: true, shuffleSeats: true };
      const matches = [...plannedMatches(experiment)];
      const places = matches.flatMap(({ seed, rotation }) =>
        seating(experiment, variant, { seed, rotation }).map((who, seat) => `${seed} ${seat} ${who}`),
      );
      expect(matches.map(({ id }) => id)).toEqual([...new Array(countMatches(experiment)).keys()]);
      expect(new Set(places).size).toBe(seeds * seats * seats);
    }),
  );
});
