import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { mergeShards, runExperiment } from '../../app/index.ts';
import { listBatches } from '../../app/list.ts';
import { ownMatches } from '../../batch/run/shards/shard.ts';
import { autoplay, diceGame } from '../support/cli.ts';
import { contentsOf } from '../support/long-runs.ts';
import { scratchFolder } from '../support/scratch.ts';

const EXPERIMENT = {
  name: 'split',
  game: diceGame,
  seeds: 20,
  rotate_seats: true,
  players: ['a', { ai: 'b', boost: 1 }],
  sweep: { goal: [20, 40] },
  gates: [{ name: 'ends', share: 'not capped', at_least: 0.5, variant: 'goal=20' }],
};

const folder = scratchFolder({ 'split.json': EXPERIMENT });
const path = (name) => join(folder, `${name}.duckdb`);
const play = (name, options, keys = {}) => runExperiment({ ...EXPERIMENT, ...keys }, { db: path(name), ...options });
const merge = (...names) => mergeShards(names.map(path), { db: path('refused') });

let whole;
beforeAll(async () => {
  whole = await play('whole');
  for (const index of [1, 2]) await play(`part${index}`, { shard: `${index}/3` });
});

test('shards exit 0 unjudged, and merge into what one run stores', async () => {
  const shard = await autoplay(folder, 'run', 'split.json', '--shard', '3/3', '--db', path('part3'), '--json');
  expect([shard.code, shard.json]).toMatchObject([
    0,
    { verdict: 'inconclusive', partial: true, shard: { index: 3, count: 3 }, gates: [] },
  ]);
  expect((await autoplay(folder, 'gate', '--db', path('part3'))).code).toBe(3);

  const merged = await autoplay(
    folder,
    'merge',
    ...['part3', 'part1', 'part2'].map(path),
    '--db',
    path('all'),
    '--no-report',
    '--json',
  );
  expect([merged.code, merged.json]).toMatchObject([
    0,
    { digest: whole.digest, games: whole.games, gates: JSON.parse(JSON.stringify(whole.gates)) },
  ]);
  expect(await contentsOf(path('all'))).toEqual(await contentsOf(path('whole')));
});

test('shards in one store merge into it, with an empty shard and an error among them', async () => {
  const keys = { seeds: [2, 3], rotate_seats: false, sweep: undefined, gates: [], set: { fault: 1 } };
  for (const index of [1, 2, 3]) await play('one', { shard: `${index}/3` }, keys);
  const { digest, games } = await play('unsplit', {}, keys);
  expect(await mergeShards([path('one')], { db: path('one') })).toMatchObject({ verdict: 'error', digest, games });
});

test('merge names what is missing, repeated, unfinished or foreign, and stores nothing', async () => {
  await expect(merge('part2')).rejects.toThrow('split is missing shards 1/3, 3/3');
  await expect(merge('part1', 'part2', 'part1')).rejects.toThrow('shard 1/3 is also in');
  await expect(merge('part1', 'whole')).rejects.toThrow('holds no shard');
  await expect(merge('part1', 'absent')).rejects.toThrow('absent.duckdb: there');

  await play('other', { shard: '2/2' }, { seeds: 21 });
  await expect(merge('part1', 'other')).rejects.toThrow(/shards is 2 here, and 3 there\n {2}seeds is 1..21 here/);

  const stop = new AbortController();
  await play('cut', { shard: '3/3', signal: stop.signal, onProgress: () => stop.abort() }).catch(() => {});
  await expect(merge('part1', 'part2', 'cut')).rejects.toThrow('shard 3/3 is unfinished');
  expect(await listBatches({ db: path('refused') })).toEqual([]);

  expect((await play('cut', { shard: '3/3', resume: true })).batch).toBe('split-1');
  expect((await merge('part1', 'part2', 'cut')).digest).toBe(whole.digest);
});

test.each(['0/4', '5/4', '2', '1/0', '1.5/3', '1/99999'])('--shard %s is refused', async (shard) => {
  await expect(play('never', { shard })).rejects.toThrow('Write 2/8');
});

test('until_decided cannot be sharded', async () => {
  const keys = { gates: [{ share: 'capped', at_most: 0.5, confidence: 0.9 }], until_decided: { max_seeds: 40 } };
  await expect(play('never', { shard: '1/2' }, keys)).rejects.toThrow('until_decided');
});

test('shards share out every match once, and each variant evenly', () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(upTo(30), upTo(4), upTo(8), (seeds, variantCount, count) => {
      const variants = Array.from({ length: variantCount }, (_, name) => ({ name, players: [] }));
      const shares = Array.from({ length: count }, (_, at) => [
        ...ownMatches({ seeds: [[1, seeds]], variants, shard: { index: at + 1, count } }),
      ]);
      const ids = shares.flat().map(({ id }) => id);
      expect(ids.sort((a, b) => a - b)).toEqual([...Array(seeds * variantCount).keys()]);
      const ofFirst = shares.map((share) => share.filter(({ variant }) => variant === 0).length);
      expect(Math.max(...ofFirst) - Math.min(...ofFirst)).toBeLessThanOrEqual(1);
    }),
  );
});
