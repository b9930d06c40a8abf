import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Results } from '../match/results.ts';
import { chunksOf } from './chunks.ts';
import type { TableData } from './column-data.ts';
import { ensureColumns, type StoredColumn } from './columns.ts';
import { isNarrow, STORED_TABLE_NAMES, type StoredTable } from './layout.ts';
import type { Store } from './store.ts';
import { schemaOf, type TableName } from './tables.ts';
import { countTopics, Topics } from './topics.ts';

/** An appender blocks this thread while it hands its rows on, and meanwhile no worker gets its next job. */
const CELLS_AT_ONCE = 500_000;

function partsByTable(results: readonly Results[], topics: Topics): Record<StoredTable, TableData[]> {
  const partsOf = (table: TableName): TableData[] => results.map((some) => some[table]).filter(({ rows }) => rows > 0);
  const events = partsOf('events').map((part) => topics.replaceTexts(part));
  return {
    matches: partsOf('matches'),
    seats: partsOf('seats'),
    turn_rows: partsOf('turns'),
    event_rows: events,
    topics: events.length > 0 ? [topics.build()] : [],
    errors: partsOf('errors'),
  };
}

function* columnsNeeded(table: StoredTable, parts: readonly TableData[]): Generator<StoredColumn> {
  for (const { name, type, values } of parts.flatMap(({ columns }) => columns)) {
    const staysWhole = isNarrow(table) && type === 'DOUBLE' && !(values instanceof Float64Array);
    yield { name, type: staysWhole ? 'INTEGER' : type };
  }
}

/** Stores some matches in one transaction, so each is stored whole or not at all. */
export async function appendResults(store: Store, batchId: number, results: readonly Results[]): Promise<void> {
  const parts = partsByTable(results, new Topics(await countTopics(store, batchId)));
  const tables = new Map<StoredTable, StoredColumn[]>();
  await store.transaction(async () => {
    for (const table of STORED_TABLE_NAMES.filter((table) => parts[table].length > 0)) {
      tables.set(table, await ensureColumns(store, batchId, table, columnsNeeded(table, parts[table])));
    }
  });
  await store.transaction(async () => {
    for (const [table, columns] of tables) {
      const appender = await store.connection.createAppender(table, schemaOf(batchId), 'store');
      let cells = 0;
      for (const chunk of chunksOf(parts[table], columns)) {
        appender.appendDataChunk(chunk);
        cells += chunk.rowCount * columns.length;
        if (cells < CELLS_AT_ONCE) continue;
        cells = 0;
        appender.flushSync();
        await letOthersRun();
      }
      appender.closeSync();
    }
  });
}
