import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../../sim/core/input-error.ts';
import { messageOf } from '../../run-error.ts';
import { withWorkspace } from '../../store/workspace.ts';
import type { Table } from '../table.ts';
import type { Bytes } from './bytes.ts';
import { ObjectReader } from './json-lines.ts';

/** Reads a Parquet file. Where other formats name a line, it names the row, from 1. */
export function readParquet(bytes: Bytes, table: Table): Promise<void> {
  return withWorkspace(async (store, folder) => {
    // DuckDB needs an unpacked file in which it can seek, and would take a name with * or [ as a pattern.
    const copy = join(folder, 'table.parquet');
    await pipeline(bytes.all, createWriteStream(copy));
    const refuse = (error: unknown): never => {
      const cause = messageOf(error).split('\n')[0].replaceAll(copy, table.path);
      throw new InputError(`${table.path}: this Parquet file cannot be read (${cause}). Export it again.`);
    };
    const result = await store.connection
      .stream('SELECT to_json("#row") FROM read_parquet(?, hive_partitioning = false) "#row"', [copy])
      .catch(refuse);
    const reader = new ObjectReader(table);
    let row = 0;
    for (;;) {
      const chunk = await result.fetchChunk().catch(refuse);
      if (!chunk?.rowCount) break;
      for (const json of chunk.getColumnValues(0)) reader.read(json as string, ++row);
      await table.stage.keepUp();
    }
    // A stream that fails part of the way just ends.
    const [{ rows }] = await store.all<{ rows: number }>('SELECT count(*) AS rows FROM read_parquet(?)', [copy]);
    if (row < rows) refuse(`it is damaged after row ${row} of ${rows}`);
    reader.finish();
  });
}
