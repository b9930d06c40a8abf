import { InputError } from '../../sim/core/input-error.ts';
import { isMissing, isMissingNumber, quoted, switchValue } from './cells.ts';
import type { Meaning } from './column-names.ts';
import type { NumberReader } from './numbers.ts';
import type { RowBuffer } from './row-buffer.ts';
import { Spellings } from './spellings.ts';
import type { ColumnSummary, Remarks } from './summary.ts';

const SMALL_WHOLE_NUMBER = /^(?:0|-?[1-9]\d{0,14})$/;

/** The file that cells are coming from. */
export interface CellSource {
  path: string;
  numbers: NumberReader;
}

/** How many cells of one sort a column has, and the first. */
class Sightings {
  count = 0;
  text = '';
  place = '';

  add(text: string, { path }: CellSource, line: number): void {
    if (this.count++ > 0) return;
    this.text = text;
    this.place = `${path}:${line}`;
  }
}

/** A metric or a label. Which, only its last cell can settle, so a cell is staged as a number, as text, or as both. */
export class ValueColumn {
  readonly numberColumn: string;
  readonly textColumn: string;
  private readonly numbers = new Sightings();
  private readonly texts = new Sightings();
  private readonly nulls = new Sightings();
  private readonly nonNumbers = new Sightings();
  private readonly rounded = new Sightings();
  private readonly spellings = new Spellings();

  constructor(
    readonly header: string,
    readonly meaning: Meaning,
    index: number,
  ) {
    this.numberColumn = `number_${index}`;
    this.textColumn = `text_${index}`;
  }

  get isLabel(): boolean {
    return this.meaning.type ? this.meaning.type === 'label' : this.texts.count > this.numbers.count;
  }

  stage(text: string, buffer: RowBuffer, source: CellSource, line: number): void {
    const isText = this.meaning.type === 'label';
    if (!isText && SMALL_WHOLE_NUMBER.test(text)) {
      this.numbers.add(text, source, line);
      buffer.setNumber(this.numberColumn, Number(text));
      return;
    }
    const number = isText ? undefined : (source.numbers.read(text, line) ?? switchValue(text));
    if (number !== undefined && Number.isFinite(number)) {
      this.numbers.add(text, source, line);
      if (!Number.isSafeInteger(number) && /^\d+$/.test(text)) this.rounded.add(text, source, line);
      // Adding zero turns -0 into 0, which would otherwise change a digest.
      buffer.setNumber(this.numberColumn, number + 0);
      if (String(number) === text) return;
    } else if (!isText && isMissing(text)) {
      this.nulls.add(text, source, line);
      return;
    } else if (!isText && (number !== undefined || isMissingNumber(text))) this.nonNumbers.add(text, source, line);
    else {
      this.texts.add(text, source, line);
      this.spellings.add(text, source.path, line);
    }
    buffer.setText(this.textColumn, text);
  }

  /** Refuses a metric with text in it, and tells of all else that was not plain. */
  settle(rows: number, { warnings }: Remarks): ColumnSummary {
    const { numbers, texts, nulls, nonNumbers, rounded, isLabel, header } = this;
    const column = quoted(header);
    const asLabel = `--map "label:${this.meaning.name}=${header}"`;
    if (!isLabel && texts.count > 0) {
      const others = texts.count > 1 ? ` (${texts.count} cells are not numbers)` : '';
      const marks = /^[\d\s.,'+-]+$/.test(texts.text) ? ' For marks between thousands, pass --decimal.' : '';
      throw new InputError(
        `${texts.place}: ${column} is ${quoted(texts.text)}, in a column of numbers${others}. Mend or empty the cell, or read the column as text with ${asLabel}.${marks}`,
      );
    }
    const warn = ({ count, place }: Sightings, message: string): void => {
      if (count > 0) warnings.add(message, place, count);
    };
    warn(nulls, `${column} has cells such as ${quoted(nulls.text)}, which count as missing.`);
    if (isLabel) {
      warn(numbers, `${column} is mostly text, so numbers such as ${quoted(numbers.text)} are read as text too.`);
      this.spellings.warnOfTwins(header, warnings);
    } else {
      warn(nonNumbers, `${column} has cells such as ${quoted(nonNumbers.text)}, which count as missing.`);
      warn(rounded, `${column} has numbers too long to keep exactly. If they are ids, pass ${asLabel}.`);
    }
    const values = numbers.count + (isLabel ? texts.count + nonNumbers.count : 0);
    if (values === 0) warnings.add(`${column} has no values, so a gate that uses it has no game to judge.`);
    const type = isLabel ? 'label' : 'metric';
    const kind = this.meaning.perMatch ? (`match ${type}` as const) : type;
    return { column: header, name: this.meaning.name, kind, missing: rows - values };
  }
}
