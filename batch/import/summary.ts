// These are what `import --json` prints. Fields are only ever added.

export type FileFormat = 'CSV' | 'TSV' | 'JSON Lines' | 'JSON' | 'xlsx' | 'PGN' | 'Parquet' | 'Freeciv score log';

export interface FileSummary {
  path: string;
  format: FileFormat;
  rows: number;
}

export interface ColumnSummary {
  /** As the file spells it. */
  column: string;
  /** What gates call it. */
  name: string;
  /** A key is one of the columns that autoplay knows, such as game, turn or won. */
  kind: 'key' | 'metric' | 'label' | 'match metric' | 'match label' | 'content';
  /** The rows that have no value in it. */
  missing: number;
}

/** One kind of thing that happened during an import. */
export interface Remark {
  message: string;
  count: number;
  /** Where it first happened. */
  place?: string;
}

export interface ImportSummary {
  files: FileSummary[];
  columns: ColumnSummary[];
  /** How games and seats were numbered, in sentences. */
  notes: string[];
  left_out: Remark[];
  warnings: Remark[];
}

/** The part of it that is stored with the batch, since it qualifies every later verdict. */
export type ImportRemarks = Pick<ImportSummary, 'left_out' | 'warnings'>;

/** Past this many kinds of remark, the rest are counted together. */
const MOST_KINDS = 100;

/** Counts remarks by their message. */
export class Tally {
  private readonly byMessage = new Map<string, Remark>();

  add(message: string, place?: string, count = 1): void {
    const kind = this.byMessage.size < MOST_KINDS || this.byMessage.has(message) ? message : 'Others.';
    const remark = this.byMessage.get(kind);
    if (remark) remark.count += count;
    else this.byMessage.set(kind, { message: kind, count, place });
  }

  list(): Remark[] {
    return [...this.byMessage.values()];
  }
}

/** What the parts of an import have to tell the user. */
export class Remarks {
  readonly notes: string[] = [];
  readonly leftOut = new Tally();
  readonly warnings = new Tally();

  note(text: string): void {
    if (!this.notes.includes(text)) this.notes.push(text);
  }
}
