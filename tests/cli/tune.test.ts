import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { autoplay, projectRoot, startAutoplay, VERDICT_ONLY } from '../support/cli.ts';
import { plantedGame } from '../support/planted.ts';
import { scratchFolder } from '../support/scratch.ts';

const experiment = (threshold, more = '') => `# Gold is scarce.
game: ${plantedGame}
seeds: 200
gates:
  - { name: rich, mean: gold, at_least: ${threshold} }  # the aim
tune: { knobs: { a: [0, 1] }, max_games: 1500 }
${more}`;

const read = (folder, name) => readFileSync(join(folder, name), 'utf8');

test('tune finds the fair head start in the race', async () => {
  const { code, json } = await autoplay(
    scratchFolder(),
    'tune',
    join(projectRoot, 'examples', 'race-tune.yaml'),
    '--json',
  );
  expect([code, json.verdict, json.set]).toEqual([0, 'pass', { head_start: 1 }]);
});

test('--write saves the printed block, after which run passes, and one batch is all that is left', async () => {
  const folder = scratchFolder({ 'e.yaml': experiment(12) });
  const { code, stdout } = await autoplay(folder, 'tune', 'e.yaml', ...VERDICT_ONLY, '--write');
  const [, block] = /^(set:\n {2}a: 0\.\d+) {2}# was 0$/m.exec(stdout);
  expect(code).toBe(0);
  expect(read(folder, 'e.yaml')).toBe(experiment(12, `${block}\n`));
  expect((await autoplay(folder, 'list', '--json')).json.map(({ batch }) => batch)).toEqual(['e-tuned-1']);
  expect(readdirSync(join(folder, '.autoplay')).filter((name) => name.includes('tuning'))).toEqual([]);
  expect((await autoplay(folder, 'run', 'e.yaml', ...VERDICT_ONLY)).code).toBe(0);
});

test('an impossible gate exits 1 with the nearest miss, and writes nothing', async () => {
  const folder = scratchFolder({ 'e.yaml': experiment(20) });
  const { code, stdout } = await autoplay(folder, 'tune', 'e.yaml', ...VERDICT_ONLY, '--write');
  expect(code).toBe(1);
  expect(stdout).toMatch(/Out of reach: .*"rich"[\s\S]*# The nearest miss[\s\S]*a: (1|0\.9\d+) /);
  expect(read(folder, 'e.yaml')).toBe(experiment(20));
});

test('a crash exits 4, with a command that repeats it', async () => {
  const folder = scratchFolder({ 'e.yaml': experiment(12, 'set: { breaks_above: 0.7 }') });
  const { code, json } = await autoplay(folder, 'tune', 'e.yaml', ...VERDICT_ONLY, '--json');
  expect([code, json.verdict, json.errors[0].variant]).toEqual([4, 'error', 'base']);
  const again = await autoplay(folder, ...json.errors[0].command.split(' ').slice(1));
  expect(again.stdout).toContain('a is too high');
});

test('--resume ends where an unbroken search does, without playing the stored games again', async () => {
  const [whole, broken] = [0, 1].map(() => scratchFolder({ 'e.yaml': experiment(12) }));
  const args = ['tune', 'e.yaml', '--json', ...VERDICT_ONLY];
  const start = (log, ...more) => startAutoplay(broken, [...args, ...more], { PLANTED_LOG: join(broken, log) });
  const gamesIn = (log) => (existsSync(join(broken, log)) ? read(broken, log).split('\n').length - 1 : 0);

  const first = start('first.log');
  await vi.waitUntil(() => gamesIn('first.log') > 300, { timeout: 60_000, interval: 5 });
  first.child.kill('SIGINT');
  expect((await first.done).code).toBe(130);

  const { json } = await start('second.log', '--resume').done;
  expect(json).toEqual((await autoplay(whole, ...args)).json);
  expect(gamesIn('second.log')).toBeLessThan(json.games.played - 150);
});
