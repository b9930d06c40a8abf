import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replayMatch } from '../../app/index.ts';
import { checkFrame } from '../../batch/match/frames.ts';
import { TraceBuilder } from '../../batch/match/trace.ts';
import { FAULTS } from '../fixtures/dice.mjs';
import { brawlGame, runBrawl } from '../support/brawl.ts';
import { autoplay, diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A batch of a copy of brawl, which `edit` then changes. */
async function runCopy() {
  const source = readFileSync(brawlGame, 'utf8');
  const folder = scratchFolder({ 'game.mjs': source });
  const game = join(folder, 'game.mjs');
  const { db } = await runBrawl({ game, seeds: 2 }, { report: false });
  return { db, folder, game, edit: (from, to) => writeFileSync(game, source.replace(from, to)) };
}

test('a match of any variant and rotation is verified against its stored digest', async () => {
  const players = [{ ai: 'a', faction: 'necromancers' }, 'b'];
  const { db } = await runBrawl(
    { seeds: 2, players, rotate_seats: true, record_every: 5, variants: { plain: {}, 'a/b': { set: { edge: 2 } } } },
    { report: false },
  );
  const first = await replayMatch({ db, seed: 2 });
  const other = await replayMatch({ db, seed: 2, variant: 'a/b', rotation: 1, report: true });
  expect([first.status, other.status]).toEqual(['verified', 'verified']);
  expect(other.digest).not.toBe(first.digest);
  expect(other.frames).toBe(other.outcome.turns);
  expect(other.report).toBe(join(db, '..', 'brawl-1-seed-2-a_b-rotation-1.html'));

  await expect(replayMatch({ db, seed: 3 })).rejects.toThrow('no such match with seed 3. Its seeds are 1..2.');
  await expect(replayMatch({ db, seed: 1, variant: 'plan' })).rejects.toThrow('Did you mean plain?');
  await expect(replayMatch({ db, seed: 1, rotation: 2 })).rejects.toThrow('Choose from 0, 1.');
});

test('a mismatch names the first turn and metric that differ, and what changed', async () => {
  const { db, folder, edit } = await runCopy();
  edit(
    /version: '1'([\s\S]*)score: scores\[seat\]/,
    "version: '2'$1score: scores[seat] + (turn > 3 && seat === 1 ? 100 : 0)",
  );
  const { code, stdout } = await autoplay(folder, 'replay', '--seed', '1', '--db', db, '--game', 'game.mjs');
  expect(code).toBe(1);
  expect(stdout).toMatch(/on turn 4: seat 1's score was \d+, and is now 1\d\d\./);
  expect(stdout).toContain("The game's version was 1, and is now 2.");
  expect(stdout).toContain("The game's data or files have changed.");
});

test('a changed default is named, and the stored knob is played', async () => {
  const { db, edit } = await runCopy();
  edit('default: 3', 'default: 9');
  const { status, changes } = await replayMatch({ db, seed: 1 });
  expect(status).toBe('verified');
  expect(changes).toContainEqual({ what: 'knob', knob: 'damage', stored: 3, now: 9 });
});

test('a game that is gone cannot be played again', async () => {
  const { db, game } = await runCopy();
  rmSync(game);
  await expect(replayMatch({ db, seed: 1 })).rejects.toThrow(/cannot be played again: .*game\.mjs/);
});

test.each([
  ['throws', 'the dice fell off the table'],
  ['exits', 'process.exit(7)'],
  ['spins', 'still running after 2 s'],
  ['waits', 'still running after 2 s'],
])('a match that %s is played again, with its fault and output', async (fault, message) => {
  const experiment = { game: diceGame, seeds: [3], set: { fault: FAULTS[fault] }, match_timeout: 2 };
  const { db } = await runBrawl(experiment, { report: fault === 'throws' });
  const { code, json } = await autoplay(scratchFolder(), 'replay', '--seed', '3', '--db', db, '--trust', '--json');
  expect(code).toBe(4);
  expect(json).toMatchObject({ status: 'error', fault: json.stored_fault, output: 'about to misbehave\n' });
  expect(json.fault).toContain(message);
  expect(readFileSync(json.report, 'utf8')).toContain('about to misbehave');
});

test('a wrong frame is refused with its place', () => {
  const frame = { grid: 'hex', width: 2, height: 1, pieces: [], terrain: new Uint8Array(2), caption: null };
  expect(checkFrame(1, frame).terrain).toEqual([0, 0]);
  const terrains = [{ name: 'lava', color: 'url(x)' }];
  expect(() => checkFrame(7, { ...frame, terrains })).toThrow('turn 7 at terrains.0.color: color must be #rrggbb');
});

test('of too many frames, evenly spaced ones and the last are kept', () => {
  const trace = new TraceBuilder(2);
  for (let turn = 0; turn < 10_000; turn++) trace.add({ type: 'frame', json: JSON.stringify({ turn }) });
  const everyFourth = Array.from({ length: 2500 }, (_, index) => 4 * index);
  expect(trace.build().frames.map(({ turn }) => turn)).toEqual([...everyFourth, 9999]);
});
