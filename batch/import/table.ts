import { InputError } from '../../sim/core/input-error.ts';
import { plainId, quoted, tidy } from './cells.ts';
import type { Key } from './column-names.ts';
import { KeyColumn } from './key-column.ts';
import { NumberReader } from './numbers.ts';
import type { Column, Stage } from './stage.ts';
import type { CellSource } from './value-column.ts';

type Keys = Partial<Record<Key, string | number>>;

/** The keys that say where a row belongs. */
const PLACING_KEYS = ['game', 'turn', 'seat', 'variant', 'rotation'] as const;

/** One file, as a table. Readers of every format put their columns and rows here, and it stages them. */
export class Table implements CellSource {
  numbers: NumberReader;
  readonly keys = new Set<Key>();
  rows = 0;
  private readonly columns: (Column | undefined)[] = [];

  constructor(
    readonly path: string,
    private readonly index: number,
    readonly stage: Stage,
  ) {
    // Only CSV and TSV can have a decimal comma, and their reader sees to that.
    this.numbers = new NumberReader(path, 'point', stage.options.decimal && 'point');
  }

  place(line: number): string {
    return `${this.path}:${line}`;
  }

  fault(line: number, problem: string): InputError {
    return new InputError(`${this.place(line)}: ${problem}`);
  }

  leaveOut(what: string, line: number, count = 1): void {
    this.stage.remarks.leftOut.add(what, this.place(line), count);
  }

  warn(message: string, line: number): void {
    this.stage.remarks.warnings.add(message, this.place(line));
  }

  /** Adds columns after those that it has. The first call gives the header. */
  addColumns(given: readonly string[], line: number): void {
    const { map } = this.stage;
    const headers = given.map(tidy);
    const isHeader = this.columns.length === 0;
    if (isHeader) map.checkHeader(headers, this.place(line));
    for (const [index, name] of (isHeader ? map.renameHeader(headers) : map.rename(headers)).entries()) {
      const header = headers[index];
      map.see(header);
      if (name === undefined) this.leaveOut(`The column ${quoted(header)}, whose name --map gives to another.`, line);
      const column = name ? this.stage.column(header, name, this.place(line)) : undefined;
      if (column && this.columns.includes(column)) {
        throw this.fault(line, `two columns are read as ${quoted(name as string)}. Rename or remove one.`);
      }
      if (column instanceof KeyColumn) this.addKey(column.key, line);
      this.columns.push(column);
    }
  }

  addRow(cells: readonly (string | undefined)[], line: number): void {
    const { buffer } = this.stage;
    const keys: Keys = {};
    for (let index = 0; index < this.columns.length; index++) {
      const column = this.columns[index];
      const text = tidy(cells[index]);
      if (text === '' || !column) continue;
      if (column instanceof KeyColumn) keys[column.key] = column.read(text, this, line);
      else column.stage(text, buffer, this, line);
    }
    this.complete(keys, line);
    buffer.setNumber('file', this.index);
    buffer.setNumber('line', line);
    for (const key in keys) {
      const value = keys[key as Key];
      if (typeof value === 'number') buffer.setNumber(key, value);
      else if (value !== undefined) buffer.setText(key, value);
    }
    buffer.endRow();
    this.rows++;
  }

  private addKey(key: Key, line: number): void {
    const placesRows = key === 'seed' ? !this.keys.has('game') : PLACING_KEYS.some((other) => other === key);
    if (placesRows && this.rows > 0) throw this.fault(line, `the rows above this one have no ${key}. Fill it in.`);
    this.keys.add(key);
  }

  /** Fills in the keys that other columns stand for, and refuses a row that belongs nowhere. */
  private complete(keys: Keys, line: number): void {
    if (!this.keys.has('seat') && keys.player !== undefined) keys.seat = plainId(keys.player as string);
    if (!this.keys.has('game')) {
      keys.game = this.keys.has('seed') ? keys.seed : this.path;
      keys.seed = undefined;
    }
    for (const key of PLACING_KEYS) {
      if (keys[key] !== undefined || ((key === 'variant' || key === 'rotation') && !this.keys.has(key))) continue;
      throw this.fault(line, `this row has no ${key}. Fill it in, or remove the row.`);
    }
    if (this.stage.options.separateFiles && keys.game !== this.path) keys.game = `${this.path}#${keys.game}`;
  }
}
