/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The largest group, which is the earliest of equals. */
export function commonest<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): [Key, Item[]] {
  return [...groupBy(items, keyOf)].reduce((best, group) => (group[1].length > best[1].length ? group : best));
}
