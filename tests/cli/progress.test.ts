import { once } from 'node:events';
import { expect, test } from 'vitest';
import { startAutoplay } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

test('a redirected run prints a line of progress, also while a match takes long', async () => {
  const folder = scratchFolder({
    'e.json': { game: { command: ['sleep', '100'] }, players: ['a'], seeds: 3, match_timeout: 100 },
  });
  const { child, done } = startAutoplay(folder, ['run', 'e.json', '--workers', '1']);
  const [line] = await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect([line, (await done).stdout]).toEqual(['0/3 games\n', '']);
});
