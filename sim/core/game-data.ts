import { createHash } from 'node:crypto';
import type { z } from 'zod';
import { eachValue, type Key } from './data/tree.ts';
import { DataFiles } from './data-files.ts';
import type { GameFiles } from './game.ts';
import { InputError } from './input-error.ts';
import type { Knob, KnobValue, KnobValues } from './knobs.ts';
import { alternatives, childSchema, explainSchemaError, jsonSchemaOf, type SchemaNode } from './schema-issues.ts';

/** A number or boolean in the data, with the keys that lead to it. */
interface Leaf {
  readonly knob: Knob;
  readonly path: readonly Key[];
}

function leavesOf(data: unknown, schema: SchemaNode): Leaf[] {
  const leaves: Leaf[] = [];
  eachValue(data, '', {
    value: (name, value, path) =>
      leaves.push({ knob: describeKnob(name, value as KnobValue, path.reduce(childSchema, schema)), path: [...path] }),
  });
  return leaves;
}

function describeKnob(name: string, value: KnobValue, schema: SchemaNode): Knob {
  const numeric = alternatives(schema).find(({ type }) => type === 'number' || type === 'integer') ?? {};
  const stated = (bound?: number): number | undefined =>
    bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? bound : undefined;
  return {
    name,
    default: value,
    min: stated(numeric.minimum),
    max: stated(numeric.maximum),
    integer: numeric.type === 'integer' || undefined,
    description: schema.description,
  };
}

/** A game's validated data. Each number and boolean in it is a knob, whose range is the schema's. */
export class GameData<Data> {
  readonly defaults: Data;
  readonly knobs: readonly Knob[];
  readonly digest: string;
  /** The user's own files, where there are any. */
  readonly overlays?: GameFiles;
  private readonly files: DataFiles;
  private readonly json: string;
  private readonly leaves: readonly Leaf[];

  /** Later folders are laid over earlier ones. */
  constructor(schema: z.ZodType<Data>, folders: readonly string[]) {
    this.files = new DataFiles(folders);
    if (folders.length > 1) this.overlays = this.files.values;
    const parsed = schema.safeParse(this.files.tree);
    if (!parsed.success) {
      const { path, problem } = explainSchemaError(schema, this.files.tree, parsed.error);
      throw this.fault(this.files.dottedPath(path), problem);
    }
    this.defaults = parsed.data;
    this.json = JSON.stringify(parsed.data);
    this.digest = createHash('sha256').update(this.json).digest('hex');
    this.leaves = leavesOf(parsed.data, jsonSchemaOf(schema));
    this.knobs = this.leaves.map(({ knob }) => knob);
  }

  /** A copy of the data with knobs set. */
  withKnobs(values: KnobValues): Data {
    // Parsing is the quickest copy, and V8 reads its objects faster than ones that were built key by key.
    const data = JSON.parse(this.json);
    for (const { knob, path } of this.leaves) {
      const value = values[knob.name];
      if (value === knob.default || !Object.hasOwn(values, knob.name)) continue;
      path.slice(0, -1).reduce((node, key) => node[key], data)[path[path.length - 1]] = value;
    }
    return data;
  }

  /** An error that names the file and the entry, such as `buildings.forge.tech_required`. */
  fault(dottedPath: string, problem: string): InputError {
    return new InputError(`${this.files.fileOf(dottedPath)}: ${dottedPath}: ${problem}`);
  }
}
