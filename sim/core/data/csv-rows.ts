// Cuts a table's text into cells that know their place, and finds its separator and its header.
import { createRequire } from 'node:module';
import type { Reading } from './tree.ts';

export interface Cell {
  /** Without its quotes, or the spaces around it. */
  text: string;
  start: number;
  isQuoted: boolean;
}

export interface Grid {
  delimiter: string;
  /** Left out where the first row holds data. */
  header?: Cell[];
  rows: Cell[][];
}

/** A comma may be a decimal mark, so it loses a tie. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLED_ROWS = 50;

const widthOf = (row: readonly Cell[]): number => row.findLastIndex(({ text }) => text !== '') + 1;
const countFilled = (row: readonly Cell[]): number => row.filter(({ text }) => text !== '').length;
const looksNumeric = (text: string): boolean => /^[-+]?[\d.,]*\d ?%?$/.test(text);
const isComment = (row: readonly Cell[]): boolean => /^(?:#|\/\/)/.test(row[0].text) && !row[0].isQuoted;

function split(text: string, from: number, delimiter: string, most?: number): Cell[][] {
  const { parse }: typeof import('csv-parse/sync') = createRequire(import.meta.url)('csv-parse/sync');
  const rows = parse(text.slice(from), {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    to: most,
  });
  // Only separators, quotes and spaces lie between cells, so each is the next place at which its text stands.
  let at = from;
  const locate = (cell: string): Cell => {
    const [trimmed, before] = [cell.trim(), at];
    let start = -1;
    for (const piece of trimmed.split('"')) {
      at = text.indexOf(piece, at);
      if (start < 0) start = at;
      at += piece.length;
    }
    return { text: trimmed, start, isQuoted: /"\s*$/.test(text.slice(before, start)) };
  };
  return rows.map((row) => row.map(locate));
}

/** How many of the first rows a separator cuts into the same number of cells. */
function evenness(text: string, delimiter: string): number {
  const counts = new Map<number, number>();
  try {
    for (const row of split(text, 0, delimiter, SAMPLED_ROWS)) {
      // Where a quoted cell runs on, its row was cut in the wrong places.
      if (row.length > 1 && !row.some(({ text: cell }) => /^".*"[,;\t|]|[,;\t|]"/s.test(cell)))
        counts.set(row.length, (counts.get(row.length) ?? 0) + 1);
    }
  } catch {
    // An unclosed quote is reported once the separator is known.
  }
  return Math.max(0, ...counts.values());
}

/** A header may hold numbers too, such as levels, which then rise from column to column. */
function isHeader(row: readonly Cell[]): boolean {
  const numbers = row.filter(({ text }) => looksNumeric(text)).map(({ text }) => Number(text));
  if (numbers.length === 0 || /^(?:id|name|)$/i.test(row[0].text)) return true;
  const countsUp = numbers.length > 2 && numbers.every((number, at) => number === numbers[0] + at);
  return !looksNumeric(row[0].text) && (countsUp || 2 * numbers.length < countFilled(row) - 2);
}

export function readGrid(reading: Reading): Grid {
  const { text } = reading;
  const [stated = '', named] = /^"?sep=(.)"?[\r\n]+/i.exec(text) ?? [];
  const scores = DELIMITERS.map((mark) => (named || !text.includes(mark) ? 0 : evenness(text, mark)));
  const best = Math.max(...scores);
  const delimiter = named ?? (best > 0 ? DELIMITERS[scores.indexOf(best)] : ',');
  let all: Cell[][];
  try {
    all = split(text, stated.length, delimiter).filter((row) => widthOf(row) > 0);
  } catch (error) {
    if (!String((error as { code?: string }).code).startsWith('CSV_')) throw error;
    const opening = text.replace(/"[^"\r\n]*"/g, (closed) => ' '.repeat(closed.length)).indexOf('"');
    throw reading.fault(opening, 'a quote is not closed. Close it, and double any quote inside a cell.');
  }

  const sample = all.slice(0, SAMPLED_ROWS);
  const fullest = Math.max(...sample.filter((row) => !isComment(row)).map(countFilled));
  const isFull = (row: readonly Cell[]): boolean => 2 * countFilled(row) > fullest;
  let first = sample.findIndex((row) => isFull(row) && !isComment(row));
  if (first < 0) return { delimiter, rows: [] };
  // A header may begin with #, as a column of row numbers or as a comment that names the columns.
  const above = sample[first - 1];
  if (above && !isHeader(sample[first]) && widthOf(above) >= widthOf(sample[first]) && isHeader(above)) first--;
  if (first > 0) reading.remark(all[0][0].start, 'Lines above the header have no knobs.');
  const header = isHeader(all[first]) ? all[first] : undefined;
  if (!header) reading.remark(all[first][0].start, 'This table has no header, so its columns go by position, from 0.');

  const repeatsHeader = (row: readonly Cell[]): boolean =>
    header?.every((cell, at) => cell.text === row[at]?.text) ?? false;
  const rows = all.slice(first).filter((row) => {
    const isLeftOut = isComment(row) && (widthOf(row) === 1 || /^(?:#\D|\/\/)/.test(row[0].text));
    if (isLeftOut && row !== header) reading.remark(row[0].start, 'A row that begins with # or // is a comment.');
    return !isLeftOut && !repeatsHeader(row);
  });
  const label = rows.at(-1)?.find((cell) => cell.text !== '');
  if (rows.length > 2 && label && /^(?:grand )?totals?:?$/i.test(label.text)) {
    reading.remark(label.start, 'The row of totals is left out.');
    rows.pop();
  }
  const long = header && rows.find((row) => widthOf(row) > header.length);
  if (long) {
    const fix = 'Name each column, and put quotes around a cell that holds the separator.';
    throw reading.fault(
      long[0].start,
      `the header has ${header.length} columns, but this row has ${widthOf(long)}. ${fix}`,
    );
  }
  return { delimiter, header, rows };
}
