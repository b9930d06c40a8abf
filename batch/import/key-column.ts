import { InputError } from '../../sim/core/input-error.ts';
import { LIMITS } from '../limits.ts';
import { flagValue, isMissing, isMissingNumber, plainId, quoted } from './cells.ts';
import type { Key } from './column-names.ts';
import { Spellings } from './spellings.ts';
import type { ColumnSummary, Remarks } from './summary.ts';
import type { CellSource } from './value-column.ts';

const HIGHEST = { turn: LIMITS.turns, rotation: LIMITS.seats - 1 };
/** What a spreadsheet or a data frame makes of a long id. */
const ROUNDED_ID = /^\d[.,]\d+e\+[1-9]\d$/i;

/** One of the columns that autoplay knows. */
export class KeyColumn {
  private values = 0;
  private readonly spellings = new Spellings();

  constructor(
    readonly header: string,
    readonly key: Key,
  ) {}

  /** A cell's value, or nothing if it is missing. */
  read(text: string, source: CellSource, line: number): string | number | undefined {
    const value = this.parse(text, source, line);
    if (value !== undefined) this.values++;
    return value;
  }

  settle(rows: number, { warnings }: Remarks): ColumnSummary {
    this.spellings.warnOfTwins(this.header, warnings);
    return { column: this.header, name: this.key, kind: 'key', missing: rows - this.values };
  }

  private parse(text: string, source: CellSource, line: number): string | number | undefined {
    switch (this.key) {
      case 'turn':
      case 'rotation':
        return this.wholeNumber(text, HIGHEST[this.key], source, line);
      case 'won':
      case 'capped':
      case 'open_ended':
        return this.flag(text, source, line);
      case 'game':
      case 'seed':
        return this.id(text, source, line);
      case 'event_log':
        return text;
      default:
        if (isMissing(text) && (this.key === 'reason' || this.key === 'seat')) return undefined;
        this.spellings.add(text, source.path, line);
        return this.key === 'seat' ? plainId(text) : text;
    }
  }

  private id(text: string, source: CellSource, line: number): string | undefined {
    if (!ROUNDED_ID.test(text)) return isMissing(text) ? undefined : plainId(text);
    throw new InputError(
      `${source.path}:${line}: the id ${quoted(text)} has been rounded, which can run games together. Save the column as text.`,
    );
  }

  private wholeNumber(text: string, highest: number, source: CellSource, line: number): number {
    const number = /^\d+$/.test(text) ? Number(text) : source.numbers.read(text, line);
    if (number !== undefined && Number.isInteger(number) && number >= 0 && number <= highest) return number;
    throw new InputError(
      `${source.path}:${line}: the ${this.key} is ${quoted(text)}. Give a whole number from 0 to ${highest}, or remove the row.`,
    );
  }

  private flag(text: string, source: CellSource, line: number): number | undefined {
    const flag = flagValue(text) ?? source.numbers.read(text, line);
    if (flag === 0 || flag === 1) return flag;
    if (isMissingNumber(text)) return undefined;
    throw new InputError(
      `${source.path}:${line}: ${quoted(this.header)} is ${quoted(text)}. Give 1 or 0, true or false, or yes or no.`,
    );
  }
}
