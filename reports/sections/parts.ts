import stringWidth from 'string-width';
import { listed } from '../../analysis/findings/phrases.ts';
import type { Analysis } from '../../analysis/judge-batch.ts';
import type { BatchResult, GateResult } from '../../analysis/results.ts';
import type { Interval } from '../../analysis/statistics/intervals.ts';
import { counted } from '../../analysis/wording.ts';
import type { Block, Column, RichCell, Section, TextBlock } from '../blocks.ts';

// What sections are made with.

const MOST_NAMED = 3;
const ROOM_FOR_NAMES = 90;

export interface AnalysisSection extends Section {
  /** The headline's sentence, when no gate is blocking. */
  conclusion?: string;
  /** The gates' results that it shows in its own way, and that short outputs need not list again. */
  shows?: (result: GateResult) => boolean;
}

/** An analysis and its section, as `analyses.ts` lists them. */
export interface ListedAnalysis {
  analyse: Analysis;
  /** Gives nothing for a result that it is not about. */
  section(result: BatchResult): AnalysisSection | undefined;
  /** By default it follows the findings. */
  beforeGates?: true;
}

type Absent = false | undefined | null | '' | 0;

/** Drops what a condition left out. */
export const present = <Item>(items: readonly (Item | Absent)[]): Item[] => items.filter(Boolean) as Item[];

/** A section, unless it has no blocks. */
export function section(head: Omit<Section, 'blocks'>, blocks: readonly (Block | Absent)[]): Section | undefined {
  return blocks.some(Boolean) ? { ...head, blocks: present(blocks) } : undefined;
}

/** Paragraphs, unless there are none. */
export function text(paragraphs: readonly (string | Absent)[], tone?: TextBlock['tone']): TextBlock | undefined {
  return paragraphs.some(Boolean) ? { kind: 'text', paragraphs: present(paragraphs), tone } : undefined;
}

/** Columns by title. One that ends in a colon is numeric. */
export const columns = (...titles: (string | false)[]): Column[] =>
  titles
    .filter((title) => title !== false)
    .map((title) => (title.endsWith(':') ? { title: title.slice(0, -1), numeric: true } : { title }));

export const describeGame = ({ name, version }: BatchResult['game']): string =>
  version ? `${name} v${version}` : name;

/** As many of some names as a sentence has room for, and a count of the rest, which are each an `other`. */
export function briefList(names: readonly string[], other = 'other'): string {
  let count = MOST_NAMED;
  while (count > 1 && stringWidth(names.slice(0, count).join('')) > ROOM_FOR_NAMES) count--;
  return listed(
    [...names.slice(0, count), ...(names.length > count ? [counted(names.length - count, other)] : [])],
    Infinity,
  );
}

/** Knobs by the last part of their names, unless that makes two alike. */
export function shortNames(names: readonly string[]): string[] {
  const lastParts = names.map((name) => name.slice(name.lastIndexOf('.') + 1));
  return new Set(lastParts).size === names.length ? lastParts : [...names];
}

export interface Plotted {
  value: number | null;
  interval: Interval;
  /** Whether it differs from its rule by more than chance. */
  clear?: boolean;
}

/** Cells that spell each interval, and draw it on one shared scale with a line at each of `rules`. They sort by value. */
export function intervalCells<Item extends Plotted>(
  items: readonly Item[],
  rules: readonly number[],
  spell: (item: Item) => string,
): RichCell[] {
  const known = [...rules, ...items.flatMap(({ value, interval }) => [value, ...interval])].filter(
    (figure) => figure !== null,
  );
  const least = known.reduce((a, b) => Math.min(a, b), Infinity);
  const most = known.reduce((a, b) => Math.max(a, b), -Infinity);
  const place = (figure: number): number =>
    most > least ? Math.round((1000 * (figure - least)) / (most - least)) / 1000 : 0.5;
  return items.map((item) => {
    const { value, interval, clear } = item;
    const [from, to] = interval.map((end) => (end === null ? null : place(end)));
    const plot = value === null ? undefined : { at: place(value), from, to, rules: rules.map(place), clear };
    return { text: spell(item), sort: value, plot };
  });
}
