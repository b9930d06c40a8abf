import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { runExperiment } from '../../../app/index.ts';
import { FORMAT_VERSION } from '../../../batch/store/format.ts';
import { describeStore } from '../../../scripts/store-contents.ts';
import { diceGame, projectRoot } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

const versions = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

// scripts/store-fixture.ts makes these. Later releases may add fields and columns, but lose or change none.
test.each(versions)('a store of format %i opens whole, and takes new batches', async (version) => {
  const fixture = (ending) =>
    gunzipSync(readFileSync(join(projectRoot, 'tests', 'fixtures', 'stores', `format-${version}.${ending}.gz`)));
  const db = join(scratchFolder({ 'old.duckdb': fixture('duckdb') }), 'old.duckdb');
  const expected = JSON.parse(fixture('json'));
  expect(expected).toHaveLength(5);

  await runExperiment({ game: diceGame }, { db, workers: 1 });
  expect(await describeStore(db)).toMatchObject([...expected, { listing: { batch: 'dice-6' } }]);
});
