import { DataFile, isDataFile, keysOfName, MOST_DATA_FILE_BYTES } from './data/data-file.ts';
import { DataValues } from './data/data-values.ts';
import { entriesOf } from './data/folder.ts';
import { eachValue, isMapping, itemsOf, Literal, type Mapping, plainOf } from './data/tree.ts';
import { InputError } from './input-error.ts';
import type { KeyPath } from './schema-issues.ts';
import { readTextFile } from './text-file.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isListOfIds(value: unknown): value is (Mapping & { id: string })[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item?.id === 'string');
}

const isJson = (name: string): boolean => /\.jsonc?$/i.test(name);

/** A JSON file states the keys that it is for. A file of another kind is named for one, as `units.csv` is. */
function contentOf(file: DataFile, name: string): Mapping {
  if (file.isGarbled) throw file.encodingFault();
  const [key] = keysOfName(name);
  const { root } = file;
  if (!isJson(name) && !(isMapping(root) && key in root)) {
    const withoutBlanks = (row: Mapping): Mapping =>
      Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== null));
    return { [key]: isListOfIds(root) ? root.map(withoutBlanks) : root };
  }
  if (!isMapping(root)) throw new InputError(`${file.path}: a data file must hold one JSON object, in braces.`);
  return root;
}

/**
 * The data files of a built-in game's folder and the user's, merged into one tree. Objects merge by key, and lists of
 * objects by `id`. A later folder overrides an earlier one, but one folder may not say the same thing twice.
 */
export class DataFiles {
  readonly tree: JsonObject;
  /** The values that stand in the user's folders. */
  readonly values = new DataValues();
  private readonly origins = new Map<string, { file: string; folder: string }>();

  constructor(folders: readonly string[]) {
    const merged: Mapping = {};
    const owners = new Map<unknown, DataFile>();
    for (const folder of folders) {
      for (const { name, path } of this.filesIn(folder, merged)) {
        // The game's own files are never written, so every worker is spared finding where their values stand.
        const file = folder === folders[0] ? undefined : new DataFile(path);
        const content = file ? contentOf(file, name) : JSON.parse(readTextFile(path, MOST_DATA_FILE_BYTES));
        const { $schema: _forEditors, ...data } = content;
        this.merge(merged, data, '', { file: path, folder });
        if (!file) continue;
        eachValue(file.root, '', { value: (_, literal) => owners.set(literal, file) });
        this.values.takeRemarks(file);
      }
    }
    this.tree = folders.length > 1 ? (plainOf(merged) as JsonObject) : merged;
    if (owners.size === 0) return;
    eachValue(merged, '', {
      value: (name, literal) => {
        const file = owners.get(literal);
        if (file && literal instanceof Literal) this.values.byName.set(name, { file, literal });
      },
    });
  }

  /** The dotted path of a key path, with ids in place of list positions. */
  dottedPath(path: KeyPath): string {
    let node: unknown = this.tree;
    const names = path.map((key) => {
      const name = Array.isArray(node) ? itemsOf(node)[key as number]?.name : undefined;
      node = (node as JsonObject | undefined)?.[key];
      return name ?? key;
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

  private filesIn(folder: string, known: Mapping): { name: string; path: string }[] {
    const files = entriesOf(folder).filter(({ kind, name, path }) => {
      if (kind !== 'file' || !isDataFile(name)) return false;
      if (isJson(name) || Object.hasOwn(known, keysOfName(name)[0])) return true;
      this.values.remark(path, "It is named for no part of the game's data, so it is not read.");
      return false;
    });
    if (files.length === 0) throw new InputError(`${folder}: there is no .json file in this folder. Check the path.`);
    return files;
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
      if (isMapping(value)) {
        if (!isMapping(existing)) target[key] = {};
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
