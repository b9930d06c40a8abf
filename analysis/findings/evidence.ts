import jStat from 'jstat';

/** One game's part in a test: whether a side won, and its chance of that if nothing favoured it. */
export interface Trial {
  seed: number;
  won: boolean;
  chance: number;
}

/** How far a side's wins are from what luck would give. */
export interface Surplus {
  wins: number;
  games: number;
  /** The share of games that it would win if nothing favoured it. */
  fair: number;
  /** The two-sided p-value. */
  luck: number;
}

/** A score test in which the games of one seed are one sample. */
export function surplusOf(trials: readonly Trial[]): Surplus {
  const bySeed = new Map<number, number>();
  let [wins, expected, independentVariance] = [0, 0, 0];
  for (const { seed, won, chance } of trials) {
    bySeed.set(seed, (bySeed.get(seed) ?? 0) + Number(won) - chance);
    wins += Number(won);
    expected += chance;
    independentVariance += chance * (1 - chance);
  }
  let seenVariance = 0;
  for (const surplus of bySeed.values()) seenVariance += surplus * surplus;
  // The larger of the two: a rare winner's few games show too little spread, and rotations can double it.
  const deviation = Math.sqrt(Math.max(seenVariance, independentVariance));
  const luck = deviation > 0 ? 2 * jStat.normal.cdf(-Math.abs(wins - expected) / deviation, 0, 1) : 1;
  return { wins, games: trials.length, fair: expected / trials.length, luck };
}

/** The chance of at least `successes` in `tries`. */
export function binomialTail(successes: number, tries: number, chance: number): number {
  return successes <= 0 ? 1 : jStat.ibeta(chance, successes, tries - successes + 1);
}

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
