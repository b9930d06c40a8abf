import type { DuckDBDataChunk, DuckDBMaterializedResult, DuckDBValue } from '@duckdb/node-api';
import duckdb from '@duckdb/node-bindings';

const ARRAY_BY_TYPE = new Map<duckdb.Type, Int32ArrayConstructor | Float64ArrayConstructor>([
  [duckdb.Type.INTEGER, Int32Array],
  [duckdb.Type.DOUBLE, Float64Array],
]);

function readColumn(chunk: DuckDBDataChunk, index: number): ArrayLike<DuckDBValue> {
  const rows = chunk.rowCount;
  const vector = duckdb.data_chunk_get_vector(chunk.chunk, index);
  const Numbers = ARRAY_BY_TYPE.get(duckdb.get_type_id(duckdb.vector_get_column_type(vector)));
  if (!Numbers) return chunk.getColumnValues(index);

  const numbers = new Numbers(new Uint8Array(duckdb.vector_get_data(vector, rows * Numbers.BYTES_PER_ELEMENT)).buffer);
  const validity = duckdb.vector_get_validity(vector, Math.ceil(rows / 64) * 8);
  if (!validity || validity.every((bits) => bits === 0xff)) return numbers;
  const values = new Array<DuckDBValue>(rows).fill(null);
  if (validity.every((bits) => bits === 0)) return values;
  for (let row = 0; row < rows; row++) if (validity[row >> 3] & (1 << (row & 7))) values[row] = numbers[row];
  return values;
}

/** As `chunk.getColumns()`, but with each column of numbers copied whole, not value by value. */
export function readColumns(chunk: DuckDBDataChunk): ArrayLike<DuckDBValue>[] {
  return Array.from({ length: chunk.columnCount }, (_, index) => readColumn(chunk, index));
}

/** The columns of each chunk of a result. */
export function* readChunks(result: DuckDBMaterializedResult): Generator<ArrayLike<DuckDBValue>[]> {
  for (let index = 0; index < result.chunkCount; index++) yield readColumns(result.getChunk(index));
}
