import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../../sim/core/input-error.ts';
import { messageOf } from '../../run/run-error.ts';
import type { Store } from '../../store/store.ts';
import type { LogFile } from '../log-file.ts';
import type { Bytes } from './bytes.ts';
import { addValue } from './document.ts';
import { parseJson } from './json.ts';

/** Reads a Parquet file. Where other formats name a line, it names the row, from 1. */
export async function readParquet(bytes: Bytes, file: LogFile, store: Store, folder: string): Promise<void> {
  // DuckDB needs an unpacked file in which it can seek, and would take a name with * or [ as a pattern.
  const copy = join(folder, 'table.parquet');
  await pipeline(bytes.all, createWriteStream(copy));
  const refuse = (error: unknown): never => {
    const cause = messageOf(error).split('\n')[0].replaceAll(copy, file.path);
    throw new InputError(`${file.path}: this Parquet file cannot be read (${cause}). Export it again.`);
  };
  file.isTyped = true;
  file.mark = 'point';
  // Its own connection, since rows are staged while it streams. The cache would mistake each copy for the last.
  const connection = await store.connect();
  try {
    await connection.run('SET enable_external_file_cache = false');
    const source = 'read_parquet(?, hive_partitioning = false)';
    const result = await connection.stream(`SELECT to_json("#row") FROM ${source} "#row"`, [copy]).catch(refuse);
    let row = 0;
    for (;;) {
      const chunk = await result.fetchChunk().catch(refuse);
      if (!chunk?.rowCount) break;
      for (const json of chunk.getColumnValues(0))
        addValue(parseJson(json as string, file, ++row) as Record<string, unknown>, file, row);
      await file.sink.keepUp();
    }
    // A stream that fails part of the way just ends.
    const [{ rows }] = await store.all<{ rows: number }>(`SELECT count(*) AS rows FROM ${source}`, [copy]);
    if (row < rows) refuse(`it is damaged after row ${row} of ${rows}`);
  } finally {
    connection.closeSync();
  }
}
