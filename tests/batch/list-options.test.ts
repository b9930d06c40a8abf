import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { replayMatch, runExperiment } from '../../app/index.ts';
import { loadExperiment } from '../../batch/experiment/load.ts';
import { openGame, writeModule } from '../support/own-games.ts';
import { scratchFolder } from '../support/scratch.ts';

const gameWith = (keys = '') =>
  writeModule(`export default { ${keys}
    play({ options }, record) {
      record(1, options.map(({ deck = [] }) => ({ top: String(deck.shift()), cards: deck.length })));
      return { winners: [0] };
    } };`);

test("a list reaches a module as the match's own copy, and is stored, replayed and kept in a baseline", async () => {
  const folder = scratchFolder();
  const [db, baseline] = [join(folder, 'results.duckdb'), join(folder, 'baseline.json')];
  const experiment = {
    game: gameWith(),
    seeds: 3,
    players: [{ ai: 'bot', deck: ['bolt', 'wall', 7] }, 'bot'],
    gates: [{ share: "p0.top = 'bolt' AND p0.cards = 2 AND p0.deck = 'bolt,wall,7'", at_least: 1 }],
  };
  expect((await runExperiment(experiment, { db, workers: 1, saveBaseline: baseline })).verdict).toBe('pass');
  expect((await replayMatch({ db, seed: 2, trust: true })).status).toBe('verified');
  expect(JSON.parse(readFileSync(baseline, 'utf8')).variants[0].players[0].deck).toEqual(['bolt', 'wall', 7]);
  expect((await runExperiment(experiment, { db, workers: 1, baseline })).verdict).toBe('pass');
});

test('a reference in a list is filled in for the game, and is not stored', async () => {
  vi.stubEnv('LIST_CARD', 'wyvernling');
  const experiment = { game: gameWith(), players: [{ ai: 'bot', deck: [`\${env:LIST_CARD}`] }] };
  expect(JSON.stringify((await loadExperiment(experiment)).experiment)).not.toContain('wyvernling');
  expect((await (await openGame(experiment)).play()).labels[0].get('top')).toBe('wyvernling');
});

test.each([
  [{ deck: ['bolt', 'wal'] }, 'deck cannot hold "wal". Did you mean wall?'],
  [{ deck: ['bolt'] }, 'deck must hold 2 items, not 1.'],
  [{ deck: 'bolt' }, 'deck must be a list, such as [bolt]'],
  [{ side: ['red'] }, 'side cannot be'],
])('%j does not fit what the game declares', async (options, message) => {
  const game = gameWith(
    "players: ['bot'], playerOptions: { side: ['red'], deck: { from: ['bolt', 'wall', 'ogre'], pick: 2 } },",
  );
  await expect(loadExperiment({ game, players: [{ ai: 'bot', ...options }] })).rejects.toThrow(message);
});
