// The one step from records of any shape to rows of a game, a turn and a seat.
import { InputError, suggestName } from '../../../sim/core/input-error.ts';
import { quoted } from '../cells.ts';
import type { Field, LogFile, LogRecord, RecordSink } from '../log-file.ts';
import type { ReadOptions } from '../options.ts';
import type { Stage } from '../staging/stage.ts';
import type { Remarks } from '../summary.ts';
import { Layouts } from './layout.ts';
import { type Plan, planOf } from './plan.ts';
import { RowWriter } from './rows.ts';
import { nameOf, Sample, textOf } from './sample.ts';

const SAMPLE_RECORDS = 5000;
const SAMPLE_CELLS = 300_000;

/** What the first records settle. */
interface Settled {
  sample: Sample;
  layouts: Layouts;
  rows: RowWriter;
}

function hasValues({ fields, cells }: LogRecord, values: Readonly<Record<string, string>>): boolean {
  const cellUnder = (name: string): string => textOf(cells[fields.findIndex((field) => nameOf(field) === name)] ?? '');
  return Object.entries(values).every(([name, value]) => cellUnder(name) === value);
}

export class Reshaper implements RecordSink {
  readonly options: ReadOptions;
  readonly remarks: Remarks;
  private waiting: LogRecord[] = [];
  private waitingCells = 0;
  private settled?: Settled;
  /** By a record's fields, and then by the names of its path's tags. */
  private readonly plans = new WeakMap<readonly Field[], Map<string, Plan | undefined>>();
  private last?: { fields: readonly Field[]; file: LogFile; plan?: Plan };
  private readonly used = new Set<string>();
  private readonly firstUnused = new Map<LogFile, { line: number; names: string[] }>();

  constructor(private readonly stage: Stage) {
    this.options = stage.options;
    this.remarks = stage.remarks;
  }

  add(record: LogRecord): void {
    if (this.options.only && !hasValues(record, this.options.only)) {
      record.file.leaveOut('Records that --only does not ask for.', record.line);
      return;
    }
    if (this.settled) {
      this.emit(record, this.settled);
      return;
    }
    this.waitingCells += record.cells.reduce((sum, cell) => sum + (typeof cell === 'string' ? 1 : cell.length), 0);
    if (this.waiting.push(record) >= SAMPLE_RECORDS || this.waitingCells >= SAMPLE_CELLS) this.settle();
  }

  keepUp(): Promise<void> {
    return this.stage.keepUp();
  }

  /** Stages what is still waiting, and refuses a file that was named but holds no game. */
  finish(): void {
    if (!this.settled && this.waiting.length === 0)
      throw new InputError('--only: no record has those values. Spell each column and value as the files do.');
    if (!this.settled) this.settle();
    for (const [file, { line, names }] of this.firstUnused) {
      if (this.used.has(file.path) || (file.isFound && this.used.size > 0)) continue;
      throw file.fault(
        line,
        `no column says who won, or tells games, turns or seats apart. Name one with --map winner=COLUMN, --map won=COLUMN or --map game=COLUMN. If each row is a solo run, pass --duplicates split. ${suggestName('winner', names.map(quoted))}`,
      );
    }
  }

  private settle(): void {
    const { stage, waiting } = this;
    const sample = new Sample(waiting, stage.map, stage.options);
    const layouts = new Layouts(sample, stage.map, stage.options);
    this.settled = { sample, layouts, rows: new RowWriter(stage, sample, layouts.hasTurnRows) };
    this.waiting = [];
    for (const record of waiting) this.emit(record, this.settled);
  }

  private planFor(record: LogRecord, { sample, layouts }: Settled): Plan | undefined {
    const { fields, file } = record;
    if (this.last?.fields === fields && this.last.file === file) return this.last.plan;
    const byTags = this.plans.get(fields) ?? new Map<string, Plan | undefined>();
    this.plans.set(fields, byTags);
    const tags = Object.keys(file.tags).join();
    if (!byTags.has(tags)) {
      const layout = layouts.of(record);
      byTags.set(tags, layout && planOf(layout, record, sample, this.stage, layouts.hasTurnRows));
    }
    this.last = { fields, file, plan: byTags.get(tags) };
    return this.last.plan;
  }

  private emit(record: LogRecord, settled: Settled): void {
    const { file, line } = record;
    const plan = this.planFor(record, settled);
    if (plan && settled.rows.write(record, plan)) {
      this.used.add(file.path);
      if (plan.kind.isWholeGame) file.wholeGames++;
      return;
    }
    if (!this.firstUnused.has(file)) this.firstUnused.set(file, { line, names: record.fields.map(nameOf) });
    file.leaveOut('Records that are no game and no turn, such as settings or totals.', line);
    file.warn('Records that are no game and no turn were left out.', line);
  }
}
