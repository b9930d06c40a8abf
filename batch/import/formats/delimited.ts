import { pipeline } from 'node:stream/promises';
import { CsvError, type Options, Parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { LIMITS } from '../../limits.ts';
import { unguardFormula } from '../formula-guard.ts';
import { NumberReader } from '../numbers.ts';
import type { FileFormat } from '../summary.ts';
import type { Table } from '../table.ts';
import { isComment, type Text } from './text.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MOST_LINES_ABOVE_HEADER = 100;

const DIALECT: Options = {
  record_delimiter: '\n',
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  max_record_size: LIMITS.telemetryLineLength,
};

interface Header {
  line: number;
  delimiter: string;
  cells: string[];
}

function splitLine(text: string, delimiter: string): string[] {
  try {
    return parse(text, { ...DIALECT, delimiter })[0] ?? [];
  } catch {
    // A title may hold a stray quote, and a header a line break.
    return text.split(delimiter);
  }
}

/** Names on one line each, and without the # that NumPy puts before a header. */
function namesIn(cells: readonly string[]): string[] {
  return cells.map((cell, index) => (index === 0 ? cell.replace(/^#\s*/, '') : cell).replace(/\s*[\n\t]\s*/g, ' '));
}

/** The first line that names a turn and a seat. Without one, the likeliest, which is then refused by name. */
function findHeader(head: string, table: Table): Header {
  let likeliest: Header = { line: 1, delimiter: ',', cells: [] };
  const lines = [...head.split('\n', MOST_LINES_ABOVE_HEADER + 1).entries()];
  // A comment may list the columns, so it is the header only if no other line is.
  for (const [index, text] of lines.sort(([, a], [, b]) => Number(isComment(a)) - Number(isComment(b)))) {
    for (const delimiter of DELIMITERS) {
      const header = { line: index + 1, delimiter, cells: namesIn(splitLine(text, delimiter)) };
      if (table.stage.map.lacking(header.cells).length === 0) return header;
      if (header.cells.filter(Boolean).length > likeliest.cells.filter(Boolean).length) likeliest = header;
    }
  }
  return likeliest;
}

async function* withoutFirstLines(text: Text, count: number): Text {
  let left = count;
  for await (const piece of text) {
    let start = 0;
    for (; left > 0 && start < piece.length; left--) start = piece.indexOf('\n', start) + 1;
    yield piece.slice(start);
  }
}

/** Turns the records from the header down into a table's rows. */
class RecordReader {
  private header?: string[];
  /** How many cells a row needs. Separators after the last name do not count. */
  private width = 0;
  private unnamed: number[] = [];

  constructor(
    private readonly table: Table,
    /** The line on which the next record begins. */
    public line: number,
  ) {}

  read(record: string[]): void {
    let lines = 1;
    for (let index = 0; index < record.length; index++) {
      const cell = record[index];
      if (cell.includes('\n')) lines += cell.split('\n').length - 1;
      record[index] = unguardFormula(cell);
    }
    if (lines > 1) this.table.warn('A cell holds a line break. If it should not, a quote is unclosed.', this.line);
    if (this.header) this.readRow(record, this.header);
    else this.readHeader(record);
    this.line += lines;
  }

  private readHeader(cells: string[]): void {
    this.header = cells;
    const names = namesIn(cells);
    this.width = names.findLastIndex(Boolean) + 1;
    this.unnamed = names.flatMap((name, index) => (name === '' && index < this.width ? [index] : []));
    this.table.addColumns(names, this.line);
  }

  private readRow(cells: string[], header: string[]): void {
    const { table, line, width } = this;
    const filled = cells.findLastIndex(Boolean) + 1;
    if (filled === 0) table.leaveOut('Empty rows.', line);
    else if (filled < width && cells.length < width && isComment(cells[0])) table.leaveOut('Comments.', line);
    else if (cells.length < width || filled > width) {
      const count = Math.max(filled, Math.min(cells.length, width));
      const mend = count > width ? 'Put quotes around a cell that holds the separator.' : 'Complete it, or remove it.';
      throw table.fault(line, `the header has ${width} columns, but this row has ${count}. ${mend}`);
    } else if (header.every((name, index) => name === (cells[index] ?? '').trim())) {
      table.leaveOut('Repeats of the header.', line);
    } else {
      for (const index of this.unnamed) if (cells[index]) table.leaveOut('Cells in a column with no name.', line);
      table.addRow(cells, line);
    }
  }
}

/** Hands over each record as it is parsed. As a stream's reader, we would lose those just before a fault. */
class DirectParser extends Parser {
  constructor(
    delimiter: string,
    private readonly reader: RecordReader,
  ) {
    super({ ...DIALECT, delimiter });
  }

  override push(record: string[] | null): boolean {
    if (record === null) return super.push(null);
    try {
      if (!this.destroyed) this.reader.read(record);
    } catch (error) {
      this.destroy(error as Error);
    }
    return true;
  }
}

export async function readDelimited(text: Text, head: string, table: Table): Promise<FileFormat> {
  const { line, delimiter } = findHeader(head, table);
  if (line > 1) table.leaveOut('Lines above the header.', 1, line - 1);
  table.numbers = new NumberReader(table.path, delimiter === ';' ? 'comma' : 'point', table.stage.options.decimal);

  async function* paced(): Text {
    for await (const piece of withoutFirstLines(text, line - 1)) {
      yield piece;
      await table.stage.keepUp();
    }
  }
  const reader = new RecordReader(table, line);
  try {
    await pipeline(paced(), new DirectParser(delimiter, reader));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw table.fault(reader.line, 'a quote in this row is not closed. Close it, and double any quote inside a cell.');
  }
  return delimiter === '\t' ? 'TSV' : 'CSV';
}
