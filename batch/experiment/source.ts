import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { isObject, type JsonObject } from '../../sim/core/data-files.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { explainSchemaError, type KeyPath } from '../../sim/core/schema-issues.ts';
import { lineAt, readTextFile } from '../../sim/core/text-file.ts';
import { messageOf } from '../run/run-error.ts';
import { redact } from '../secrets/redact.ts';
import { LIMITS } from './limits.ts';
import { explainSyntaxError, findDeepBrackets, findPitfall, quotingHint, type YamlFault } from './yaml-pitfalls.ts';

interface ParsedYaml {
  document: Document;
  lines: LineCounter;
}

/** Settings as the user gave them, in a file, an object or flags, and where each one came from. */
export class Source {
  private readonly overrides: { path: KeyPath; place: string }[] = [];

  private constructor(
    readonly name: string,
    readonly value: JsonObject,
    private readonly yaml?: ParsedYaml,
  ) {}

  static ofObject(name: string, value: unknown): Source {
    if (!isObject(value)) throw new InputError(`${name}: it must be a mapping of keys to values.`);
    return new Source(name, { ...value });
  }

  /**
   * Reads YAML or JSON. A file that holds only a list is taken as the value of `listKey`, if one is given.
   * @param path What messages call it.
   */
  static ofFile(file: string, listKey?: string, path = file): Source {
    const text = readTextFile(file, LIMITS.experimentBytes);
    const { document, lines } = parseYaml(text, path);
    if (listKey && isSeq(document.contents)) document.contents = document.createNode({ [listKey]: document.contents });
    let value: unknown;
    try {
      value = document.toJS({ maxAliasCount: LIMITS.yamlAliases + 1 });
    } catch (error) {
      throw new InputError(`${path}: broken YAML: ${messageOf(error)}. Write the aliases out, or quote a leading "*".`);
    }
    if (value === null) throw new InputError(`${path}: the file is empty.`);
    if (!isObject(value))
      throw new InputError(`${path}:1: the file must hold "key: value" lines, such as "seeds: 10".`);
    // A key with nothing after it, as when its items are commented out, is a key left out.
    const given = Object.entries(value).filter(([key, item]) => item !== null && key !== '$schema');
    return new Source(path, Object.fromEntries(given), { document, lines });
  }

  /** Replaces a key, or a key of a key, with a value from elsewhere. */
  override(path: readonly [string] | readonly [string, string], value: unknown, place: string): void {
    const [key, inner] = path;
    const outer = this.value[key] ?? {};
    if (inner === undefined) this.value[key] = value;
    else if (isObject(outer)) this.value[key] = { ...outer, [inner]: value };
    this.overrides.unshift({ path, place });
  }

  /** The file and line, or the flag, that gave a key. */
  place(path: KeyPath): string {
    const override = this.overrides.find((other) => other.path.every((key, depth) => key === path[depth]));
    if (override) return override.place;
    if (!this.yaml) return path.length > 0 ? `${this.name}, at ${path.join('.')}` : this.name;
    return `${this.name}:${this.yaml.lines.linePos(this.find(path).offset).line}`;
  }

  fault(path: KeyPath, problem: string): InputError {
    return new InputError(`${this.place(path)}: ${redact(problem)}`);
  }

  /** A mapping's entries in the file's order, which an object does not keep for numeric keys. */
  entries<Value>(path: KeyPath, mapping: Readonly<Record<string, Value>> = {}): [string, Value][] {
    const { node } = this.find(path);
    const order = isMap(node) ? node.items.map(({ key }) => keyText(key)) : [];
    const position = new Map(order.map((key, index) => [key, index]));
    return Object.entries(mapping).sort(([a], [b]) => (position.get(a) ?? -1) - (position.get(b) ?? -1));
  }

  parse<Parsed>(schema: z.ZodType<Parsed>): Parsed {
    const parsed = schema.safeParse(this.value);
    if (parsed.success) return parsed.data;
    const { path, problem } = explainSchemaError(schema, this.value, parsed.error);
    throw this.fault(path, problem);
  }

  /** The node at a path, and the offset of the deepest part of that path which exists. */
  private find(path: KeyPath): { node: unknown; offset: number } {
    let node: unknown = this.yaml?.document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => keyText(item.key) === String(key)) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start) && start.range) offset = start.range[0];
      if (isAlias(node) && this.yaml) node = node.resolve(this.yaml.document);
    }
    return { node, offset };
  }
}

function keyText(key: unknown): string {
  return String(isScalar(key) ? key.value : key);
}

function parseYaml(text: string, name: string): ParsedYaml {
  const refuse = (fault: YamlFault | undefined): void => {
    if (fault) throw new InputError(`${name}:${lineAt(text, fault.offset)}: ${redact(fault.problem)}`);
  };
  refuse(findDeepBrackets(text));
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, merge: true, prettyErrors: false, stringKeys: true });
  refuse(document.errors.length > 0 ? explainSyntaxError(document.errors[0], text) : findPitfall(document));
  return { document, lines };
}

/** Reads a flag's text as YAML, so that flags and files spell values alike. */
export function parseFlagValue(text: string, flag: string): unknown {
  const document = parseDocument(text, { prettyErrors: false });
  const [error] = document.errors;
  if (error) throw new InputError(`${flag}: cannot read "${redact(text)}": ${error.message}.${quotingHint(text)}`);
  return document.toJS();
}
