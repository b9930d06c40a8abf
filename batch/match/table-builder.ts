import { BATCH_TABLES, type Cell, type ColumnType, type TableData, type TableName } from '../store/tables.ts';
import { foldCase, LABEL_PREFIX } from './names.ts';

const FIRST_CAPACITY = 64;

class ColumnBuilder {
  private numbers?: Float64Array;
  private readonly cells: Cell[] = [];

  constructor(
    readonly name: string,
    readonly type: ColumnType,
  ) {
    if (type !== 'VARCHAR' && type !== 'INTEGER[]') this.numbers = new Float64Array(FIRST_CAPACITY).fill(Number.NaN);
  }

  set(row: number, value: Cell): void {
    if (this.numbers) this.reserve(row + 1)[row] = Number(value ?? Number.NaN);
    else {
      while (this.cells.length < row) this.cells.push(null);
      this.cells[row] = value;
    }
  }

  fill(start: number, count: number, cellOf: (row: number) => Cell): void {
    if (this.numbers) {
      const numbers = this.reserve(start + count);
      for (let row = 0; row < count; row++) numbers[start + row] = (cellOf(row) as number | undefined) ?? Number.NaN;
    } else for (let row = 0; row < count; row++) this.set(start + row, cellOf(row));
  }

  reserve(rows: number): Float64Array {
    const numbers = this.numbers as Float64Array;
    if (rows <= numbers.length) return numbers;
    this.numbers = new Float64Array(2 * rows).fill(Number.NaN, numbers.length);
    this.numbers.set(numbers);
    return this.numbers;
  }

  values(rows: number): Float64Array | Cell[] {
    if (this.numbers) return this.reserve(rows).subarray(0, rows);
    while (this.cells.length < rows) this.cells.push(null);
    return this.cells;
  }
}

/** Gathers rows for one of a batch's tables, column by column. A cell that is never set is NULL. */
export class TableBuilder<Table extends TableName> {
  rows = 0;
  private readonly byFoldedName = new Map<string, ColumnBuilder>();
  private readonly bySpelling = new Map<string, ColumnBuilder>();

  constructor(table: Table) {
    for (const [name, type] of Object.entries(BATCH_TABLES[table])) this.column(name, type);
  }

  addRow(cells: { readonly [Name in keyof (typeof BATCH_TABLES)[Table]]?: Cell }): void {
    for (const name in cells) this.column(name, 'DOUBLE').set(this.rows, cells[name]);
    this.rows++;
  }

  /** Sets a metric or a label in the last row. */
  setReading(name: string, value: number | string): void {
    const column =
      typeof value === 'string' ? this.column(LABEL_PREFIX + name, 'VARCHAR') : this.column(name, 'DOUBLE');
    column.set(this.rows - 1, value);
  }

  /** Adds `count` rows at once, from columns of numbers. A single number stands for all the rows. */
  addNumberRows(count: number, columns: Iterable<readonly [string, readonly number[] | number]>): void {
    for (const [name, values] of columns) {
      const numbers = this.column(name, 'DOUBLE').reserve(this.rows + count);
      if (typeof values === 'number') numbers.fill(values, this.rows, this.rows + count);
      else numbers.set(values, this.rows);
    }
    this.rows += count;
  }

  /** Adds `count` rows at once, from a function for each column, which is several times faster than `addRow`. */
  addRows(
    count: number,
    columns: { readonly [Name in keyof (typeof BATCH_TABLES)[Table]]: (row: number) => Cell },
  ): void {
    for (const name in columns) this.column(name, 'DOUBLE').fill(this.rows, count, columns[name]);
    this.rows += count;
  }

  build(): TableData {
    const columns = [...this.byFoldedName.values()];
    return {
      rows: this.rows,
      columns: columns.map((column) => ({ name: column.name, type: column.type, values: column.values(this.rows) })),
    };
  }

  private column(name: string, type: ColumnType): ColumnBuilder {
    let column = this.bySpelling.get(name);
    if (!column) {
      column = this.byFoldedName.get(foldCase(name)) ?? new ColumnBuilder(name, type);
      this.byFoldedName.set(foldCase(name), column);
      this.bySpelling.set(name, column);
    }
    return column;
  }
}
