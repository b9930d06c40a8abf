import { InputError } from '../../../sim/core/input-error.ts';
import { booleanValue, isMissing, isMissingNumber, quoted } from '../cells.ts';
import type { Meaning } from '../column-names.ts';
import type { LogFile } from '../log-file.ts';
import type { ColumnSummary, Remarks } from '../summary.ts';
import { plainName, VERSION } from '../vocabulary.ts';
import { isSeatless } from '../winner-words.ts';
import { isGrouped, NumberReader, type Proofs } from './numbers.ts';
import type { RowBuffer } from './row-buffer.ts';
import { Spellings } from './spellings.ts';

/** A column with more different decimals than this holds measurements. */
const MOST_VERSIONS = 30;
/** As chess writes a draw's points. Elsewhere it may be a date, or a card's strength. */
const HALF_POINT = /^(?:1\/2|½)$/;
const SMALL_WHOLE_NUMBER = /^(?:0|-?[1-9]\d{0,14})$/;

/** How many cells of one sort a column has, and the first. */
class Sightings {
  count = 0;
  text = '';
  place = '';

  add(text: string, { path }: LogFile, line: number): void {
    if (this.count++ > 0) return;
    this.text = text;
    this.place = `${path}:${line}`;
  }
}

/** A metric or a label. Which, only its last cell can settle, so a cell is staged as a number, as text, or as both. */
export class ValueColumn {
  readonly numberColumn: string;
  readonly textColumn: string;
  readonly reader = new NumberReader();
  /** Set for a column of versions, once a cell such as 1.10 shows that they are no plain numbers. */
  private readonly namesVersions: boolean;
  private hasVersions = false;
  /** By value, the first spelling of each of a few decimals. */
  private decimals? = new Map<number, { text: string; source: LogFile }>();
  private twins?: { texts: string[]; place: string };
  private allGrouped = true;
  /** Whether each text is a word such as TIMEOUT, which a game with no result has in place of its numbers. */
  private allFailures = true;
  /** Of the numbers that are no percentages. */
  private largest = 0;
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
    this.namesVersions = meaning.type === undefined && VERSION.test(plainName(meaning.name));
  }

  get isLabel(): boolean {
    return this.meaning.type
      ? this.meaning.type === 'label'
      : this.hasVersions || this.texts.count > this.numbers.count;
  }

  /** @param isTyped Whether the file's format says that the cell is text. */
  stage(text: string, buffer: RowBuffer, source: LogFile, line: number, isTyped = false): void {
    const isText = this.meaning.type ? this.meaning.type === 'label' : isTyped;
    // Reading a label's text as a number fails the same way each time.
    if (this.texts.count > 0 && this.numbers.count === 0 && this.spellings.has(text)) {
      this.texts.add(text, source, line);
      buffer.setText(this.textColumn, text);
      return;
    }
    if (!isText && SMALL_WHOLE_NUMBER.test(text)) {
      this.numbers.add(text, source, line);
      const whole = Number(text);
      if (whole > this.largest) this.largest = whole;
      buffer.setNumber(this.numberColumn, whole);
      return;
    }
    const number = isText ? undefined : this.numberIn(text, source, line);
    if (number !== undefined && Number.isFinite(number)) {
      this.numbers.add(text, source, line);
      if (!text.endsWith('%')) this.largest = Math.max(this.largest, number);
      if (this.decimals) this.watchForVersions(text, number, source, line);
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
      this.allGrouped &&= !isText && isGrouped(text);
      this.allFailures &&= isSeatless(text);
      this.hasVersions ||= this.namesVersions;
      this.spellings.add(text, source.path, line);
    }
    buffer.setText(this.textColumn, text);
  }

  private numberIn(text: string, source: LogFile, line: number): number | undefined {
    const number = this.reader.read(text, source, line) ?? booleanValue(text);
    return number ?? (HALF_POINT.test(text) && /score|points/i.test(this.meaning.name) ? 0.5 : undefined);
  }

  /** 1.1 and 1.10 are two versions. No program writes one number in both ways. */
  private watchForVersions(text: string, number: number, source: LogFile, line: number): void {
    if (!/^\d+[.,]\d+$/.test(text) || this.meaning.type) return;
    this.hasVersions ||= this.namesVersions;
    const first = this.decimals?.get(number);
    if (!first) this.decimals?.set(number, { text, source });
    else if (first.text !== text && first.source === source && !Number.isInteger(number)) {
      this.twins ??= { texts: [first.text, text], place: `${source.path}:${line}` };
    }
    if ((this.decimals?.size ?? 0) > MOST_VERSIONS) this.decimals = this.twins = undefined;
  }

  /** Refuses a metric with text in it, and tells of all else that was not plain. */
  settle(rows: number, { warnings }: Remarks, proofs: Proofs): ColumnSummary {
    const { numbers, texts, nulls, nonNumbers, rounded, isLabel, header } = this;
    const column = quoted(header);
    const mapping = (type: string): string =>
      `--map "${this.meaning.perMatch ? 'match:' : ''}${type}:${this.meaning.name}=${header}"`;
    const asLabel = mapping('label');
    if (!isLabel) this.reader.checkDoubts(numbers.count, proofs);
    if (!isLabel && this.twins) {
      const [one, other] = this.twins.texts.map(quoted);
      throw new InputError(
        `${this.twins.place}: ${column} has both ${one} and ${other}. If they are versions, pass ${asLabel}, and if one number, ${mapping('metric')}.`,
      );
    }
    if (!isLabel && this.reader.percentages > 0 && this.largest > 1) {
      throw new InputError(
        `${numbers.place}: ${column} has percentages beside plain numbers over 1, so 45 could be 45 or 0.45. Write them all alike.`,
      );
    }
    if (texts.count > 0 && (isLabel ? this.allGrouped && !this.hasVersions : !this.allFailures)) {
      const others = texts.count > 1 ? ` (${texts.count} cells are not numbers)` : '';
      const marks = /^[\d\s.,'+-]+$/.test(texts.text)
        ? ' For marks between thousands, pass --decimal point or --decimal comma.'
        : '';
      throw new InputError(
        `${texts.place}: ${column} is ${quoted(texts.text)}, in a column of numbers${others}. Fix or empty the cell, or read the column as text with ${asLabel}.${marks}`,
      );
    }
    const warn = ({ count, place }: Sightings, message: string): void => {
      if (count > 0) warnings.add(message, place, count);
    };
    warn(nulls, `${column} has cells such as ${quoted(nulls.text)}, which count as missing.`);
    if (isLabel) {
      if (!this.hasVersions)
        warn(numbers, `${column} is mostly text, so numbers such as ${quoted(numbers.text)} are read as text too.`);
      this.spellings.warnOfTwins(header, warnings);
    } else {
      for (const cells of [nonNumbers, texts])
        warn(cells, `${column} has cells such as ${quoted(cells.text)}, which count as missing.`);
      warn(rounded, `${column} has numbers too long to keep exactly. If they are ids, pass ${asLabel}.`);
    }
    const values = numbers.count + (isLabel ? texts.count + nonNumbers.count : 0);
    if (values === 0) warnings.add(`${column} has no values, so a gate that uses it has no game to judge.`);
    const type = isLabel ? 'label' : 'metric';
    const kind = this.meaning.perMatch ? (`match ${type}` as const) : type;
    return { column: header, name: this.meaning.name, kind, missing: Math.max(0, rows - values) };
  }
}
