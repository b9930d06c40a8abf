import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { runExperiment } from '../../../app/index.ts';
import { countGames, createBatch, findBatch } from '../../../batch/store/batches.ts';
import { copyMatches } from '../../../batch/store/copy.ts';
import { FORMAT_VERSION } from '../../../batch/store/format.ts';
import { StoreFile } from '../../../batch/store/store-file.ts';
import { describeStore } from '../../../scripts/store-contents.ts';
import { autoplay, diceGame, projectRoot } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

const versions = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

const fixture = (version, ending) =>
  gunzipSync(readFileSync(join(projectRoot, 'tests', 'fixtures', 'stores', `format-${version}.${ending}.gz`)));

// scripts/store-fixture.ts makes these. Later releases may add fields and columns, but lose or change none.
test.each(versions)('a store of format %i opens whole, and takes new batches', async (version) => {
  const db = join(scratchFolder({ 'old.duckdb': fixture(version, 'duckdb') }), 'old.duckdb');
  const expected = JSON.parse(fixture(version, 'json'));
  expect(expected.length).toBeGreaterThanOrEqual(5);

  await runExperiment({ game: diceGame }, { db, workers: 1 });
  expect(await describeStore(db)).toMatchObject([...expected, { listing: { batch: `dice-${expected.length + 1}` } }]);
});

test.each(versions)(
  'a store of format %i is read whole where it cannot be written, and is left as it was',
  async (version) => {
    const shelf = scratchFolder({ 'old.duckdb': fixture(version, 'duckdb') });
    const db = join(shelf, 'old.duckdb');
    chmodSync(db, 0o444);
    chmodSync(shelf, 0o555);
    try {
      expect(await describeStore(db)).toMatchObject(JSON.parse(fixture(version, 'json')));
      expect((await autoplay(scratchFolder(), 'report', 'before', '--db', db, '--report', 'page.html')).code).toBe(0);
      expect(readFileSync(db).equals(fixture(version, 'duckdb'))).toBe(true);
    } finally {
      chmodSync(shelf, 0o755);
    }
  },
);

test.each(versions)('a shard of format %i is copied into a new store, as merge does', async (version) => {
  const folder = scratchFolder({ 'old.duckdb': fixture(version, 'duckdb') });
  const source = new StoreFile(join(folder, 'old.duckdb'));
  const shard = await source.read((store) => findBatch(store, 'split'));
  const games = await new StoreFile(join(folder, 'new.duckdb')).write(async (store) => {
    await source.attach(store, 'shard', 'READ_ONLY');
    const batch = await createBatch(store, shard);
    await copyMatches(store, [{ database: 'shard', id: shard.id }], batch.id);
    return countGames(store, batch);
  });
  expect(games.played).toBe(4);
});
