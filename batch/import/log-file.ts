import { InputError } from '../../sim/core/input-error.ts';
import type { ReadOptions } from './options.ts';
import type { Remarks } from './summary.ts';

/** A cell's text, or the texts of a list. */
export type Cell = string | readonly string[];

/** A column, or a key in a JSON object. */
export interface Field {
  /** The keys and list positions that lead to it. A table's columns have one. */
  path: readonly (string | number)[];
  /** Set when the format says that it is text, so that it is not taken for a number. */
  isText?: boolean;
}

/** One row or object, as any format gives it. Records with the same fields share that list. */
export interface LogRecord {
  file: LogFile;
  line: number;
  fields: readonly Field[];
  cells: readonly Cell[];
  /** Set when a document holds several games' turns: which of them this record is part of. */
  part?: number;
}

/** What the readers of every format hand their records to. */
export interface RecordSink {
  readonly options: ReadOptions;
  readonly remarks: Remarks;
  add(record: LogRecord): void;
  /** Readers call this between pieces of a file. */
  keepUp(): Promise<void>;
}

/** A file that holds no games. In a folder it is left out. */
export class NotALog extends InputError {}

export interface FoundFile {
  path: string;
  /** Whether it was found in a folder, and not named. */
  isFound: boolean;
  /** The id of its game, if it has no column for that. Files with the same are parts of one game. */
  gameId: string;
  /** What its path says of its games, such as their seed. */
  tags: Readonly<Record<string, string>>;
}

const NUMBER_WITH_COMMA = /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?%?$/;

export class LogFile {
  records = 0;
  /** How many of them are each a whole game. */
  wholeGames = 0;
  /** The decimal mark that is usual in this kind of file, and the one that it is known to have. */
  usualMark: 'point' | 'comma' = 'point';
  mark?: 'point' | 'comma';
  /** Whether its format tells text from numbers. */
  isTyped = false;
  headerLine?: number;
  readonly path: string;
  readonly isFound: boolean;
  readonly gameId: string;
  readonly tags: FoundFile['tags'];

  constructor(
    private readonly found: FoundFile,
    readonly index: number,
    readonly sink: RecordSink,
    private readonly workbook?: LogFile,
  ) {
    this.path = found.path;
    this.isFound = found.isFound;
    this.gameId = found.gameId;
    this.tags = found.tags;
    // The reader of CSV and TSV sets its own. In other formats, only text can have a decimal comma.
    this.mark = sink.options.decimal && 'point';
  }

  add(fields: readonly Field[], cells: readonly Cell[], line: number, part?: number): void {
    (this.workbook ?? this).records++;
    this.sink.add({ file: this, line, fields, cells, part });
  }

  /** One of a workbook's several sheets, which is read as a file of its own, with its name as the column `sheet`. */
  sheet(name: string): LogFile {
    const found = {
      ...this.found,
      isFound: true,
      gameId: `${this.gameId}#${name}`,
      tags: { ...this.tags, sheet: name },
    };
    return new LogFile(found, this.index, this.sink, this);
  }

  /** A text cell of a format whose own numbers have a decimal point. Under `--decimal comma`, 1.250,5 becomes 1250.5. */
  withPoint(text: string): string {
    const isNumber = this.sink.options.decimal === 'comma' && NUMBER_WITH_COMMA.test(text);
    return isNumber ? text.replace(/[. ']/g, '').replace(',', '.') : text;
  }

  place(line: number): string {
    return `${this.path}:${line}`;
  }

  fault(line: number, problem: string): InputError {
    return new InputError(`${this.place(line)}: ${problem}`);
  }

  leaveOut(what: string, line: number, count = 1): void {
    this.sink.remarks.leftOut.add(what, this.place(line), count);
  }

  warn(message: string, line: number): void {
    this.sink.remarks.warnings.add(message, this.place(line));
  }
}
