import { BIGINT, BOOLEAN, DOUBLE, DuckDBDataChunk, INTEGER, LIST, listValue, VARCHAR } from '@duckdb/node-api';
import duckdb from '@duckdb/node-bindings';
import { foldCase } from '../match/names.ts';
import type { Results } from '../match/results.ts';
import { ensureColumns, type StoredColumn } from './columns.ts';
import type { Store } from './store.ts';
import { type Cell, type ColumnData, schemaOf, TABLE_NAMES, type TableData, type TableName } from './tables.ts';

/** The rows in one of DuckDB's vectors. */
const CHUNK_ROWS = 2048;

const TYPES = { INTEGER, BIGINT, DOUBLE, BOOLEAN, VARCHAR, 'INTEGER[]': LIST(INTEGER) };

const validity = new Int32Array(CHUNK_ROWS / 32);
const narrowed = { INTEGER: new Int32Array(CHUNK_ROWS), BOOLEAN: new Uint8Array(CHUNK_ROWS) };

/** The size of DuckDB's duckdb_string_t. */
const TEXT_ENTRY_WORDS = 4;
const textEntries = new Int32Array(CHUNK_ROWS * TEXT_ENTRY_WORDS);
const sourceRows = new Int32Array(CHUNK_ROWS);

/** Copies values straight into a vector's memory, which is several times faster than appending them one by one. */
function writeNumbers(vector: duckdb.Vector, type: string, values: Float64Array): void {
  let data: ArrayBufferView = values;
  if (type === 'BIGINT') data = BigInt64Array.from(values, (value) => BigInt(value || 0));
  else if (type === 'INTEGER' || type === 'BOOLEAN') {
    narrowed[type].set(values);
    data = narrowed[type];
  }
  duckdb.copy_data_to_vector(vector, 0, data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
  validity.fill(-1);
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) validity[row >> 5] &= ~(1 << row);
}

/**
 * A call into DuckDB costs far more than a copy, and texts repeat. So each is handed over once, and the entry that
 * DuckDB makes for it, which holds or points to the text, is copied to its other rows.
 */
function writeTexts(vector: duckdb.Vector, values: Cell[]): void {
  const firstRows = new Map<string, number>();
  validity.fill(-1);
  for (let row = 0; row < values.length; row++) {
    const text = values[row];
    sourceRows[row] = typeof text === 'string' ? (firstRows.get(text) ?? row) : row;
    if (typeof text !== 'string') validity[row >> 5] &= ~(1 << row);
    else if (sourceRows[row] === row) {
      firstRows.set(text, row);
      duckdb.vector_assign_string_element(vector, row, text);
    }
  }
  const bytes = values.length * TEXT_ENTRY_WORDS * Int32Array.BYTES_PER_ELEMENT;
  new Uint8Array(textEntries.buffer).set(duckdb.vector_get_data(vector, bytes));
  for (let row = 0; row < values.length; row++) {
    for (let word = 0; word < TEXT_ENTRY_WORDS; word++) {
      textEntries[row * TEXT_ENTRY_WORDS + word] = textEntries[sourceRows[row] * TEXT_ENTRY_WORDS + word];
    }
  }
  duckdb.copy_data_to_vector(vector, 0, textEntries.buffer, 0, bytes);
}

function writeColumn(chunk: DuckDBDataChunk, index: number, data: ColumnData | undefined, start: number): void {
  const end = start + chunk.rowCount;
  if (data?.type === 'INTEGER[]') {
    chunk.setColumnValues(index, (data.values as number[][]).slice(start, end).map(listValue));
    return;
  }
  const vector = duckdb.data_chunk_get_vector(chunk.chunk, index);
  if (!data) validity.fill(0);
  else if (Array.isArray(data.values)) writeTexts(vector, data.values.slice(start, end));
  else writeNumbers(vector, data.type, data.values.subarray(start, end));
  duckdb.vector_ensure_validity_writable(vector);
  duckdb.copy_data_to_vector_validity(vector, 0, validity.buffer, 0, validity.byteLength);
}

export function* chunksOf(parts: readonly TableData[], columns: readonly StoredColumn[]): Generator<DuckDBDataChunk> {
  // One chunk is reused: its memory is DuckDB's, which the garbage collector is slow to give back.
  const chunk = DuckDBDataChunk.create(columns.map(({ type }) => TYPES[type]));
  for (const part of parts) {
    const byName = new Map(part.columns.map((column) => [foldCase(column.name), column]));
    const given = columns.map(({ name }) => byName.get(foldCase(name)));
    for (let start = 0; start < part.rows; start += CHUNK_ROWS) {
      chunk.reset();
      chunk.rowCount = Math.min(CHUNK_ROWS, part.rows - start);
      for (const [index, data] of given.entries()) writeColumn(chunk, index, data, start);
      yield chunk;
    }
  }
}

/** Stores some matches in one transaction, so each is stored whole or not at all. */
export async function appendResults(store: Store, batchId: number, results: readonly Results[]): Promise<void> {
  const tables: { table: TableName; parts: TableData[]; columns: StoredColumn[] }[] = [];
  for (const table of TABLE_NAMES) {
    const parts = results.map((some) => some[table]).filter(({ rows }) => rows > 0);
    if (parts.length === 0) continue;
    tables.push({
      table,
      parts,
      columns: await ensureColumns(
        store,
        batchId,
        table,
        parts.flatMap((part) => part.columns),
      ),
    });
  }
  await store.transaction(async () => {
    for (const { table, parts, columns } of tables) {
      const appender = await store.connection.createAppender(table, schemaOf(batchId), 'store');
      for (const chunk of chunksOf(parts, columns)) appender.appendDataChunk(chunk);
      appender.closeSync();
    }
  });
}
