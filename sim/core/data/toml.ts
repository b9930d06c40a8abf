import { createRequire } from 'node:module';
import type { AST } from 'toml-eslint-parser';
import { spellBoolean, spellNumber } from './spelling.ts';
import { type Key, Literal, type Mapping, newMapping, numberAt, type Reading, textAt } from './tree.ts';

/** The table that some keys lead to, which is made if need be. A number leads into an array of tables. */
function tableAt(root: Mapping, keys: readonly Key[]): Mapping {
  return keys.reduce((table: Mapping, key, at) => {
    table[key] ??= typeof keys[at + 1] === 'number' ? [] : newMapping();
    return table[key] as Mapping;
  }, root);
}

export function readToml(reading: Reading): unknown {
  const toml: typeof import('toml-eslint-parser') = createRequire(import.meta.url)('toml-eslint-parser');
  const fill = (table: Mapping, entries: readonly AST.TOMLKeyValue[]): Mapping => {
    for (const { key, value } of entries) {
      const keys = key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
      tableAt(table, keys.slice(0, -1))[keys[keys.length - 1]] = convert(value);
    }
    return table;
  };
  const convert = (node: AST.TOMLContentNode): unknown => {
    if (node.type === 'TOMLArray') return node.elements.map(convert);
    if (node.type === 'TOMLInlineTable') return fill(newMapping(), node.body);
    if (node.kind === 'boolean') return new Literal(node.value, ...node.range, spellBoolean);
    if (node.kind === 'string') return textAt(node.value, node.range[0], reading);
    if (node.kind !== 'integer' && node.kind !== 'float') return node.datetime;
    const number = numberAt(node.value, ...node.range, spellNumber, reading);
    if (number instanceof Literal) number.isInteger = node.kind === 'integer';
    return number;
  };

  const root = newMapping();
  try {
    for (const entry of toml.parseTOML(reading.text, { tomlVersion: '1.1' }).body[0].body) {
      if (entry.type === 'TOMLTable') fill(tableAt(root, entry.resolvedKey), entry.body);
      else fill(root, [entry]);
    }
  } catch (error) {
    if (!(error instanceof toml.ParseError)) throw error;
    throw reading.syntaxFault(error.index, `this is not valid TOML: ${error.message}.`);
  }
  return root;
}
