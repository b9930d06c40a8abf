import { listed } from '../findings/phrases.ts';
import type { GateResult } from '../results.ts';
import { counted } from '../wording.ts';
import type { Omission, SectionName } from './data.ts';

/** About how many characters go to naming what is left out. */
const ROOM_FOR_NAMES = 80;

/** At most `most` of some items, from the first to the last. */
export function evenlySpaced<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  const gap = (items.length - 1) / Math.max(1, most - 1);
  return Array.from({ length: most }, (_, index) => items[Math.round(index * gap)]);
}

/** The `most` items of lowest rank, in their own order. */
export function lowestRanked<Item>(items: readonly Item[], most: number, rankOf: (item: Item) => number): Item[] {
  const ranks = items.map(rankOf);
  const kept = new Set([...items.keys()].sort((a, b) => ranks[a] - ranks[b]).slice(0, most));
  return items.filter((_, index) => kept.has(index));
}

/** Sorts failures first, then what is inconclusive, and within each what blocks. */
export function urgencyOf(results: readonly (Pick<GateResult, 'verdict'> & { blocking?: boolean })[]): number {
  return results.reduce(
    (least, { verdict, blocking }) =>
      Math.min(least, { fail: 0, inconclusive: 2, pass: 4 }[verdict] + (blocking ? 0 : 1)),
    6,
  );
}

/** Notes what the page leaves out, and in which sections, so that it can say so there. */
export class Omissions {
  private readonly notes = new Map<string, Omission>();

  get all(): Omission[] {
    return [...this.notes.values()];
  }

  note(sections: readonly SectionName[], text: string): void {
    this.notes.set(text, { sections: [...sections], text });
  }

  /**
   * Keeps `most` items, and notes the rest.
   * @param what The items, in the plural, and how they are chosen.
   * @param rankOf By default, the first are kept.
   */
  limit<Item>(
    sections: readonly SectionName[],
    items: readonly Item[],
    most: number,
    what: string,
    nameOf: (item: Item) => string = String,
    rankOf: (item: Item) => number = () => 0,
  ): Item[] {
    const kept = lowestRanked(items, most, rankOf);
    const isKept = new Set(kept);
    const rest = items.filter((item) => !isKept.has(item)).map(nameOf);
    if (rest.length > 0) {
      this.note(
        sections,
        `Shows ${most} of ${counted(items.length, what, what)}. Left out: ${listed(rest, Math.max(1, Math.min(5, Math.floor(ROOM_FOR_NAMES / rest[0].length))))}.`,
      );
    }
    return kept;
  }
}
