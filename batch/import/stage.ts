import { InputError } from '../../sim/core/input-error.ts';
import { LIMITS } from '../limits.ts';
import { foldCase, matchNameProblem, seatNameProblem } from '../match/names.ts';
import type { Store } from '../store/store.ts';
import { ColumnMap, keyOf, meaningOf } from './column-names.ts';
import { KeyColumn } from './key-column.ts';
import type { ReadOptions } from './options.ts';
import { RowBuffer } from './row-buffer.ts';
import { type ColumnSummary, Remarks } from './summary.ts';
import { ValueColumn } from './value-column.ts';

const FLUSH_AT_CELLS = 250_000;

export type Column = KeyColumn | ValueColumn;

/** The rows of all the files, in a database of their own, where they can be sorted without being held in memory. */
export class Stage {
  readonly remarks = new Remarks();
  readonly map: ColumnMap;
  readonly buffer: RowBuffer;
  readonly valueColumns: ValueColumn[] = [];
  private readonly columns = new Map<string, Column>();

  constructor(
    readonly store: Store,
    readonly options: ReadOptions,
  ) {
    this.map = new ColumnMap(options.map);
    this.buffer = new RowBuffer(store);
  }

  /** The column with this name, which the files share. */
  column(header: string, name: string, place: string): Column {
    const key = keyOf(name);
    const meaning = meaningOf(name);
    const identity = key ?? `${meaning.perMatch ? 'match' : 'seat'} ${foldCase(meaning.name)}`;
    const known = this.columns.get(identity);
    if (known) return known;

    const column = key ? new KeyColumn(header, key) : new ValueColumn(header, meaning, this.valueColumns.length);
    if (column instanceof ValueColumn) {
      const problem = (meaning.perMatch ? matchNameProblem : seatNameProblem)(meaning.name);
      if (problem) throw new InputError(`${place}: ${problem} --map NEW=OLD renames a column.`);
      if (this.valueColumns.push(column) > LIMITS.metricsPerGame) {
        throw new InputError(
          `${place}: there are more than ${LIMITS.metricsPerGame} metrics and labels, which is the limit. Remove some columns.`,
        );
      }
    }
    this.columns.set(identity, column);
    return column;
  }

  /** Readers call this between pieces of a file. */
  async keepUp(): Promise<void> {
    this.options.signal?.throwIfAborted();
    if (this.buffer.cells >= FLUSH_AT_CELLS) await this.buffer.flush();
  }

  /** Stages the last rows, and settles what each column is. */
  async finish(rows: number): Promise<ColumnSummary[]> {
    this.map.checkUsed();
    await this.buffer.flush();
    return [...this.columns.values()].map((column) => column.settle(rows, this.remarks));
  }

  /** A staged column, as SQL. One that never had a value does not exist. */
  sql(column: string): string {
    return this.buffer.has(column) ? column : 'NULL';
  }
}
