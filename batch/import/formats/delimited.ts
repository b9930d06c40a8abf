import { pipeline } from 'node:stream/promises';
import { CsvError, type Options, Parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { LIMITS } from '../../experiment/limits.ts';
import { unguardFormula } from '../formula-guard.ts';
import type { LogFile } from '../log-file.ts';
import type { FileFormat } from '../summary.ts';
import { findHeader, MOST_LINES_ABOVE_HEADER, RowReader } from './grid.ts';
import type { Text } from './text.ts';

const DELIMITERS = [',', ';', '\t', '|'];

const DIALECT: Options = {
  record_delimiter: '\n',
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  max_record_size: LIMITS.telemetryLineLength,
};

function splitLine(text: string, delimiter: string): string[] {
  try {
    if (text.includes('"')) return parse(text, { ...DIALECT, delimiter })[0] ?? [];
  } catch {
    // A title may hold a stray quote, and a header a line break.
  }
  return text.split(delimiter).map((cell) => cell.trim());
}

async function* withoutFirstLines(text: Text, count: number): Text {
  let left = count;
  for await (const piece of text) {
    let start = 0;
    for (; left > 0 && start < piece.length; left--) start = piece.indexOf('\n', start) + 1;
    yield piece.slice(start);
  }
}

/** Hands over each row as it is parsed. As a stream's reader, we would lose those just before a fault. */
class DirectParser extends Parser {
  private reader?: RowReader;

  /** @param line The line on which the next row begins. */
  constructor(
    delimiter: string,
    private readonly file: LogFile,
    public line: number,
  ) {
    super({ ...DIALECT, delimiter });
  }

  override push(row: string[] | null): boolean {
    if (row === null) return super.push(null);
    try {
      if (!this.destroyed) this.readRow(row);
    } catch (error) {
      this.destroy(error as Error);
    }
    return true;
  }

  readRow(row: string[]): void {
    let lines = 1;
    for (let index = 0; index < row.length; index++) {
      const cell = row[index];
      if (cell.includes('\n')) lines += cell.split('\n').length - 1;
      row[index] = unguardFormula(cell);
    }
    if (lines > 1) this.file.warn('A cell holds a line break. If it should not, a quote is unclosed.', this.line);
    if (this.reader) this.reader.read(row, this.line);
    else this.reader = new RowReader(this.file, row, this.line);
    this.line += lines;
  }
}

export async function readDelimited(text: Text, head: string, file: LogFile): Promise<FileFormat> {
  const lines = head.split('\n', MOST_LINES_ABOVE_HEADER + 20);
  const ways = DELIMITERS.filter((delimiter) => delimiter === ',' || head.includes(delimiter)).map((delimiter) => ({
    delimiter,
    rows: lines.map((line) => splitLine(line, delimiter)),
  }));
  const {
    way: { delimiter },
    index,
  } = findHeader(ways, file);
  if (index > 0) file.leaveOut('Lines above the header.', 1, index);
  file.usualMark = delimiter === ';' ? 'comma' : 'point';
  file.mark = file.sink.options.decimal;

  const parser = new DirectParser(delimiter, file, index + 1);
  async function* fromFirstQuote(): Text {
    let hasQuotes = false;
    for await (const piece of withoutFirstLines(text, index)) {
      hasQuotes ||= piece.includes('"');
      if (hasQuotes) yield piece;
      // Until then a line is a row, and splitting it is several times faster.
      else for (const line of piece.split('\n').slice(0, -1)) parser.readRow(splitLine(line, delimiter));
      await file.sink.keepUp();
    }
  }
  try {
    await pipeline(fromFirstQuote(), parser);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw file.fault(parser.line, 'a quote in this row is not closed. Close it, and double any quote inside a cell.');
  }
  return delimiter === '\t' ? 'TSV' : 'CSV';
}
