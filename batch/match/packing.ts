import { type ColumnData, NUMBER_ARRAYS, type Numbers, presenceBytes } from '../store/column-data.ts';
import { TABLE_NAMES, type TableName } from '../store/tables.ts';
import type { Results } from './results.ts';

/** Each column's numbers follow the header in its order, and after them its `present` bits if it has NULLs. */
export interface PackedColumn extends Pick<ColumnData, 'name' | 'type' | 'cells'> {
  width: keyof typeof NUMBER_ARRAYS;
  hasNulls: boolean;
}

export type PackedHeader = Record<TableName, { rows: number; columns: PackedColumn[] }>;

const ALIGNMENT = Float64Array.BYTES_PER_ELEMENT;
const LENGTH_BYTES = 4;

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** Results as one block of bytes, which crosses threads, processes and machines without being taken apart. */
export function packResults(results: Results): Uint8Array<ArrayBuffer> {
  const arrays: ArrayBufferView[] = [];
  const describe = ({ name, type, cells, values, present }: ColumnData): PackedColumn => {
    arrays.push(values);
    if (present) arrays.push(present);
    return { name, type, cells, width: values.BYTES_PER_ELEMENT as PackedColumn['width'], hasNulls: !!present };
  };
  const tables = TABLE_NAMES.map((table) => {
    const { rows, columns } = results[table];
    return [table, { rows, columns: columns.map(describe) }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(tables)));

  let offset = aligned(LENGTH_BYTES + header.length);
  const bytes = new Uint8Array(arrays.reduce((total, { byteLength }) => total + aligned(byteLength), offset));
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  bytes.set(header, LENGTH_BYTES);
  for (const { buffer, byteOffset, byteLength } of arrays) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += aligned(byteLength);
  }
  return bytes;
}

/** @param check Sees the header first, when the bytes came from outside this machine. */
export function unpackResults(packed: Uint8Array, check = (header: unknown) => header as PackedHeader): Results {
  // Numbers can be read in place only where they are aligned.
  const { buffer, byteOffset, byteLength } = packed.byteOffset % ALIGNMENT === 0 ? packed : new Uint8Array(packed);
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  const headerBytes = bytes.readUint32LE(0);
  const header = check(JSON.parse(bytes.toString('utf8', LENGTH_BYTES, LENGTH_BYTES + headerBytes)));

  let offset = aligned(LENGTH_BYTES + headerBytes);
  const take = (length: number): number => {
    const start = offset;
    offset += aligned(length);
    if (offset > byteLength) throw new RangeError('the results are cut short');
    return byteOffset + start;
  };
  const tables = TABLE_NAMES.map((table) => {
    const { rows, columns } = header[table];
    const filled = columns.map(({ name, type, cells, width, hasNulls }): ColumnData => {
      const values: Numbers = new NUMBER_ARRAYS[width](buffer as ArrayBuffer, take(rows * width), rows);
      const present = hasNulls ? new Uint8Array(buffer, take(presenceBytes(rows)), presenceBytes(rows)) : undefined;
      return { name, type, values, present, cells };
    });
    return [table, { rows, columns: filled }];
  });
  return Object.fromEntries(tables);
}
