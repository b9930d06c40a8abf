/** At most `most` of some items, from the first to the last. */
export function evenlySpaced<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  const gap = (items.length - 1) / Math.max(1, most - 1);
  return Array.from({ length: most }, (_, index) => items[Math.round(index * gap)]);
}

/** Notes what the page leaves out, so that it can say so. */
export class Sampling {
  private readonly sentences = new Set<string>();

  get notes(): string[] {
    return [...this.sentences];
  }

  note(sentence: string): void {
    this.sentences.add(sentence);
  }

  /** The first `most` items. `what` completes "The page shows the first 3 of 8 …". */
  first<Item>(items: readonly Item[], most: number, what: string): Item[] {
    if (items.length > most) this.note(`The page shows the first ${most} of ${items.length} ${what}.`);
    return items.slice(0, most);
  }
}
