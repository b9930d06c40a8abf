import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { InputError } from './input-error.ts';
import { parseJsonFile } from './json-file.ts';
import type { KeyPath } from './schema-issues.ts';
import { explainFileFault, readTextFile } from './text-file.ts';

const MAX_DATA_FILE_BYTES = 4_000_000;

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A list item's name in a dotted path: its `id`, or else its position. */
export function itemName(item: unknown, index: number): string {
  return isObject(item) && typeof item.id === 'string' ? item.id : String(index);
}

function isListOfIds(value: unknown): value is (JsonObject & { id: string })[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item?.id === 'string');
}

function jsonFilesIn(folder: string): string[] {
  let paths: string[];
  try {
    paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => path.split(sep).join('/'));
  } catch (error) {
    throw explainFileFault(folder, error);
  }
  const files = paths.filter((path) => /\.json$/i.test(path) && !/(^|\/)\./.test(path)).sort();
  if (files.length === 0) throw new InputError(`${folder}: there is no .json file in this folder. Check the path.`);
  return files.map((path) => join(folder, path));
}

function readJsonObject(file: string): JsonObject {
  const content = parseJsonFile(file, readTextFile(file, MAX_DATA_FILE_BYTES));
  if (!isObject(content)) throw new InputError(`${file}: a data file must hold one JSON object, in braces.`);
  const { $schema: _forEditors, ...data } = content;
  return data;
}

/**
 * The JSON files of some folders, merged into one tree. Objects merge by key, and lists of objects by `id`.
 * A later folder overrides an earlier one, but one folder may not say the same thing twice.
 */
export class DataFiles {
  readonly tree: JsonObject = {};
  private readonly origins = new Map<string, { file: string; folder: string }>();

  constructor(folders: readonly string[]) {
    for (const folder of folders) {
      for (const file of jsonFilesIn(folder)) this.merge(this.tree, readJsonObject(file), '', { file, folder });
    }
  }

  /** The dotted path of a key path, with ids in place of list positions. */
  dottedPath(path: KeyPath): string {
    let node: unknown = this.tree;
    const names = path.map((key) => {
      node = (node as JsonObject | undefined)?.[key];
      return typeof key === 'number' ? itemName(node, key) : key;
    });
    return names.join('.');
  }

  /** The file that last spoke of a dotted path, or of the nearest thing that holds it. */
  fileOf(dottedPath: string): string {
    for (const names = dottedPath.split('.'); names.length > 0; names.pop()) {
      const origin = this.origins.get(names.join('.'));
      if (origin) return origin.file;
    }
    return 'the data files';
  }

  private merge(
    target: JsonObject,
    source: JsonObject,
    prefix: string,
    origin: { file: string; folder: string },
  ): void {
    for (const [key, value] of Object.entries(source)) {
      if (key === '__proto__') throw new InputError(`${origin.file}: "__proto__" cannot be a key. Rename it.`);
      const path = prefix + key;
      const existing = Object.hasOwn(target, key) ? target[key] : undefined;
      if (isObject(value)) {
        if (!isObject(existing)) target[key] = {};
        this.origins.set(path, origin);
        this.merge(target[key] as JsonObject, value, `${path}.`, origin);
      } else if (isListOfIds(value)) {
        const items: JsonObject[] = Array.isArray(existing) ? existing : [];
        target[key] = items;
        for (const item of value) {
          this.claim(`${path}.${item.id}`, origin, `duplicate id "${item.id}"`);
          const known = items.find((other) => other.id === item.id) ?? items[items.push({}) - 1];
          this.merge(known, item, `${path}.${item.id}.`, origin);
        }
      } else if (!(isListOfIds(existing) && Array.isArray(value) && value.length === 0)) {
        this.claim(path, origin, 'set twice');
        target[key] = value;
      }
    }
  }

  private claim(path: string, origin: { file: string; folder: string }, fault: string): void {
    const earlier = this.origins.get(path);
    if (earlier?.folder === origin.folder) {
      throw new InputError(
        `${origin.file}: ${path}: ${fault}; it also stands in ${earlier.file}. Keep one of the two.`,
      );
    }
    this.origins.set(path, origin);
  }
}
