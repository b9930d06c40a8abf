import { chunksOf } from '../../store/chunks.ts';
import { type ColumnData, columnOfCells, numberColumn } from '../../store/column-data.ts';
import type { StoredColumn } from '../../store/columns.ts';
import type { Store } from '../../store/store.ts';
import { limitMemory } from '../../store/workspace.ts';

const FIRST_CAPACITY = 1024;

/** Gathers rows for the staging table, `rows`, which gains a column when a cell first needs it. */
export class RowBuffer {
  /** The columns that the table has. */
  readonly columns: StoredColumn[] = [];
  private rows = 0;
  private readonly numbers = new Map<string, Float64Array>();
  private readonly texts = new Map<string, string[]>();

  constructor(private readonly store: Store) {}

  get cells(): number {
    return this.rows * (this.numbers.size + this.texts.size);
  }

  has(column: string): boolean {
    return this.columns.some(({ name }) => name === column);
  }

  setNumber(column: string, value: number): void {
    this.reserve(column)[this.rows] = value;
  }

  setText(column: string, text: string): void {
    let texts = this.texts.get(column);
    if (!texts) {
      texts = [];
      this.texts.set(column, texts);
    }
    texts[this.rows] = text;
  }

  endRow(): void {
    this.rows++;
  }

  async flush(): Promise<void> {
    const { rows, store } = this;
    if (rows === 0) return;
    const columns: ColumnData[] = [];
    for (const name of this.numbers.keys())
      columns.push(numberColumn(name, 'DOUBLE', this.reserve(name).subarray(0, rows)));
    for (const [name, values] of this.texts) {
      values.length = rows;
      columns.push(columnOfCells(name, 'VARCHAR', values));
    }
    for (const { name, type } of columns.filter(({ name }) => !this.has(name))) {
      const isFirst = this.columns.push({ name, type }) === 1;
      await store.run(isFirst ? `CREATE TABLE rows (${name} ${type})` : `ALTER TABLE rows ADD ${name} ${type}`);
      await limitMemory(store, this.columns.length);
    }
    const appender = await store.connection.createAppender('rows');
    for (const chunk of chunksOf([{ rows, columns }], this.columns)) appender.appendDataChunk(chunk);
    appender.closeSync();

    for (const numbers of this.numbers.values()) numbers.fill(Number.NaN);
    this.texts.clear();
    this.rows = 0;
  }

  private reserve(column: string): Float64Array {
    const numbers = this.numbers.get(column);
    if (numbers && this.rows < numbers.length) return numbers;
    const larger = new Float64Array(Math.max(FIRST_CAPACITY, 2 * this.rows)).fill(Number.NaN);
    larger.set(numbers ?? []);
    this.numbers.set(column, larger);
    return larger;
  }
}
