// Rows of cells, from a text file or a sheet: which is the header, and which are records.
import { isMissing, quoted, tidy } from '../cells.ts';
import { ColumnMap, keyOf } from '../column-names.ts';
import { type Field, type LogFile, NotALog } from '../log-file.ts';
import { isNamed, NAMES, TOTALS, wordsOf } from '../vocabulary.ts';
import { isComment } from './text.ts';

export const MOST_LINES_ABOVE_HEADER = 100;

const KNOWN_NAMES = Object.values(NAMES).flat();
const KNOWN_WORD = /^(?:p|player|agent|score|won|wins|winner)$/;
const isNumber = (cell: string): boolean => /^[+-]?[\d.,]+%?$/.test(cell);

/** Names on one line each, and without the # that NumPy puts before a header. */
function namesIn(cells: readonly string[]): string[] {
  return cells.map((cell, index) =>
    tidy((index === 0 ? cell.replace(/^#\s*/, '') : cell).replace(/\s*[\n\t]\s*/g, ' ')),
  );
}

const widthOf = (cells: readonly string[]): number => cells.findLastIndex(Boolean) + 1;

/**
 * How much a row looks like the header: by the names that we know, and by the rows below being as wide.
 * @returns 0 for a row of data.
 */
function scoreOf(rows: readonly (readonly string[])[], at: number, file: LogFile): number {
  const { map, seats = [] } = file.sink.options;
  const cells = namesIn(rows[at]);
  const filled = cells.filter(Boolean);
  const names = new ColumnMap(map).rename(filled).map((name) => name ?? '');
  const keys = names.map((name) => (name.toLowerCase() === 'turns' ? 'turn' : keyOf(name)));
  // A comment may list the columns, so it is the header only if no other line is.
  const weight = isComment(rows[at][0] ?? '') ? 0.5 : 1;
  if (keys.includes('turn') && (keys.includes('seat') || keys.includes('player'))) return 1e6 * weight;
  const below = rows
    .slice(at + 1)
    .filter((row) => widthOf(row) > 0)
    .slice(0, 20);
  const isRepeated = (cell: string, index: number): boolean =>
    below.some((row) => row[index] === cell && row.join() !== rows[at].join());
  const isData = (cell: string, index: number): boolean => cell !== '' && (isNumber(cell) || isRepeated(cell, index));
  const isKnown = (name: string): boolean =>
    keyOf(name) !== undefined ||
    isNamed(name, KNOWN_NAMES) ||
    seats.includes(name) ||
    wordsOf(name).some(({ text }) => KNOWN_WORD.test(text));
  const known = names.filter(isKnown).length;
  const data = cells.filter(isData).length;
  if (filled.length === 0 || data > (known > 1 ? filled.length / 3 : 0)) return 0;
  const fits = below.length === 0 || (below[0].length >= widthOf(cells) && widthOf(below[0]) <= widthOf(cells));
  if (filled.length === 1 && !(fits && known === 1 && isNamed(names[0], KNOWN_NAMES))) return 0;
  return weight * (known + (fits ? 2 : 0) + filled.length / 10);
}

export interface Grid {
  rows: readonly (readonly string[])[];
}

/** Under a header that has a column of winners, "Player 1" is a player and no column's name. */
function isBelowHeader(row: readonly string[], way: Grid, best: { way: Grid; index: number; score: number }): boolean {
  const header = way.rows[best.index];
  const namesWinners = header.some((name) => isNamed(name, [...NAMES.winner, ...NAMES.result]));
  return best.score > 0 && best.way === way && !isComment(header[0]) && namesWinners && widthOf(row) <= widthOf(header);
}

/** The likeliest header among some ways to split a file's first lines. */
export function findHeader<Way extends Grid>(ways: readonly Way[], file: LogFile): { way: Way; index: number } {
  let best = { way: ways[0], index: 0, score: 0 };
  for (const way of ways) {
    let data = 0;
    for (const [index, row] of way.rows.slice(0, MOST_LINES_ABOVE_HEADER + 1).entries()) {
      const score = scoreOf(way.rows, index, file);
      // Far down among rows of data, only our own columns make a header.
      const canBeHeader = data < 2 || score > 1e5 || widthOf(row) > widthOf(way.rows[index - 1]);
      if (score > best.score && canBeHeader && (score > 1e5 || !isBelowHeader(row, way, best)))
        best = { way, index, score };
      if (score > 5e5) return best;
      if (score === 0 && widthOf(row) > 2) data++;
    }
  }
  if (best.score > 0) return best;
  const [first = []] = ways
    .map(({ rows }) => rows.find((row) => widthOf(row) > 0) ?? [])
    .sort((a, b) => b.length - a.length);
  throw new NotALog(
    widthOf(first) > 1
      ? `${file.place(1)}: there is no header, since the first row holds data. Add a line above it that names the columns, such as first,second,winner,turns.`
      : `${file.place(1)}: ${quoted(first[0] ?? '')} begins no table, JSON, PGN or score log. Separate a table's cells with commas, semicolons or tabs.`,
  );
}

const fieldsByHeader = new WeakMap<object, Map<string, readonly Field[]>>();
const MOST_HEADERS_KEPT = 5000;

/** The same list for the same fields, in any of an import's files, so that they are looked at only once. */
export function sharedFields(file: LogFile, signature: string, make: () => Field[]): readonly Field[] {
  const known = fieldsByHeader.get(file.sink) ?? new Map<string, readonly Field[]>();
  fieldsByHeader.set(file.sink, known);
  if (!known.has(signature)) {
    if (known.size === MOST_HEADERS_KEPT) known.clear();
    known.set(signature, make());
  }
  return known.get(signature) as readonly Field[];
}

/** Turns the rows below a header into records. */
export class RowReader {
  private readonly fields: readonly Field[];
  /** How many cells a row needs. Separators after the last name do not count. */
  private readonly width: number;
  private readonly unnamed: number[];
  private rows = 0;
  private beginsWithNumbers = true;
  private isAfterGap = false;
  /** Set below the table's end, where its totals stand. It is thrown if the table goes on after all. */
  private ended?: Error;

  constructor(
    private readonly file: LogFile,
    private readonly header: readonly string[],
    line: number,
  ) {
    file.headerLine = line;
    const names = namesIn(header);
    this.width = widthOf(names);
    this.unnamed = names.flatMap((name, index) => (name === '' && index < this.width ? [index] : []));
    this.fields = sharedFields(file, JSON.stringify(names), () => names.map((name) => ({ path: [name] })));
  }

  read(cells: readonly string[], line: number): void {
    const { file, width } = this;
    const filled = widthOf(cells);
    if (filled === 0) {
      file.leaveOut('Empty rows.', line);
      this.isAfterGap = this.rows > 0;
    } else if (filled < width && cells.length < width && isComment(cells[0])) file.leaveOut('Comments.', line);
    else if (this.isTotals(cells, filled)) this.leaveOutTotals(line);
    else if (cells.length < width || filled > width) {
      const count = Math.max(filled, Math.min(cells.length, width));
      const longer = this.rows === 0 ? 'The rows are longer than the header. Name each column there, or put' : 'Put';
      const fix =
        count > width ? `${longer} quotes around a cell that holds the separator.` : 'Complete it, or remove it.';
      const fault = file.fault(line, `the header has ${width} columns, but this row has ${count}. ${fix}`);
      if (!this.isAfterGap || count > width || isNumber(cells[0])) throw fault;
      this.ended ??= fault;
      this.leaveOutTotals(line);
    } else if (this.header.every((name, index) => name === (cells[index] ?? '').trim())) {
      file.leaveOut('Repeats of the header.', line);
    } else {
      if (this.ended) throw this.ended;
      for (const index of this.unnamed) if (cells[index]) file.leaveOut('Cells in a column with no name.', line);
      this.rows++;
      this.beginsWithNumbers &&= isNumber(cells[0]);
      this.isAfterGap = false;
      file.add(this.fields, cells, line);
    }
  }

  /** A player may be called Average, but then its row is full, and no number stands above its name. */
  private isTotals(cells: readonly string[], filled: number): boolean {
    const first = cells.find(Boolean) as string;
    if (this.rows === 0 || !TOTALS.test(first)) return false;
    const isBare = /^\W*(?:(?:grand )?totals?|summary|overall)\W*$/i.test(first);
    if (isBare || (this.beginsWithNumbers && first === cells[0])) return true;
    return 3 * cells.filter((cell) => !isMissing(cell)).length <= 2 * this.width || filled > this.width;
  }

  private leaveOutTotals(line: number): void {
    this.isAfterGap = true;
    this.file.leaveOut('Totals below the table.', line);
    this.file.warn('Rows of totals were left out.', line);
  }
}
