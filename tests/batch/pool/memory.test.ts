import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runExperiment } from '../../../app/index.ts';
import { projectRoot } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

function playHog(options) {
  const game = join(projectRoot, 'tests', 'fixtures', 'hog.mjs');
  // Seed 3 comes late, so that it shares its job and its process with sound matches.
  const experiment = { game, seeds: ['10..49', 3, '50..69'], players: [{ ai: 'hog', ...options }] };
  return runExperiment(experiment, { db: join(scratchFolder(), 'results.duckdb'), workers: 2, workerMemory: 100 });
}

test.each([
  ['objects', 'ran out of memory'],
  ['map', 'ran out of memory'],
  ['typed arrays', 'ran out of memory'],
  ['kill', 'ended by SIGKILL'],
])('a match that ruins its process with %s is the only error, and the batch is finished', async (ruin, message) => {
  const result = await playHog({ ruin });
  expect(result).toMatchObject({ verdict: 'error', partial: false, games: { played: 60, errored: 1 } });
  expect(result.errors).toMatchObject([{ seed: 3, message: expect.stringContaining(message) }]);
});

test('no match is blamed for a kill that it does not repeat alone', async () => {
  const marker = join(scratchFolder(), 'struck');
  expect((await playHog({ ruin: 'bad luck', marker })).games).toMatchObject({ played: 61, errored: 0 });
  expect(existsSync(marker)).toBe(true);
});

test('no match is blamed for what earlier ones leaked', async () => {
  expect((await playHog({ ruin: 'leak' })).games).toMatchObject({ played: 61, errored: 0 });
});
