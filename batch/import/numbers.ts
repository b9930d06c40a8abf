import { InputError } from '../../sim/core/input-error.ts';
import { quoted } from './cells.ts';
import type { ReadOptions } from './options.ts';

type Mark = NonNullable<ReadOptions['decimal']>;

const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
/** A decimal, or else a whole number with a mark between its thousands. */
const TWO_WAYS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED: Readonly<Record<Mark, RegExp>> = {
  point: /^[+-]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d*)?$/,
  comma: /^[+-]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d*)?$/,
};
const THOUSANDS: Readonly<Record<Mark, RegExp>> = { point: /[, ']/g, comma: /[. ']/g };

/** Reads one file's numbers, whose decimal mark may be a point or a comma. */
export class NumberReader {
  private readonly proven = new Set<Mark>();
  private readonly doubts = new Map<Mark, { text: string; line: number }>();

  constructor(
    private readonly path: string,
    /** The mark that is usual in this kind of file. */
    private readonly usual: Mark,
    private readonly given?: Mark,
  ) {}

  /** The number that a cell spells, if it spells one. */
  read(cell: string, line: number): number | undefined {
    let text = /[^ -~]/.test(cell) ? cell.normalize('NFKC').replace('−', '-') : cell;
    if (this.given && GROUPED[this.given].test(text)) text = text.replace(THOUSANDS[this.given], '');
    if (!NUMBER.test(text)) return undefined;
    const mark = text.includes(',') ? 'comma' : text.includes('.') ? 'point' : undefined;
    if (mark && !this.proven.has(mark)) {
      if (!TWO_WAYS.test(text)) this.proven.add(mark);
      else if (!this.doubts.has(mark)) this.doubts.set(mark, { text, line });
    }
    return Number(mark === 'comma' ? text.replace(',', '.') : text);
  }

  /** Refuses a number that was taken as a decimal, if the rest of the file did not bear that out. */
  checkDoubts(): void {
    for (const [mark, { text, line }] of this.doubts) {
      if (this.proven.has(mark) || mark === this.given || (mark === this.usual && this.proven.size === 0)) continue;
      throw new InputError(
        `${this.path}:${line}: ${quoted(text)} could be ${text.replace(',', '.')} or ${text.replace(/[.,]/, '')}. Name the decimal mark with --decimal point or --decimal comma.`,
      );
    }
  }
}
