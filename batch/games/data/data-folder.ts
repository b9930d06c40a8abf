import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Changes, DataFile, isDataFile, keysOfName } from '../../../sim/core/data/data-file.ts';
import { DataValues } from '../../../sim/core/data/data-values.ts';
import { type Entry, entriesOf, isWithin } from '../../../sim/core/data/folder.ts';
import { eachValue } from '../../../sim/core/data/tree.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import type { Knob, KnobValues } from '../../../sim/core/knobs.ts';
import { LIMITS } from '../../experiment/limits.ts';
import type { DataOptions } from '../declarations.ts';
import { hashFile, writeStamp } from '../input-files.ts';
import { byName, type NamedValue, valuesIn } from './knobs.ts';

export interface FolderEntry extends Entry {
  /** For a file that has been read for its knobs. */
  file?: DataFile;
  values?: NamedValue[];
  /** Of any file's bytes, and of its size and time when they were hashed. */
  hash?: string;
  stamp?: string;
}

/** The `data` of a module or a process. */
export interface DataFolder {
  path: string;
  entries: readonly FolderEntry[];
  knobs: readonly Knob[];
  /** Where the user keeps each value, which may be in an overlay. */
  values: DataValues;
  /** What to change in the files that the game is given. It costs only as much as there are values set. */
  changesOf(set: KnobValues): Map<DataFile, Changes>;
  /** Of every name and byte in it. */
  digest: string;
}

async function exceptedIn(root: string, patterns: readonly string[] = []): Promise<Set<string>> {
  if (patterns.length === 0) return new Set();
  const { glob } = await import('tinyglobby');
  // A file's own name serves too, whatever brackets it has.
  return new Set([...patterns, ...(await glob(patterns, { cwd: root }))]);
}

const MOST_FAULTS_LISTED = 10;

/** All at once, so that a folder with many such files is put right in one go. */
function unreadFault(faults: ReadonlyMap<string, string>): InputError {
  const messages = [...faults.values()];
  const names = [...faults.keys()].slice(0, MOST_FAULTS_LISTED).map((name) => JSON.stringify(name));
  const more = messages.length > MOST_FAULTS_LISTED ? [`and ${messages.length - MOST_FAULTS_LISTED} more files.`] : [];
  const fix = `A file that needs no knobs can be left unread, as in data: { folder: …, except: [${names.join(', ')}] }.`;
  return new InputError([...messages.slice(0, MOST_FAULTS_LISTED), ...more, fix].join('\n'));
}

async function readFolder(root: string, options: DataOptions): Promise<FolderEntry[]> {
  const entries: FolderEntry[] = entriesOf(root);
  const excepted = await exceptedIn(root, options.except);
  const unread = new Map<string, string>();
  let [knobs, bytes] = [0, 0];
  for (const entry of entries.filter(({ kind }) => kind === 'file')) {
    if (!isDataFile(entry.name) || excepted.has(entry.name)) continue;
    try {
      entry.file = new DataFile(entry.path, options);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unread.set(entry.name, error.message);
      continue;
    }
    entry.values = valuesIn(entry.file, entry.name);
    entry.hash = createHash('sha256').update(entry.file.bytes).digest('hex');
    knobs += entry.values.length;
    bytes += entry.file.bytes.length;
    if (knobs <= LIMITS.dataKnobs && bytes <= LIMITS.dataBytes) continue;
    const limit = knobs > LIMITS.dataKnobs ? `${LIMITS.dataKnobs} numbers and booleans` : `${LIMITS.dataBytes} bytes`;
    throw new InputError(
      `${root}: its data files hold more than ${limit}, which is the limit. List those that need no knobs, such as maps, under data.except.`,
    );
  }
  if (unread.size > 0) throw unreadFault(unread);
  for (const entry of entries.filter(({ kind, file }) => kind === 'file' && !file)) {
    entry.stamp = writeStamp([entry.path]);
    entry.hash = await hashFile(entry.path);
  }
  return entries;
}

/** By name, each text of a file, and null for each knob. */
function outlineOf({ file, name }: FolderEntry): Map<string, string | null> {
  const outline = new Map<string, string | null>();
  eachValue(file?.root, keysOfName(name).join('.'), {
    value: (dotted) => outline.set(dotted, null),
    text: (dotted, text) => outline.set(dotted, text),
  });
  return outline;
}

/** Whether a file of an overlay only gives other values to some of its namesake's knobs. If not, it takes its place. */
function setsOnlyKnobs(over: FolderEntry, under: FolderEntry): boolean {
  const [ours, theirs] = [outlineOf(over), outlineOf(under)];
  const lacking = [...theirs.keys()].find((name) => !ours.has(name));
  if (lacking === undefined) return false;
  const other = [...ours].find(([name, text]) => theirs.get(name) !== text)?.[0];
  if (other === undefined) return true;
  throw new InputError(
    `${over.path}: it lacks ${lacking}, so it cannot replace ${under.path}, and ${other} is no knob there. Give the whole file, or only numbers and booleans to change.`,
  );
}

function valuesOf(named: ReadonlyMap<string, NamedValue>): DataValues {
  const values = new DataValues();
  for (const [name, value] of named) values.byName.set(name, value);
  return values;
}

/**
 * @param home The folder of the experiment or the module, from which the path starts.
 * @param overlay A folder to lay over it.
 */
export async function loadDataFolder(given: string | DataOptions, home: string, overlay?: string): Promise<DataFolder> {
  const options = typeof given === 'string' ? { folder: given } : given;
  const path = resolve(home, options.folder);
  if ([path, home].every(existsSync) && isWithin(realpathSync(path), realpathSync(home))) {
    throw new InputError(
      `${path} holds the whole project, whose results and reports would count as data. Under data, name a folder below it, or a single file.`,
    );
  }
  const own = await readFolder(path, options);
  const laid = overlay === undefined ? [] : await readFolder(overlay, options);
  const entries = new Map(own.map((entry) => [entry.name, entry]));
  const settings: NamedValue[] = [];
  for (const entry of laid) {
    const under = entries.get(entry.name);
    if (entry.file && under?.file && setsOnlyKnobs(entry, under)) settings.push(...(entry.values ?? []));
    else entries.set(entry.name, entry);
  }
  const played = byName([...entries.values()].flatMap(({ values = [] }) => values));
  if (played.size === 0) {
    throw new InputError(`${path}: it holds no number or boolean in a JSON, YAML, TOML or CSV file. Check the path.`);
  }
  const kept = settings.length > 0 ? new Map([...played, ...byName(settings)]) : played;
  const values = valuesOf(kept);
  const handed = kept === played ? values : valuesOf(played);
  const overlaid = Object.fromEntries(settings.map(({ knob }) => [knob.name, knob.default]));
  for (const { file, kind, name, path: place } of [...own, ...laid]) {
    if (file) values.takeRemarks(file);
    else if (kind === 'link' && isDataFile(name))
      values.remark(place, 'A link to a file in the folder has no knobs of its own.');
  }
  const { folder: _, ...reading } = options;
  const contents = [own, laid].map((list) => list.map(({ name, hash, target }) => [name, hash ?? target]));
  return {
    path,
    entries: [...entries.values()],
    knobs: [...played].map(([name, { knob }]) =>
      kept === played ? knob : { ...knob, default: (kept.get(name) as NamedValue).knob.default },
    ),
    values,
    changesOf: (set) => handed.changesOf({ ...overlaid, ...set }),
    digest: createHash('sha256')
      .update(JSON.stringify([reading, contents]))
      .digest('hex'),
  };
}
