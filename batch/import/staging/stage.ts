import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { foldCase, matchNameProblem, seatNameProblem } from '../../match/names.ts';
import type { Store } from '../../store/store.ts';
import { ColumnMap, type InnerKey, type Key, meaningOf } from '../column-names.ts';
import type { LogFile } from '../log-file.ts';
import type { ReadOptions } from '../options.ts';
import { type ColumnSummary, Remarks } from '../summary.ts';
import { KeyColumn } from './key-column.ts';
import type { Proofs } from './numbers.ts';
import { RowBuffer } from './row-buffer.ts';
import { Spellings } from './spellings.ts';
import { ValueColumn } from './value-column.ts';

const FLUSH_AT_CELLS = 250_000;
const MOST_DISTINCT_VALUES = 10_000;

/** The seat of a row that tells of its whole game, and the turn of one that does not say when the game ended. */
export const NO_SEAT = '';
export const NO_TURN = -1;

export type Keys = Partial<Record<Key | InnerKey, string | number>>;

/** What the records that hold all of a game's seats show of them. */
export interface SeatingFacts {
  order?: 'play' | 'fixed' | 'none';
  /** Whether they were the items of a list. */
  isList?: boolean;
  hasTeams?: boolean;
  /** The column which shows that the players change places from game to game, if they stay in their columns. */
  swappedBy?: string;
}

/** The rows of all the files, in a database of their own, where they can be sorted without being held in memory. */
export class Stage {
  readonly remarks = new Remarks();
  readonly map: ColumnMap;
  readonly buffer: RowBuffer;
  readonly valueColumns: ValueColumn[] = [];
  /** By the name of each list that became events, its items. */
  readonly content = new Map<string, Spellings>();
  readonly seating: SeatingFacts = {};
  /** Whether some games are known only by their place in a file. */
  hasCountedIds = false;
  /** What an export says of its batch. */
  facts?: { text: string; place: string };
  /** Whether any record has a column for who won. */
  hasOutcomes = false;
  /** All the rows, and those of them that are the items of lists. */
  rows = 0;
  listedRows = 0;
  private readonly columns = new Map<string, KeyColumn | ValueColumn>();

  constructor(
    readonly store: Store,
    readonly options: ReadOptions,
  ) {
    this.map = new ColumnMap(options.map);
    this.buffer = new RowBuffer(store);
  }

  keyColumn(header: string, key: Key | InnerKey): KeyColumn {
    if (!this.columns.has(key)) this.columns.set(key, new KeyColumn(header, key));
    return this.columns.get(key) as KeyColumn;
  }

  headerOf(key: Key | InnerKey): string | undefined {
    return this.columns.get(key)?.header;
  }

  /** The metric or label with this name, which the files share. */
  valueColumn(header: string, name: string, place: string): ValueColumn {
    const meaning = meaningOf(name);
    const identity = `${meaning.perMatch ? 'match' : 'seat'} ${foldCase(meaning.name)}`;
    const known = this.columns.get(identity);
    if (known) return known as ValueColumn;

    const problem = (meaning.perMatch ? matchNameProblem : seatNameProblem)(meaning.name);
    if (problem) throw new InputError(`${place}: ${problem} --map NEW=OLD renames a column.`);
    const column = new ValueColumn(header, meaning, this.valueColumns.length);
    if (this.valueColumns.push(column) > LIMITS.metricsPerGame) {
      throw new InputError(
        `${place}: there are more than ${LIMITS.metricsPerGame} metrics and labels, which is the limit. Remove some columns.`,
      );
    }
    this.columns.set(identity, column);
    return column;
  }

  noteContent(kind: string, name: string, { path }: LogFile, line: number): void {
    if (!this.content.has(kind)) this.content.set(kind, new Spellings());
    this.content.get(kind)?.add(name, path, line);
  }

  noteFacts(text: string, place: string): void {
    this.facts ??= { text, place };
    if (text !== this.facts.text)
      this.remarks.warnings.add("Exports of different batches are judged as the first one's design.", place);
  }

  /** Ends the row whose metrics and labels have been staged. */
  endRow(keys: Keys, file: LogFile, line: number): void {
    const { buffer } = this;
    buffer.setNumber('file', file.index);
    buffer.setNumber('line', line);
    for (const key in keys) {
      const value = keys[key as Key];
      if (typeof value === 'number') buffer.setNumber(key, value);
      else if (value !== undefined) buffer.setText(key, value);
    }
    buffer.endRow();
    this.rows++;
  }

  async keepUp(): Promise<void> {
    this.options.signal?.throwIfAborted();
    if (this.buffer.cells >= FLUSH_AT_CELLS) await this.buffer.flush();
  }

  /** Stages the last rows, and settles what each column is. */
  async finish(): Promise<ColumnSummary[]> {
    this.map.checkUsed();
    await this.buffer.flush();
    const proofs: Proofs = { point: 0, comma: 0 };
    for (const { reader } of this.valueColumns.filter(({ isLabel }) => !isLabel)) {
      proofs.point += reader.proofs.point;
      proofs.comma += reader.proofs.comma;
    }
    const columns: ColumnSummary[] = [];
    for (const [identity, column] of this.columns) {
      if (identity === 'batch' || identity === 'side' || identity === 'plays_as') continue;
      const rows = this.rows - this.listedRows;
      if (column instanceof ValueColumn) columns.push(column.settle(rows, this.remarks, proofs));
      else {
        const [{ given }] = await this.store.all<{ given: number }>(
          `SELECT count(${this.sql(identity)}) AS given FROM rows`,
        );
        columns.push(column.settle(this.rows - given, this.remarks));
      }
    }
    for (const [name, spellings] of this.content) {
      spellings.warnOfTwins(name, this.remarks.warnings);
      columns.push({ column: name, name, kind: 'content', missing: 0 });
    }
    return columns;
  }

  /** The first of a staged column's different values. */
  async distinct<Value = string>(column: string, condition = 'true'): Promise<Value[]> {
    if (!this.buffer.has(column)) return [];
    const sql = `SELECT DISTINCT ${column} AS value FROM rows WHERE ${column} IS NOT NULL AND ${condition}
      ORDER BY 1 LIMIT ${MOST_DISTINCT_VALUES}`;
    return (await this.store.all<{ value: Value }>(sql)).map(({ value }) => value);
  }

  /** A staged column, as SQL. One that never had a value does not exist. */
  sql(column: string): string {
    return this.buffer.has(column) ? column : 'NULL';
  }
}
