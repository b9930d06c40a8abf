import { BIGINT, BOOLEAN, DOUBLE, DuckDBDataChunk, INTEGER, LIST, VARCHAR } from '@duckdb/node-api';
import duckdb from '@duckdb/node-bindings';
import { foldCase } from '../match/names.ts';
import { type ColumnData, isPresent, type Numbers, presenceBytes, type TableData } from './column-data.ts';
import type { StoredColumn } from './columns.ts';
import type { ColumnType } from './tables.ts';

/** The rows in one of DuckDB's vectors. */
const CHUNK_ROWS = 2048;

const TYPES = { INTEGER, BIGINT, DOUBLE, BOOLEAN, VARCHAR, 'INTEGER[]': LIST(INTEGER) };

const NO_ROWS = new Uint8Array(presenceBytes(CHUNK_ROWS));
const converted = {
  INTEGER: new Int32Array(CHUNK_ROWS),
  DOUBLE: new Float64Array(CHUNK_ROWS),
  BOOLEAN: new Uint8Array(CHUNK_ROWS),
};

/** The size of DuckDB's entry for a text, and for a list: its offset and its length, in 64 bits each. */
const ENTRY_WORDS = 4;
const entries = new Int32Array(CHUNK_ROWS * ENTRY_WORDS);

/** Copying straight into a vector's memory is several times faster than appending values one by one. */
function copyInto(vector: duckdb.Vector, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
  duckdb.copy_data_to_vector(vector, 0, buffer as ArrayBuffer, byteOffset, byteLength);
}

function writeNumbers(vector: duckdb.Vector, type: ColumnType, values: Numbers): void {
  if (type === 'BIGINT') {
    copyInto(
      vector,
      BigInt64Array.from(values, (value) => BigInt(value || 0)),
    );
    return;
  }
  const target = converted[type as keyof typeof converted];
  target.set(values);
  copyInto(vector, target.subarray(0, values.length));
}

/**
 * A call into DuckDB costs far more than a copy, and texts repeat. So each is handed over once, and the entry that
 * DuckDB makes for it, which holds or points to the text, is copied to its other rows.
 */
function writeTexts(vector: duckdb.Vector, column: ColumnData, start: number, rows: number): void {
  const { values, cells = [] } = column;
  const firstRows = new Map<number, number>();
  const sourceRows = converted.INTEGER;
  for (let row = 0; row < rows; row++) {
    sourceRows[row] = row;
    if (!isPresent(column, start + row)) continue;
    const place = values[start + row];
    sourceRows[row] = firstRows.get(place) ?? row;
    if (sourceRows[row] !== row) continue;
    firstRows.set(place, row);
    duckdb.vector_assign_string_element(vector, row, String(cells[place]));
  }
  const used = entries.subarray(0, rows * ENTRY_WORDS);
  new Uint8Array(entries.buffer).set(duckdb.vector_get_data(vector, used.byteLength));
  for (let row = 0; row < rows; row++) {
    for (let word = 0; word < ENTRY_WORDS; word++) {
      entries[row * ENTRY_WORDS + word] = entries[sourceRows[row] * ENTRY_WORDS + word];
    }
  }
  copyInto(vector, used);
}

function writeLists(vector: duckdb.Vector, column: ColumnData, start: number, rows: number): void {
  const items: number[] = [];
  entries.fill(0);
  for (let row = 0; row < rows; row++) {
    const list = isPresent(column, start + row) ? (column.cells?.[column.values[start + row]] as number[]) : [];
    entries[row * ENTRY_WORDS] = items.length;
    entries[row * ENTRY_WORDS + 2] = list.length;
    items.push(...list);
  }
  copyInto(vector, entries.subarray(0, rows * ENTRY_WORDS));
  if (items.length === 0) return;
  duckdb.list_vector_reserve(vector, items.length);
  duckdb.list_vector_set_size(vector, items.length);
  copyInto(duckdb.list_vector_get_child(vector), new Int32Array(items));
}

function writePresence(vector: duckdb.Vector, { buffer, byteOffset, byteLength }: Uint8Array): void {
  duckdb.vector_ensure_validity_writable(vector);
  duckdb.copy_data_to_vector_validity(vector, 0, buffer as ArrayBuffer, byteOffset, byteLength);
}

function writeColumn(vector: duckdb.Vector, type: ColumnType, column: ColumnData, start: number, rows: number): void {
  if (type === 'VARCHAR') writeTexts(vector, column, start, rows);
  else if (type === 'INTEGER[]') writeLists(vector, column, start, rows);
  else writeNumbers(vector, type, column.values.subarray(start, start + rows));
  if (column.present) writePresence(vector, column.present.subarray(presenceBytes(start), presenceBytes(start + rows)));
}

/** Some tables' rows, as chunks with these columns. Each chunk is overwritten by the next. */
export function* chunksOf(parts: Iterable<TableData>, columns: readonly StoredColumn[]): Generator<DuckDBDataChunk> {
  // One chunk is reused: its memory is DuckDB's, which the garbage collector is slow to give back.
  const chunk = DuckDBDataChunk.create(columns.map(({ type }) => TYPES[type]));
  const foldedNames = columns.map(({ name }) => foldCase(name));
  for (const part of parts) {
    const byName = new Map(part.columns.map((column) => [foldCase(column.name), column]));
    for (let start = 0; start < part.rows; start += CHUNK_ROWS) {
      const rows = Math.min(CHUNK_ROWS, part.rows - start);
      chunk.reset();
      chunk.rowCount = rows;
      for (const [index, { type }] of columns.entries()) {
        const vector = duckdb.data_chunk_get_vector(chunk.chunk, index);
        const column = byName.get(foldedNames[index]);
        if (column) writeColumn(vector, type, column, start, rows);
        else writePresence(vector, NO_ROWS);
      }
      yield chunk;
    }
  }
}
