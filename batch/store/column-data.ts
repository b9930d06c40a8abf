import type { Cell, ColumnType } from './tables.ts';

/** By the bytes that one number takes. */
export const NUMBER_ARRAYS = { 1: Int8Array, 2: Int16Array, 4: Int32Array, 8: Float64Array } as const;

export type Numbers = Int8Array | Int16Array | Int32Array | Float64Array;

/** A column on its way to the store. */
export interface ColumnData {
  name: string;
  type: ColumnType;
  /** In the narrowest array that holds them exactly. Where there are `cells`, they are places in that list. */
  values: Numbers;
  /** A bit for each row, which is 0 for NULL. It is left out when no row is. */
  present?: Uint8Array;
  /** The distinct texts or lists of a column that holds those. */
  cells?: Cell[];
}

export interface TableData {
  rows: number;
  columns: ColumnData[];
}

export const holdsCells = (type: ColumnType): boolean => type === 'VARCHAR' || type === 'INTEGER[]';

export const presenceBytes = (rows: number): number => Math.ceil(rows / 8);

export function isPresent({ present }: ColumnData, row: number): boolean {
  return present === undefined || (present[row >> 3] & (1 << (row & 7))) !== 0;
}

let wholes = new Int32Array(0);

/** @param numbers NaN is NULL. They are copied. */
export function numberColumn(name: string, type: ColumnType, numbers: Float64Array): ColumnData {
  const rows = numbers.length;
  if (wholes.length < rows) wholes = new Int32Array(2 * rows);
  const narrowed = wholes;
  let present: Uint8Array | undefined;
  let areWhole = true;
  let usedBits = 0;
  for (let row = 0; row < rows; row++) {
    const value = numbers[row];
    const whole = value | 0;
    narrowed[row] = whole;
    usedBits |= whole ^ (whole >> 31);
    if (whole === value) continue;
    if (Number.isNaN(value)) {
      present ??= new Uint8Array(presenceBytes(rows)).fill(0xff);
      present[row >> 3] &= ~(1 << (row & 7));
    } else areWhole = false;
  }
  if (!areWhole) return { name, type, values: numbers.slice(), present };
  const Narrowest = usedBits < 2 ** 7 ? Int8Array : usedBits < 2 ** 15 ? Int16Array : Int32Array;
  return { name, type, values: new Narrowest(narrowed.subarray(0, rows)), present };
}

/** Gives each of a column's cells the number that stands for it: its own, or its place among the distinct `cells`. */
export class CellCoder {
  readonly cells?: Cell[];
  private readonly places = new Map<Cell, number>();

  constructor(type: ColumnType) {
    if (holdsCells(type)) this.cells = [];
  }

  /** NaN for NULL. */
  numberOf(cell: Cell): number {
    if (cell === null || cell === undefined) return Number.NaN;
    if (!this.cells) return Number(cell);
    const key = typeof cell === 'object' ? cell.join() : cell;
    let place = this.places.get(key);
    if (place === undefined) {
      place = this.cells.push(cell) - 1;
      this.places.set(key, place);
    }
    return place;
  }
}

/** A column of any type, from its rows' cells. A hole is NULL. */
export function columnOfCells(name: string, type: ColumnType, cells: readonly Cell[]): ColumnData {
  const coder = new CellCoder(type);
  const numbers = new Float64Array(cells.length);
  for (let row = 0; row < cells.length; row++) numbers[row] = coder.numberOf(cells[row]);
  return { ...numberColumn(name, type, numbers), cells: coder.cells };
}

/** The cells of a column that has no NULL. A boolean is 0 or 1. */
export function cellsOf({ columns }: TableData, name: string): unknown[] {
  const { values = [], cells } = columns.find((column) => column.name === name) ?? {};
  return [...values].map((value) => (cells ? cells[value] : value));
}
