import type { WinMatrix } from '../analysis/metagame/matrix.ts';
import type { BatchVerdict } from '../analysis/results.ts';
import type { Interval } from '../analysis/statistics/intervals.ts';
import type { SweepResult } from '../analysis/studies/sweep.ts';
import type { TuneResult } from '../analysis/tune/results.ts';

// What a report says, as plain data. Sections choose it, and every renderer draws all of it.
// Strings are plain text, which renderers escape. Figures are already spelled.

export interface Report {
  /** Left out of a listing. */
  headline?: Headline;
  sections: Section[];
}

/** `none` when nothing was judged. */
export type Outcome = BatchVerdict | 'none';

export interface Headline {
  subject: string;
  /** The subject without what differs between runs, so that a CI system can follow it. */
  series?: string;
  about: string[];
  totals: Total[];
  /** Left out of a result that never has one, such as a comparison. */
  verdict?: Outcome;
  /** In place of the verdict's own word. */
  word?: string;
  sentence: string;
  notes?: string[];
  /** Why gates that all pass would still not make a pass. JUnit, which has no headline, gives each a test case. */
  reservations?: { name: string; message: string }[];
  /** What was written to disk. Only the terminal prints these, since paths mean nothing elsewhere. */
  files?: [label: string, path: string | undefined][];
}

export interface Total {
  term: string;
  value: string;
  /** For a one-line heading, such as "3 capped". Without it, the total is too dull to stand there. */
  phrase?: string;
}

export interface Section {
  id: string;
  title: string;
  /** Its name in a page's bar, if it belongs there. */
  link?: string;
  /** How to read it. */
  lead?: string;
  /** What it leaves out, to keep a page small. */
  omissions?: string[];
  /** Set when it has nothing to report. A terminal then prints only this line. */
  brief?: string;
  /** Others look just like it, so even a terminal prints its title. */
  needsTitle?: true;
  /** It belongs next to the verdict, which a terminal prints last. */
  besideVerdict?: true;
  blocks: Block[];
}

export type Block = TextBlock | CodeBlock | FactsBlock | NoteBlock | TableBlock | GateBlock | ChartBlock;

export interface TextBlock {
  kind: 'text';
  paragraphs: string[];
  tone?: 'strong' | 'quiet' | 'warning';
  title?: string;
  id?: string;
}

/** Something to copy, such as a command. */
export interface CodeBlock {
  kind: 'code';
  code: string;
  title?: string;
}

export interface FactsBlock {
  kind: 'facts';
  facts: [term: string, ...values: string[]][];
}

/** What a short output leaves to `--all`, and a page folds away. */
export interface Minor {
  minor?: boolean;
}

export type Status = BatchVerdict | 'open' | 'skipped';

export interface Note extends Minor {
  text: string;
  /** The variant that its seeds were played in. */
  variant?: string;
  /** Stands before the text, such as the variant's name. */
  tag?: string;
  seeds?: number[];
  /** What a game printed. */
  log?: string;
  /** The command that repeats it. */
  command?: string;
  advice?: string;
}

/** Notes on one topic, such as the findings of a kind. One with a status is a test case in JUnit. */
export interface NoteBlock extends Minor {
  kind: 'note';
  topic: string;
  status?: Status;
  /** The test case's name and message, if they are not the topic and the first note. */
  testCase?: { name: string; message: string };
  notes: Note[];
}

/** A value and its interval on a scale from 0 to 1. An end that is not known is null. */
export interface Plot {
  at: number;
  from: number | null;
  to: number | null;
  /** Where a rule stands, as at zero or a threshold. */
  rules: number[];
  clear?: boolean;
}

export interface RichCell {
  text: string;
  tone?: 'strong' | 'quiet' | 'code' | 'warning' | 'high' | 'low';
  /** Its mark stands before the text. */
  verdict?: BatchVerdict;
  aside?: string;
  /** What it sorts by, in place of its text. Null sorts last. */
  sort?: number | null;
  /** Makes it an interval cell: see `intervalCells`. */
  plot?: Plot;
}

export type Cell = string | RichCell;

export interface Column {
  title: string;
  /** Under the title, such as a gate's threshold. */
  aside?: string;
  numeric?: boolean;
}

export interface Row extends Minor {
  cells: Cell[];
  /** What a reader must know about it, and its name where that is said elsewhere. By default, its first cell. */
  note?: string;
  name?: string;
  /** It begins a new group of rows. */
  opensGroup?: boolean;
}

export interface TableBlock {
  kind: 'table';
  title: string;
  columns: Column[];
  /** Those that matter most come first, since an output that runs out of room drops the last. */
  rows: Row[];
  /** Says what the minor rows are, as in "65 more pass". */
  more?: string;
  /** Its rows stand alone, so a page may sort and search them. */
  sortable?: boolean;
  /** How many of its first columns name the rows. A narrow output may split it, and repeat those. */
  grid?: number;
  /** Its cells are data, which no output breaks over lines. */
  verbatim?: boolean;
}

/** One gate in one variant and group. */
export interface GateRow extends Minor {
  /** Its place in the file's order. */
  position: number;
  /** With its group. */
  name: string;
  variant: string;
  group?: string;
  /** Tells it from the gate's other rows. */
  label: string;
  verdict: BatchVerdict;
  blocking: boolean;
  value: string;
  needs: string;
  interval: string;
  games: string;
  flipRisk: string;
  /** Whether the flip risk is high enough to mark. */
  shaky: boolean;
  notes: string[];
  seeds: number[];
  gauge: { value: number | null; interval: Interval; atLeast?: number; atMost?: number; limits: string[] };
}

export interface Gate {
  name: string;
  /** Words and expressions by turns: "median of", "turns", "where", "not capped". */
  definition: string[];
  intervalTitle: string;
  /** Whether its values lie from 0 to 1. */
  isShare: boolean;
  rows: GateRow[];
}

export interface GateBlock {
  kind: 'gate';
  /** The worst first. */
  gates: Gate[];
  namesVariants: boolean;
  /** Says what the minor rows are. */
  more: string;
}

export interface ForestPanel {
  title: string;
  note: string;
  /** Whether its axis is in percent. */
  isShare: boolean;
  rows: { label: string; value: number | null; interval: Interval; clear: boolean; figure: string; tip: string }[];
  notes: string[];
}

/** What the browser draws. `view` is a part of the dashboard, which has data of its own. */
export type Chart =
  | { type: 'forest'; panels: ForestPanel[] }
  | { type: 'sweep'; sweep: SweepResult }
  | { type: 'matrix'; matrix: WinMatrix }
  | { type: 'search'; tune: Pick<TuneResult, 'knobs' | 'path' | 'candidates'> }
  | { type: 'view'; name: string };

export interface ChartBlock {
  kind: 'chart';
  chart: Chart;
  /** Its figures, for outputs that cannot draw it. Empty when the report gives them elsewhere. */
  tables: TableBlock[];
}

export const richCell = (cell: Cell): RichCell => (typeof cell === 'string' ? { text: cell } : cell);

export const wordOf = ({ word, verdict }: Headline): string | undefined =>
  word ?? (verdict === 'none' ? 'no verdict' : verdict);

export const headingOf = ({ about, totals }: Headline): string[] => [
  ...about,
  ...totals.flatMap(({ phrase }) => phrase ?? []),
];

/** A note as running text. */
export function noteText({ tag, text, seeds = [] }: Note): string {
  const examples = seeds.length > 0 ? ` See ${seeds.length === 1 ? 'seed' : 'seeds'} ${seeds.join(', ')}.` : '';
  return `${tag ? `[${tag}] ` : ''}${text}${examples}`;
}

export const gateRowName = ({ name, variant }: GateRow, { namesVariants }: GateBlock): string =>
  namesVariants ? `${name} (${variant})` : name;

export function gateRowNotes({ notes, seeds }: GateRow, mostSeeds = 10): string[] {
  const named = `${seeds.slice(0, mostSeeds).join(', ')}${seeds.length > mostSeeds ? ', …' : ''}`;
  return [...notes, ...(seeds.length > 0 ? [`${seeds.length === 1 ? 'Seed' : 'Seeds'}: ${named}`] : [])];
}

/** Gates for an output that has no cards. */
export function gateTable(block: GateBlock): TableBlock {
  const { gates, namesVariants, more } = block;
  const titles = new Set(gates.map(({ intervalTitle }) => intervalTitle));
  const rowOf = (row: GateRow): Row => ({
    cells: [
      { text: row.verdict, verdict: row.verdict, aside: row.blocking ? undefined : 'not blocking' },
      row.name,
      ...(namesVariants ? [row.variant] : []),
      { text: row.value, tone: 'strong' },
      row.needs,
      row.interval,
      row.games,
      { text: row.flipRisk, tone: row.shaky ? 'warning' : 'quiet' },
    ],
    name: gateRowName(row, block),
    note: gateRowNotes(row).join(' '),
    minor: row.minor,
  });
  return {
    kind: 'table',
    title: 'Gates',
    columns: [
      { title: 'verdict' },
      { title: 'gate' },
      ...(namesVariants ? [{ title: 'variant' }] : []),
      { title: 'value', numeric: true },
      { title: 'needs' },
      { title: titles.size === 1 ? gates[0].intervalTitle : 'interval' },
      { title: 'games', numeric: true },
      { title: 'flip risk', numeric: true },
    ],
    rows: gates.flatMap(({ rows }) => rows.map(rowOf)),
    more,
  };
}
