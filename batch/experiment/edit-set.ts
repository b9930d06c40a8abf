import { isCollection, isMap, isPair, isScalar, type Node, type Pair, parseDocument, type YAMLMap } from 'yaml';
import type { KnobValue, KnobValues } from '../../sim/core/knobs.ts';
import { setBlock, settingLines } from './set-block.ts';

// The text is spliced, not printed anew, so that every other byte stays as its writer left it.

type Mapping = YAMLMap<Node, Node | null>;

/** A lone CR ends a line too. Replacing it moves no offset. */
export const parseAsSaved = (text: string): ReturnType<typeof parseDocument> =>
  parseDocument(text.replace(/\r(?!\n)/g, '\n'), { merge: true, stringKeys: true });

const startOf = (node: Node): number => node.range?.[0] ?? 0;
const splice = (text: string, start: number, end: number, put: string): string =>
  text.slice(0, start) + put + text.slice(end);
const newlineOf = (text: string): string => /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';

/** Where the last thing written in a node ends, before any comment. */
function endOf(item: Node | Pair<Node, Node | null>): number {
  if (isPair<Node, Node | null>(item)) return endOf(item.value ?? item.key);
  if (isCollection(item) && !item.flow) return endOf(item.items.at(-1) as Node);
  return item.range?.[1] ?? 0;
}

/** The spaces before a node, if it is the first thing on its line. */
function indentOf(text: string, node: Node): string | undefined {
  const before = text.slice(0, startOf(node));
  const line = before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
  return line.trim() === '' ? line : undefined;
}

/** Adds lines below the one on which a node ends. */
function insertLines(text: string, after: number, indent: string, lines: readonly string[]): string {
  const rest = text.slice(after);
  const isAtLineStart = /[\r\n]/.test(text[after - 1]);
  const at = isAtLineStart ? after : after + rest.search(/[\r\n]|$/);
  const indented = lines.map((line) => indent + line).join(newlineOf(text));
  return splice(text, at, at, isAtLineStart ? indented + newlineOf(text) : newlineOf(text) + indented);
}

/** Adds entries to a mapping in braces, each on its own line if the last one is. */
function insertInBraces(text: string, map: Mapping, entries: readonly string[]): string {
  const last = map.items.at(-1);
  if (!last) return splice(text, startOf(map) + 1, startOf(map) + 1, ` ${entries.join(', ')} `);
  const indent = indentOf(text, last.key);
  const gap = indent === undefined ? ' ' : newlineOf(text) + indent;
  return splice(text, endOf(last), endOf(last), entries.map((entry) => `,${gap}${entry}`).join(''));
}

/** The node that holds a knob's value, whose name may be dotted or nested. */
function findValue(map: unknown, name: string): Node | undefined {
  for (const { key, value } of isMap<Node, Node | null>(map) ? map.items : []) {
    const own = String(key);
    if (own === name && value) return value;
    const inner = name.startsWith(`${own}.`) ? findValue(value, name.slice(own.length + 1)) : undefined;
    if (inner) return inner;
  }
  return undefined;
}

function withKnob(text: string, name: string, value: KnobValue): string {
  const root = parseAsSaved(text).contents as unknown as Mapping;
  const pair = root.items.find(({ key }) => String(key) === 'set');
  const set = pair?.value;
  const old = findValue(set, name);
  if (old) return splice(text, startOf(old), endOf(old), String(value));

  // A file in braces may be JSON, whose keys need quotes.
  const entries = root.flow ? [`${JSON.stringify(name)}: ${value}`] : settingLines({ [name]: value });
  const indent = indentOf(text, root.items[0].key) ?? '';
  if (!pair) {
    if (root.flow) return insertInBraces(text, root, [`"set": { ${entries[0]} }`]);
    return insertLines(text, endOf(root), indent, setBlock({ [name]: value }));
  }
  if (isMap<Node, Node | null>(set)) {
    if (set.flow) return insertInBraces(text, set, entries);
    return insertLines(text, endOf(set), indentOf(text, set.items[0].key) ?? '', entries);
  }
  if (!set || (isScalar(set) && set.source === '')) return insertLines(text, endOf(pair.key), `${indent}  `, entries);
  return splice(text, startOf(set), endOf(set), `{ ${entries[0]} }`);
}

/** An experiment's text, in YAML or JSON, with these values under its `set`. */
export function withKnobs(text: string, set: KnobValues): string {
  return Object.entries(set).reduce((edited, [name, value]) => withKnob(edited, name, value), text);
}
