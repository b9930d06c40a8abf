import { expect, test } from 'vitest';
import { autoplay } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const ENGINE = `import { writeFileSync } from 'node:fs';
const [seed, folder] = [Number(process.argv[2]), process.argv[3]];
console.log('{"type":"turn"} is only chatter here');
if (seed === 4) process.exit(3);
const turn = (turn, victor) => JSON.stringify({ turn, crews: { 0: { gold: seed * turn }, 1: { gold: 1 } }, victor });
if (seed !== 5) writeFileSync(folder + '/turns.jsonl', turn(1, null) + '\\n' + turn(seed + 1, seed < 3 ? seed % 2 : null));`;

async function run(logs, more = {}) {
  const game = { command: [process.execPath, 'engine.mjs', '{seed}', '{out_dir}'], logs };
  const folder = scratchFolder({
    'engine.mjs': ENGINE,
    'e.json': { game, players: ['a', 'b'], turn_limit: 7, ...more },
  });
  return Object.assign(await autoplay(folder, 'run', 'e.json', '--workers', '1', '--no-report', '--json'), { folder });
}

test('an engine that writes logs is a game, and a match whose log is missing or unfinished is an error', async () => {
  const { json, folder } = await run(
    { files: '{out_dir}/*.jsonl', seats: 'crews', map: { winner: 'victor' } },
    { seeds: 6 },
  );
  expect(json.errors).toMatchObject([
    { seed: 3, message: expect.stringContaining('stops on turn 4 and does not say who won') },
    { seed: 4, message: expect.stringContaining('exited with code 3'), log: expect.stringContaining('chatter') },
    { seed: 5, message: expect.stringContaining('no file that matches {out_dir}/*.jsonl') },
  ]);
  const sql = 'SELECT [seed, turns, winner_seat, capped::INTEGER, p0.gold] AS game FROM games';
  expect((await autoplay(folder, 'sql', sql, '--json')).json.map(({ game }) => game)).toEqual([
    [1, 2, 1, 0, 2],
    [2, 3, 0, 0, 6],
    [6, 7, -1, 1, 42],
  ]);
  expect((await autoplay(folder, 'replay', '--seed', '2', '--json')).json.status).toBe('verified');
});

test('logs that matches could share are refused', async () => {
  expect(await run({ files: 'logs/*.jsonl' })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('under {out_dir}'),
  });
});
