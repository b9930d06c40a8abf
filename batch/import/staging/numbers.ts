import { InputError } from '../../../sim/core/input-error.ts';
import { quoted } from '../cells.ts';
import type { LogFile } from '../log-file.ts';

type Mark = LogFile['usualMark'];
type Source = Pick<LogFile, 'path' | 'usualMark' | 'mark'>;

const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
/** A decimal, or else a whole number with a mark between its thousands. */
const TWO_WAYS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED: Readonly<Record<Mark, RegExp>> = {
  point: /^[+-]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d*)?$/,
  comma: /^[+-]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d*)?$/,
};
const THOUSANDS: Readonly<Record<Mark, RegExp>> = { point: /[, ']/g, comma: /[. ']/g };
/** One cell may be a slip. */
const ENOUGH_PROOFS = 2;

export const isGrouped = (text: string): boolean => GROUPED.point.test(text) || GROUPED.comma.test(text);

/** The cells with one mark that could be read in two ways, and the first of them. */
interface Doubt {
  mark: Mark;
  isUsual: boolean;
  count: number;
  endsInZero: boolean;
  text: string;
  place: string;
}

/** By mark, how many cells can only be decimals. */
export type Proofs = Record<Mark, number>;

/** Reads one column's numbers, whose decimal mark may be a point or a comma. */
export class NumberReader {
  readonly proofs: Proofs = { point: 0, comma: 0 };
  percentages = 0;
  private withThreeDecimals = 0;
  private readonly doubts = new Map<string, Doubt>();

  /** The number that a cell spells, if it spells one. */
  read(cell: string, source: Source, line: number): number | undefined {
    let text = /[^ -~]/.test(cell) ? cell.normalize('NFKC').replace('−', '-') : cell;
    const isPercentage = text.endsWith('%');
    if (isPercentage) text = text.slice(0, -1).trimEnd();
    if (source.mark && GROUPED[source.mark].test(text)) text = text.replace(THOUSANDS[source.mark], '');
    if (!NUMBER.test(text)) return undefined;
    const mark = text.includes(',') ? 'comma' : text.includes('.') ? 'point' : undefined;
    if (mark === 'comma' && source.mark === 'point') return undefined;
    if (mark && !source.mark) this.weigh(text, mark, source, line);
    if (mark === 'comma') text = text.replace(',', '.');
    if (!isPercentage) return Number(text);
    this.percentages++;
    // By the exponent, since 45.1 / 100 is not the double that 0.451 is.
    return /e/i.test(text) ? Number(text) / 100 : Number(`${text}e-2`);
  }

  /**
   * Refuses a number that was taken as a decimal, unless other cells bear that out.
   * @param numbers How many the column has.
   * @param all The proofs in every column of numbers.
   */
  checkDoubts(numbers: number, all: Proofs): void {
    for (const { mark, isUsual, count, endsInZero, text, place } of this.doubts.values()) {
      const rivals = all[mark === 'point' ? 'comma' : 'point'];
      if (mark === 'point' && isUsual && (rivals < ENOUGH_PROOFS || rivals <= all.point)) continue;
      // A program that writes 12,000 for 12 gives every number three decimals.
      const looksGrouped = endsInZero && this.withThreeDecimals < numbers;
      const isProven = this.proofs[mark] >= Math.min(count, ENOUGH_PROOFS);
      const isLikely = (isUsual || mark === 'point') && all[mark] >= ENOUGH_PROOFS && rivals === 0 && !endsInZero;
      if (!looksGrouped && (isProven || isLikely)) continue;
      throw new InputError(
        `${place}: ${quoted(text)} could be ${text.replace(',', '.')} or ${text.replace(/[.,]/, '')}. Name the decimal mark with --decimal point or --decimal comma.`,
      );
    }
  }

  private weigh(text: string, mark: Mark, { path, usualMark }: Source, line: number): void {
    const last = text[text.length - 4];
    if (last === '.' || last === ',') this.withThreeDecimals++;
    if (!TWO_WAYS.test(text)) {
      this.proofs[mark]++;
      return;
    }
    const isUsual = mark === usualMark;
    const key = isUsual ? mark : `unusual ${mark}`;
    const doubt = this.doubts.get(key) ?? {
      mark,
      isUsual,
      count: 0,
      endsInZero: false,
      text,
      place: `${path}:${line}`,
    };
    doubt.count++;
    doubt.endsInZero ||= text.endsWith('0');
    this.doubts.set(key, doubt);
  }
}
