import { createRequire } from 'node:module';
import type { Pair, ParsedNode, Scalar, YAMLMap } from 'yaml';
import { booleanOf, spellBoolean, spellNumber } from './spelling.ts';
import {
  Alias,
  addEntry,
  isMapping,
  Literal,
  type Mapping,
  newMapping,
  numberAt,
  type Reading,
  textAt,
} from './tree.ts';

/** Booleans to YAML 1.1, which many engines read, and text to 1.2. */
const OLD_BOOLEAN = /^(?:yes|no|on|off)$/i;
const GROUPED_NUMBER = /^[-+]?[1-9]\d*(?:_\d+)+(?:\.\d+)?$/;

/** YAML. A file of several documents is a list of them. */
export function readYaml(reading: Reading): unknown {
  const yaml: typeof import('yaml') = createRequire(import.meta.url)('yaml');
  // A lone CR ends a line too. Keys are checked below, since the library takes quadratic time over that.
  const documents = yaml.parseAllDocuments(reading.text.replace(/\r(?!\n)/g, '\n'), {
    uniqueKeys: false,
    prettyErrors: false,
    version: '1.2',
  });
  const anchors = new Map<string, unknown>();
  /** The keys under which other words stand too, so that "off" is one choice of several. */
  const choices = new Set<string>();
  const keyOf = ({ key }: Pair<unknown, unknown>): string => String(yaml.isScalar(key) ? (key.source ?? key) : key);

  const scalarOf = ({ value, source, type, range: [start, end], tag }: Scalar.Parsed, key: string): unknown => {
    if (type !== 'PLAIN' || tag === 'tag:yaml.org,2002:str') return textAt(source, start, reading);
    if (/^[-+]?0\d+$/.test(source)) {
      reading.remark(start, 'A number with a leading 0 is octal to some YAML parsers, so it is no knob.');
      return source;
    }
    if (typeof value === 'number') return numberAt(value, start, end, spellNumber, reading);
    if (GROUPED_NUMBER.test(source) || tag === 'tag:yaml.org,2002:float')
      return numberAt(Number(source.replaceAll('_', '')), start, end, spellNumber, reading);
    const isBoolean = typeof value === 'boolean' || (OLD_BOOLEAN.test(source) && !choices.has(key));
    if (isBoolean) return new Literal(booleanOf(source) ?? Boolean(value), start, end, spellBoolean);
    return value === null ? null : source;
  };

  const mappingOf = ({ items }: YAMLMap.Parsed): Mapping => {
    const mapping = newMapping();
    const merged: unknown[] = [];
    for (const pair of items) {
      const key = keyOf(pair);
      const value = convert(pair.value, key);
      if (key === '<<') merged.push(...[value].flat());
      else addEntry(mapping, key, value, pair.key?.range[0] ?? 0, reading);
    }
    for (const source of merged) {
      const entries = source instanceof Alias ? source.target : source;
      for (const [key, value] of Object.entries(isMapping(entries) ? entries : {}))
        if (!(key in mapping)) mapping[key] = source instanceof Alias ? new Alias(value) : value;
    }
    return mapping;
  };

  const convert = (node: ParsedNode | null, key: string): unknown => {
    if (node === null) return null;
    if (yaml.isAlias(node)) {
      if (!anchors.has(node.source))
        throw reading.fault(node.range[0], `no anchor &${node.source} ends before this alias. Define it first.`);
      reading.remark(node.range[0], 'What an alias repeats has its knobs at the anchor, and changes with them.');
      return new Alias(anchors.get(node.source));
    }
    let value: unknown;
    if (yaml.isScalar(node)) value = scalarOf(node, key);
    else value = yaml.isMap(node) ? mappingOf(node) : node.items.map((item) => convert(item, key));
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  };

  const noteChoices = (node: unknown, key: string): void => {
    if (yaml.isMap(node)) for (const pair of node.items) noteChoices(pair.value, keyOf(pair));
    else if (yaml.isSeq(node)) for (const item of node.items) noteChoices(item, key);
    else if (yaml.isScalar(node) && typeof node.value === 'string' && !OLD_BOOLEAN.test(node.value)) choices.add(key);
  };

  const roots = documents.map(({ errors: [error], contents }) => {
    if (error) throw reading.syntaxFault(error.pos[0], `this is not valid YAML: ${error.message}.`);
    noteChoices(contents, '');
    return convert(contents, '');
  });
  const filled = roots.filter((root) => root !== null);
  return filled.length > 1 ? filled : (filled[0] ?? null);
}
