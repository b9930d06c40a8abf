import { type Cell, type ColumnData, TABLE_NAMES, type TableName } from '../store/tables.ts';
import type { Results } from './results.ts';

/** Each column's numbers follow the header, in its order. Where there are `cells`, they are places in that list. */
export type PackedHeader = Record<
  TableName,
  { rows: number; columns: (Omit<ColumnData, 'values'> & { cells?: Cell[] })[] }
>;

const NUMBER_BYTES = Float64Array.BYTES_PER_ELEMENT;
const LENGTH_BYTES = 4;

const numbersStart = (headerBytes: number): number =>
  Math.ceil((LENGTH_BYTES + headerBytes) / NUMBER_BYTES) * NUMBER_BYTES;

function distinctCells(values: readonly Cell[]): { cells: Cell[]; places: Float64Array } {
  const known = new Map<Cell, number>();
  const places = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    let place = known.get(values[row]);
    if (place === undefined) {
      place = known.size;
      known.set(values[row], place);
    }
    places[row] = place;
  }
  return { cells: [...known.keys()], places };
}

function cellsAt(cells: readonly Cell[], places: Float64Array): Cell[] {
  const values = new Array<Cell>(places.length);
  for (let row = 0; row < places.length; row++) values[row] = cells[places[row] | 0];
  return values;
}

/** Results as one block of bytes, which crosses threads, processes and machines without being taken apart. */
export function packResults(results: Results): Uint8Array<ArrayBuffer> {
  const numbers: Float64Array[] = [];
  const describe = ({ name, type, values }: ColumnData): PackedHeader[TableName]['columns'][number] => {
    const { cells, places } = Array.isArray(values) ? distinctCells(values) : { cells: undefined, places: values };
    numbers.push(places);
    return { name, type, cells };
  };
  const tables = TABLE_NAMES.map((table) => {
    const { rows, columns } = results[table];
    return [table, { rows, columns: columns.map(describe) }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(tables)));

  let offset = numbersStart(header.length);
  const bytes = new Uint8Array(numbers.reduce((total, { byteLength }) => total + byteLength, offset));
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  bytes.set(header, LENGTH_BYTES);
  for (const values of numbers) {
    new Float64Array(bytes.buffer, offset).set(values);
    offset += values.byteLength;
  }
  return bytes;
}

/** @param check Sees the header first, when the bytes came from outside this machine. */
export function unpackResults(packed: Uint8Array, check = (header: unknown) => header as PackedHeader): Results {
  // Doubles can be read in place only where they are aligned.
  const { buffer, byteOffset, byteLength } = packed.byteOffset % NUMBER_BYTES === 0 ? packed : new Uint8Array(packed);
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  const headerBytes = bytes.readUint32LE(0);
  const header = check(JSON.parse(bytes.toString('utf8', LENGTH_BYTES, LENGTH_BYTES + headerBytes)));

  let offset = numbersStart(headerBytes);
  const nextNumbers = (rows: number): Float64Array => {
    const start = offset;
    offset += rows * NUMBER_BYTES;
    if (offset > byteLength) throw new RangeError('the results are cut short');
    return new Float64Array(buffer, byteOffset + start, rows);
  };
  const tables = TABLE_NAMES.map((table) => {
    const { rows, columns } = header[table];
    const filled = columns.map(({ name, type, cells }) => {
      const numbers = nextNumbers(rows);
      return { name, type, values: cells ? cellsAt(cells, numbers) : numbers };
    });
    return [table, { rows, columns: filled }];
  });
  return Object.fromEntries(tables);
}
