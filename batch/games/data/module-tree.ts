// What a module reads as `data`: its files as one frozen tree, in which a knob's name is the path to its value.
import { type Changes, type DataFile, keysOfName } from '../../../sim/core/data/data-file.ts';
import { Alias, type Item, isMapping, itemsOf, type Mapping, plainOf } from '../../../sim/core/data/tree.ts';
import type { DataTree, Game, Setup } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { oncePerKnobs } from '../../../sim/core/knobs.ts';
import type { DataFolder } from './data-folder.ts';
import { declaredPart } from './knobs.ts';

/** A file's content for any changes. Only the paths to those are copied, and all else is shared (path copying). */
function contentsOf({ root }: DataFile): (changes?: Changes) => unknown {
  const unchanged = new Map<object, object>();
  const parents = new Map<unknown, object[]>();
  const items = new Map<object, Item[]>();
  /** A list also has its items by name, where that hides no position or method. */
  const finish = (made: object, node: object): void => {
    for (const [at, { name, namedBy }] of items.get(node)?.entries() ?? []) {
      if (namedBy === undefined || name in made || /^\d+$/.test(name)) continue;
      Object.defineProperty(made, name, { value: (made as unknown[])[at] });
    }
    Object.freeze(made);
  };
  const original = plainOf(root, {
    finish(made, node) {
      unchanged.set(node, made);
      if (Array.isArray(node)) items.set(node, itemsOf(node));
      for (let child of Object.values(node)) {
        while (child instanceof Alias) child = child.target;
        if (typeof child === 'object' && !parents.get(child)?.push(node)) parents.set(child, [node]);
      }
      finish(made, node);
    },
  });
  return (changes) => {
    if (!changes) return original;
    const changed = new Set<unknown>(changes.keys());
    for (const node of changed) for (const parent of parents.get(node) ?? []) changed.add(parent);
    return plainOf(root, { changes, finish, kept: (node) => (changed.has(node) ? undefined : unchanged.get(node)) });
  };
}

/** What a file gives, and the keys that are still to be followed to its place. */
interface Part {
  keys: readonly string[];
  content: unknown;
  file: DataFile;
}

/** Joins what stands at one place. Files and a folder of one name share a mapping. */
function joined(parts: readonly Part[], name: string): unknown {
  if (parts.length === 1 && parts[0].keys.length === 0) return parts[0].content;
  const below = new Map<string, Part[]>();
  for (const part of parts) {
    const { keys, content, file } = part;
    if (keys.length === 0 && !isMapping(content)) {
      const other = parts.find((each) => each !== part)?.file.path;
      throw new InputError(`${file.path}: ${other} also gives ${name}. Rename one, or list it under data.except.`);
    }
    const entries = keys.length > 0 ? [[keys[0], content] as const] : Object.entries(content as Mapping);
    for (const [key, own] of entries) {
      if (!below.has(key)) below.set(key, []);
      below.get(key)?.push({ keys: keys.slice(1), content: own, file });
    }
  }
  return Object.freeze(Object.fromEntries([...below].map(([key, own]) => [key, joined(own, `${name}.${key}`)])));
}

/** The same game, whose matches and checks are given the tree for their knobs. */
export function withDataTree(game: Game, { entries, changesOf }: DataFolder, declarations?: object): Game {
  const files = entries.flatMap(({ file, name }) =>
    file ? [{ file, keys: keysOfName(name), contentFor: contentsOf(file) }] : [],
  );
  const garbled = files.find(({ file }) => file.isGarbled);
  if (garbled) throw garbled.file.encodingFault();
  const treeFor = oncePerKnobs((knobs): DataTree => {
    const changes = changesOf(knobs);
    const parts = files.map(({ file, keys, contentFor }) => ({ file, keys, content: contentFor(changes.get(file)) }));
    return joined(parts, 'data');
  });
  // Files that do not fit together are refused now.
  treeFor({});

  const { givenKnobs, only } = declaredPart(game.knobs, declarations);
  const given = <Given extends Setup>(setup: Given): Given => ({
    ...setup,
    knobs: only(setup.knobs),
    data: treeFor(setup.knobs),
  });
  const { checkSetup, checkPlayers, usableThreads } = game;
  return {
    ...game,
    givenKnobs,
    checkSetup: checkSetup && ((setup) => checkSetup(given(setup))),
    checkPlayers: checkPlayers && ((setup) => checkPlayers(given(setup))),
    usableThreads: usableThreads && ((setup) => usableThreads(given(setup))),
    play: (match, record) => game.play(given(match), record),
  };
}
