import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ResultsBuilder } from '../../../batch/match/results.ts';
import { appendResults } from '../../../batch/store/append.ts';
import { createBatchTables } from '../../../batch/store/columns.ts';
import { readColumns } from '../../../batch/store/read-chunk.ts';
import { withScratchStore } from '../../../batch/store/store-file.ts';

test('columns that are read whole are those that DuckDB gives one by one', () =>
  withScratchStore(async (store) => {
    const result = await store.connection.run(`
      SELECT n::INTEGER, n / 7, nullif(n % 9, 0)::INTEGER, nullif(n % 70, 0) / 2, NULL::INTEGER, n::VARCHAR, n > 5
      FROM range(2500) AS numbers(n)`);
    expect(result.chunkCount).toBe(2);
    for (const chunk of [result.getChunk(0), result.getChunk(1)]) {
      expect(readColumns(chunk).map((column) => Array.from(column))).toEqual(chunk.getColumns());
    }
  }));

test('short, long, repeated and missing texts are stored as they are, across chunks', () =>
  withScratchStore(async (store) => {
    const texts = [undefined, ...fc.sample(fc.string({ unit: 'grapheme', maxLength: 20 }), 40)];
    const logs = Array.from({ length: 5000 }, (_, id) => texts[(id * id) % texts.length]);
    const results = new ResultsBuilder();
    for (const [id, log] of logs.entries()) {
      results.addError({ id, variant: 'base', seed: id, rotation: 0 }, { message: 'fell', log });
    }
    await createBatchTables(store, 1, { matches: [], seats: [] });
    await appendResults(store, 1, [results.build()]);
    const stored = await store.all('SELECT log FROM store.batch_1.errors ORDER BY match_id');
    expect(stored.map(({ log }) => log ?? undefined)).toEqual(logs);
  }));
