import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { autoplay, diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const finishes = { name: 'finishes', share: 'not capped', at_least: 0.9 };
const folder = scratchFolder({
  'race.json': { game: diceGame, seeds: 20, gates: [finishes] },
  'fails.json': { gates: [{ name: 'a\u001b[31mb', median: 'turns', at_most: 2 }] },
  'undecided.json': [{ ...finishes, min_games: 21 }],
  'notes.txt': 'not a database, but long enough to have a header. '.repeat(200),
});

describe('on a stored batch', () => {
  let first;
  beforeAll(async () => {
    first = await autoplay(folder, 'run', 'race.json', '--json');
  });

  test('run --json prints one object and nothing else', () => {
    expect([first.code, first.stderr]).toEqual([0, '']);
    expect(first.json).toMatchObject({
      batch: 'race-1',
      verdict: 'pass',
      digest: expect.stringMatching(/^[0-9a-f]{32}$/),
      games: { planned: 20, played: 20, capped: 0, errored: 0 },
      gates: [{ name: 'finishes', variant: 'base', verdict: 'pass', value: 1, games: 20, excluded: 0 }],
    });
  });

  test('a failed gate exits 1, names its seeds, and prints no escape codes', async () => {
    const { code, stdout } = await autoplay(folder, 'gate', 'race', '--gates', 'fails.json');
    expect(code).toBe(1);
    expect(stdout).toMatch(/Seeds: \d+, \d+/);
    expect(stdout).not.toContain('\u001b');
  });

  test('an inconclusive gate exits 3', async () => {
    expect((await autoplay(folder, 'gate', '--gates', 'undecided.json')).code).toBe(3);
  });

  test('sql prints numbers as numbers', async () => {
    const { json } = await autoplay(
      folder,
      'sql',
      'SELECT count(*) AS n, 1.5 AS d, sum(seed) AS s FROM games',
      '--json',
    );
    expect(json).toEqual([{ n: 20, d: 1.5, s: 210 }]);
  });

  test('a batch records where it came from', async () => {
    const [batch] = (await autoplay(folder, 'sql', 'FROM batches', '--json')).json;
    expect(batch).toMatchObject({
      name: 'race-1',
      status: 'complete',
      game: 'dice',
      game_version: '1',
      digest: first.json.digest,
    });
    expect(JSON.parse(batch.knobs)).toEqual({ goal: 30, fault: 0, pause_ms: 0 });
    expect((await autoplay(folder, 'list')).stdout).toContain('race-1');
  });

  test.each([
    ['DROP VIEW games', 'only reads'],
    ["COPY (SELECT 1) TO 'out.csv'", 'no other file'],
    ["FROM read_text('notes.txt')", 'no other file'],
    ['SELECT 1; SELECT 2', 'one statement'],
    ['FROM gamez', 'Choose from batches, games'],
    ['SELEC 1', 'syntax error'],
  ])('sql refuses %s', async (query, message) => {
    expect(await autoplay(folder, 'sql', query)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('sql stops a query at its timeout', async () => {
    const { code, stderr } = await autoplay(
      folder,
      'sql',
      'SELECT sum(hash(range)) FROM range(1000000000000)',
      '--timeout',
      '0.2',
    );
    expect([code, stderr]).toEqual([2, expect.stringContaining('raise --timeout')]);
  });
});

test('a crashed match exits 4, which outranks a failed gate, and says how to repeat it', async () => {
  const flags = ['--set', 'fault=1', '--turn-limit', '2', '--db', 'my results.duckdb'];
  const { code, stdout } = await autoplay(folder, 'run', 'race.json', ...flags);
  expect(code).toBe(4);
  expect(stdout).toContain('✗ fail');
  expect(stdout).toContain("autoplay replay race-1 --seed 3 --db 'my results.duckdb'");
});

test.each([
  [['run', 'missing.yaml'], 'missing.yaml: there is no such file'],
  [['run', 'race.json', '--seeds', '1,1'], '--seeds: seed 1 is listed twice'],
  [['run', 'race.json', '--workers', '0'], '--workers'],
  [['run', 'race.json', '--set', 'goal'], 'Write knob=value'],
  [['run', '--sedes', '3'], 'Did you mean --seeds?'],
  [['gate', '--db', 'nothing.duckdb'], 'there are no results here'],
])('%j exits 2 without a stack', async (args, message) => {
  const { code, stdout, stderr } = await autoplay(folder, ...args);
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a file that is not a store is refused and left alone', async () => {
  const before = readFileSync(join(folder, 'notes.txt'));
  const { code, stderr } = await autoplay(folder, 'run', 'race.json', '--db', 'notes.txt');
  expect([code, stderr]).toEqual([2, expect.stringContaining('not an autoplay store')]);
  expect(readFileSync(join(folder, 'notes.txt'))).toEqual(before);
});

test('knobs lists defaults and ranges', async () => {
  const { json } = await autoplay(folder, 'knobs', diceGame, '--filter', 'goal', '--json');
  expect(json).toMatchObject([{ name: 'goal', default: 30, min: 1, max: 100_000 }]);
});

test("every command's help has examples", async () => {
  const { stdout } = await autoplay(folder, '--help');
  const commands = [
    ...stdout
      .split('Commands:')[1]
      .split('Examples:')[0]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ];
  expect(commands.length).toBeGreaterThanOrEqual(5);
  for (const [, command] of commands) {
    expect((await autoplay(folder, command, '--help')).stdout).toMatch(new RegExp(`Examples:[^]*autoplay ${command}`));
  }
});
