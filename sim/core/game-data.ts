import { createHash } from 'node:crypto';
import type { z } from 'zod';
import { DataFiles, isObject, itemName, type JsonObject } from './data-files.ts';
import { InputError } from './input-error.ts';
import type { Knob, KnobValue, KnobValues } from './knobs.ts';
import { alternatives, childSchema, explainSchemaError, jsonSchemaOf, type SchemaNode } from './schema-issues.ts';

type LeafVisitor = (name: string, value: KnobValue, schema: SchemaNode) => KnobValue;

/** Copies a tree, passing each number and switch through `visit`. */
function mapLeaves(node: unknown, name: string, schema: SchemaNode, visit: LeafVisitor): unknown {
  if (typeof node === 'number' || typeof node === 'boolean') return visit(name, node, schema);
  const child = (value: unknown, childName: string, key: string | number): unknown =>
    mapLeaves(value, name ? `${name}.${childName}` : childName, childSchema(schema, key), visit);
  if (Array.isArray(node)) return node.map((item, index) => child(item, itemName(item, index), index));
  if (!isObject(node)) return node;
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, child(value, key, key)]));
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

/** A game's validated JSON data. Each number and switch in it is a knob, whose range is the schema's. */
export class GameData<Data> {
  readonly defaults: Data;
  readonly knobs: readonly Knob[];
  readonly digest: string;
  private readonly files: DataFiles;

  /** Later folders are laid over earlier ones. */
  constructor(schema: z.ZodType<Data>, folders: readonly string[]) {
    this.files = new DataFiles(folders);
    const parsed = schema.safeParse(this.files.tree);
    if (!parsed.success) {
      const { path, problem } = explainSchemaError(schema, this.files.tree, parsed.error);
      throw this.fault(this.files.dottedPath(path), problem);
    }
    this.defaults = parsed.data;
    this.digest = createHash('sha256').update(JSON.stringify(parsed.data)).digest('hex');

    const knobs: Knob[] = [];
    mapLeaves(parsed.data as JsonObject, '', jsonSchemaOf(schema), (name, value, leafSchema) => {
      knobs.push(describeKnob(name, value, leafSchema));
      return value;
    });
    this.knobs = knobs;
  }

  /** A copy of the data with knobs set. */
  withKnobs(values: KnobValues): Data {
    return mapLeaves(this.defaults, '', {}, (name, value) =>
      Object.hasOwn(values, name) ? values[name] : value,
    ) as Data;
  }

  /** An error that names the file and the entry, such as `buildings.forge.tech_required`. */
  fault(dottedPath: string, problem: string): InputError {
    return new InputError(`${this.files.fileOf(dottedPath)}: ${dottedPath}: ${problem}`);
  }
}
