import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Results } from '../match/results.ts';
import { chunksOf } from './chunks.ts';
import { type ColumnData, columnOfCells, isPresent, type TableData } from './column-data.ts';
import { ensureColumns, type StoredColumn } from './columns.ts';
import { isNarrow, STORED_TABLE_NAMES, type StoredTable, storedTableOf, TOPIC_COLUMNS } from './layout.ts';
import type { Store } from './store.ts';
import type { Cell } from './tables.ts';
import { schemaOf, type TableName } from './tables.ts';

/** By row: 0 for NULL, and else one more than its place among the column's texts. */
function codesOf(column: ColumnData | undefined, rows: number): Int32Array {
  const codes = new Int32Array(rows);
  if (!column?.cells?.length) return codes;
  codes.set(column.values);
  for (let row = 0; row < rows; row++) codes[row] = isPresent(column, row) ? codes[row] + 1 : 0;
  return codes;
}

function inner<Value>(maps: Map<Cell, Map<Cell, Value>>, key: Cell): Map<Cell, Value> {
  if (!maps.has(key)) maps.set(key, new Map());
  return maps.get(key) as Map<Cell, Value>;
}

/** Numbers the topics of the events in one write. A later write numbers them anew, so nothing piles up in memory. */
class Topics {
  /** By kind, place and name. */
  private readonly numbers = new Map<Cell, Map<Cell, Map<Cell, number>>>();
  private readonly texts: Cell[][] = [];

  /** @param first How many topics the batch has already. */
  constructor(private readonly first: number) {}

  /** The same events, with a `topic` in place of their texts. */
  replaceTexts({ rows, columns }: TableData): TableData {
    const texts = TOPIC_COLUMNS.map((wanted) => columns.find(({ name }) => name === wanted));
    const codes = texts.map((column) => codesOf(column, rows));
    const [kinds, names, places] = codes;
    // By name, the last row that had it. A name nearly always comes with the same kind and place again.
    const lastRows = new Int32Array(1 + (texts[1]?.cells?.length ?? 0)).fill(-1);
    const values = new Int32Array(rows);
    for (let row = 0; row < rows; row++) {
      const last = lastRows[names[row]];
      lastRows[names[row]] = row;
      if (last >= 0 && kinds[last] === kinds[row] && places[last] === places[row]) values[row] = values[last];
      else values[row] = this.numberOf(texts.map((column, index) => column?.cells?.[codes[index][row] - 1] ?? null));
    }
    const others = columns.filter((column) => !texts.includes(column));
    return { rows, columns: [...others, { name: 'topic', type: 'INTEGER', values }] };
  }

  /** The topics that were met, as rows for their table. */
  build(): TableData {
    const values = Int32Array.from(this.texts.keys(), (index) => this.first + index);
    const texts = TOPIC_COLUMNS.map((name, index) =>
      columnOfCells(
        name,
        'VARCHAR',
        this.texts.map((row) => row[index]),
      ),
    );
    return { rows: values.length, columns: [{ name: 'topic', type: 'INTEGER', values }, ...texts] };
  }

  private numberOf(texts: Cell[]): number {
    const [kind, name, place] = texts;
    const byName = inner(inner(this.numbers, kind), place);
    if (!byName.has(name)) byName.set(name, this.first + this.texts.push(texts) - 1);
    return byName.get(name) as number;
  }
}

export async function countTopics(store: Store, batchId: number): Promise<number> {
  const [{ count }] = await store.all<{ count: number }>(
    `SELECT count(*) AS count FROM ${storedTableOf(batchId, 'topics')}`,
  );
  return count;
}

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
