import { CellCoder, type ColumnData, numberColumn, type TableData } from '../store/column-data.ts';
import { BATCH_TABLES, type Cell, type ColumnType, type TableName } from '../store/tables.ts';
import { foldCase, LABEL_PREFIX } from './names.ts';

const FIRST_CAPACITY = 64;
const MOST_KEPT = 2000;
const LONGEST_KEPT = 2 ** 17;

/** Columns' buffers, kept for the next job, which then need not grow its own. */
export class SpareBuffers {
  private readonly byName = new Map<string, Float64Array>();

  /** Room for at least `length` numbers. What it holds is left over from before. */
  take(name: string, length: number): Float64Array {
    const spare = this.byName.get(name);
    this.byName.delete(name);
    return spare && spare.length >= length ? spare : new Float64Array(length);
  }

  /** Nothing may read the buffer afterwards. */
  keep(name: string, buffer: Float64Array): void {
    if (this.byName.size === MOST_KEPT) this.byName.clear();
    if (buffer.length <= LONGEST_KEPT) this.byName.set(name, buffer);
  }
}

const spares = new SpareBuffers();

class ColumnBuilder {
  private numbers: Float64Array;
  /** The rows before this one hold a value, or NaN for NULL. */
  private filled = 0;
  readonly coder: CellCoder;

  constructor(
    private readonly table: TableName,
    private readonly name: string,
    private readonly type: ColumnType,
  ) {
    this.numbers = spares.take(`${table}.${name}`, FIRST_CAPACITY);
    this.coder = new CellCoder(type);
  }

  /** The column's numbers, of which the caller must set those from `start` up to `end`. */
  claim(start: number, end: number): Float64Array {
    if (end > this.numbers.length) {
      const larger = new Float64Array(2 * end);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    if (this.filled < start) this.numbers.fill(Number.NaN, this.filled, start);
    this.filled = end;
    return this.numbers;
  }

  set(row: number, cell: Cell): void {
    this.claim(row, row + 1)[row] = this.coder.numberOf(cell);
  }

  build(rows: number): ColumnData {
    const column = numberColumn(this.name, this.type, this.claim(rows, rows).subarray(0, rows));
    spares.keep(`${this.table}.${this.name}`, this.numbers);
    return { ...column, cells: this.coder.cells };
  }
}

type FixedName<Table extends TableName> = keyof (typeof BATCH_TABLES)[Table] & string;

/** Gathers rows for one of a batch's tables, column by column. A cell that is never set is NULL. */
export class TableBuilder<Table extends TableName> {
  rows = 0;
  private readonly byFoldedName = new Map<string, ColumnBuilder>();
  private readonly bySpelling = new Map<string, ColumnBuilder>();

  constructor(private readonly table: Table) {
    for (const [name, type] of Object.entries(BATCH_TABLES[table])) this.column(name, type);
  }

  addRow(cells: { readonly [Name in FixedName<Table>]?: Cell }): void {
    for (const name in cells) this.column(name).set(this.rows, cells[name as FixedName<Table>]);
    this.rows++;
  }

  /** Sets a metric or a label in the last row. */
  setReading(name: string, value: number | string): void {
    const column = typeof value === 'string' ? this.column(LABEL_PREFIX + name, 'VARCHAR') : this.column(name);
    column.set(this.rows - 1, value);
  }

  /** Adds `count` rows at once, from columns of numbers. A single number stands for all the rows. */
  addNumberRows(count: number, columns: Iterable<readonly [string, ArrayLike<number> | number]>): void {
    const end = this.rows + count;
    for (const [name, values] of columns) {
      const numbers = this.column(name).claim(this.rows, end);
      if (typeof values === 'number') numbers.fill(values, this.rows, end);
      else numbers.set(values, this.rows);
    }
    this.rows = end;
  }

  column(name: string, type: ColumnType = 'DOUBLE'): ColumnBuilder {
    let column = this.bySpelling.get(name);
    if (!column) {
      column = this.byFoldedName.get(foldCase(name)) ?? new ColumnBuilder(this.table, name, type);
      this.byFoldedName.set(foldCase(name), column);
      this.bySpelling.set(name, column);
    }
    return column;
  }

  /** Gives the table. The builder is spent, since its buffers go on to the next one. */
  build(): TableData {
    const table = {
      rows: this.rows,
      columns: [...this.byFoldedName.values()].map((column) => column.build(this.rows)),
    };
    this.byFoldedName.clear();
    this.bySpelling.clear();
    return table;
  }
}
