// What a data file of any format is read into, and how its values get their names.
import type { KnobValue } from '../knobs.ts';

/** Writes a value in the manner of the text that it replaces. */
export type Spelling = (value: KnobValue, old: string) => string;

/** A number or boolean, and where it stands in its file's text. */
export class Literal {
  /** Set where a fraction cannot be written in its place. */
  isInteger = false;

  constructor(
    readonly value: KnobValue,
    readonly start: number,
    readonly end: number,
    readonly spell: Spelling,
  ) {}
}

/** A value that follows one which stands elsewhere, and so has no name of its own. */
export class Alias {
  constructor(readonly target: unknown) {}
}

/** A file's text, and the means to say what is wrong or left out at an offset in it. */
export interface Reading {
  readonly text: string;
  readonly decimal?: 'point' | 'comma' | undefined;
  fault(offset: number, problem: string): Error;
  /** A parser's complaint, or what pasting brought into that line, which no parser names. */
  syntaxFault(offset: number, problem: string): Error;
  remark(offset: number, text: string): void;
}

export type Mapping = Record<string, unknown>;
export type Key = string | number;

/** Without a prototype, so that any text can be a key. */
export const newMapping = (): Mapping => Object.create(null);

export function isMapping(node: unknown): node is Mapping {
  if (typeof node !== 'object' || node === null) return false;
  return !(Array.isArray(node) || node instanceof Literal || node instanceof Alias);
}

function holdsValues(node: unknown): boolean {
  const names: string[] = [];
  eachValue(node, '', { value: (name) => names.push(name) });
  return names.length > 0;
}

/** Adds an entry. Parsers differ over a key that is given twice, so that is refused where it holds a knob. */
export function addEntry(mapping: Mapping, key: string, value: unknown, offset: number, reading: Reading): void {
  if (key in mapping) {
    if (holdsValues([mapping[key], value]))
      throw reading.fault(offset, `"${key}" is given twice, and keys must be unique. Keep one of the two.`);
    reading.remark(offset, 'A key that holds only text is given twice, and the last one counts.');
  }
  mapping[key] = value;
}

/** A number as a literal, or as plain data where it could not be written back as it is. */
export function numberAt(value: number, start: number, end: number, spell: Spelling, reading: Reading): unknown {
  const isExact = Math.abs(value) <= Number.MAX_SAFE_INTEGER || /[.e]/i.test(reading.text.slice(start, end));
  if (Number.isFinite(value) && isExact) return new Literal(value + 0, start, end, spell);
  reading.remark(start, 'A number that is infinite, or whole and beyond 2^53, is no knob.');
  return value;
}

/** A string, of which it is said if it looks like a number. */
export function textAt(text: string, start: number, reading: Reading): string {
  if (/^-?\d+(?:\.\d+)?$/.test(text)) reading.remark(start, 'A number in quotes is text, and no knob.');
  return text;
}

const keyColumns = new WeakMap<readonly unknown[], string>();

/** Says which column names a table's rows. */
export function keyedBy<Rows extends readonly unknown[]>(rows: Rows, column: string): Rows {
  keyColumns.set(rows, column);
  return rows;
}

function labelOf(node: unknown): string | undefined {
  if (node instanceof Alias) return labelOf(node.target);
  const value = node instanceof Literal ? node.value : node;
  return (typeof value === 'string' && value !== '') || typeof value === 'number' ? String(value) : undefined;
}

const NAMING_KEYS = ['id', 'Id', 'ID', 'name', 'Name', 'NAME'];

/** Names that occur more than once get #1, #2 and so on, so that none of them stands for the wrong one. */
export function numberRepeats(names: readonly string[]): string[] {
  const [counts, seen] = [new Map<string, number>(), new Map<string, number>()];
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name) => {
    if (counts.get(name) === 1) return name;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return `${name}#${seen.get(name)}`;
  });
}

export interface Item {
  name: string;
  /** The key whose value is the name. */
  namedBy?: string;
}

/** A list's items go by `id`, `name` or a table's first column, or else by their position from 0. */
export function itemsOf(list: readonly unknown[]): Item[] {
  const column = keyColumns.get(list);
  const keys = column === undefined ? NAMING_KEYS : [column];
  const namers = list.map((item) => (isMapping(item) ? keys.find((key) => labelOf(item[key])) : undefined));
  const labels = namers.map((key, at) =>
    key === undefined ? String(at) : (labelOf((list[at] as Mapping)[key]) ?? ''),
  );
  return numberRepeats(labels).map((name, at) => ({ name, namedBy: namers[at] }));
}

export interface Visitor {
  /** `path` holds the keys and positions that lead to the value, and is valid only during the call. */
  value(name: string, leaf: Literal | KnobValue, path: readonly Key[]): void;
  text?(name: string, text: string): void;
}

/** Visits each number and boolean below a node, by its dotted name. One that names its item is passed over. */
export function eachValue(root: unknown, prefix: string, visitor: Visitor): void {
  const path: Key[] = [];
  const descend = (node: unknown, parent: string, own: string, key: Key, namedBy?: string): void => {
    path.push(key);
    visit(node, parent ? `${parent}.${own}` : own, namedBy);
    path.pop();
  };
  const visit = (node: unknown, name: string, namedBy?: string): void => {
    if (node instanceof Literal || typeof node === 'number' || typeof node === 'boolean')
      visitor.value(name, node, path);
    else if (typeof node === 'string') visitor.text?.(name, node);
    else if (Array.isArray(node)) {
      for (const [at, item] of itemsOf(node).entries()) descend(node[at], name, item.name, at, item.namedBy);
    } else if (isMapping(node)) {
      for (const key of Object.keys(node)) if (key !== namedBy) descend(node[key], name, key, key);
    }
  };
  visit(root, prefix);
}

interface Conversion {
  changes?: ReadonlyMap<Literal, KnobValue>;
  /** Is given each list and mapping, once it is filled, with the node that it was made from. */
  finish?(made: object, node: object): void;
  /** What a node has been made into before, if that will do again. */
  kept?(node: object): object | undefined;
}

/** A tree as plain data. */
export function plainOf(root: unknown, { changes, finish, kept }: Conversion = {}): unknown {
  // What aliases share is made once, however often they repeat it.
  const made = new Map<object, object>();
  const convert = (node: unknown): unknown => {
    if (node instanceof Literal) return changes?.get(node) ?? node.value;
    if (node instanceof Alias) return convert(node.target);
    if (typeof node !== 'object' || node === null) return node;
    const known = kept?.(node) ?? made.get(node);
    if (known) return known;
    const plain = Array.isArray(node)
      ? node.map(convert)
      : Object.fromEntries(Object.entries(node).map(([key, child]) => [key, convert(child)]));
    finish?.(plain, node);
    made.set(node, plain);
    return plain;
  };
  return convert(root);
}
