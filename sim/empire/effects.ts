/** What tiles and buildings give a city each turn. */
export const YIELD_NAMES = ['food', 'production', 'gold', 'science', 'culture', 'stone', 'mana'] as const;
export const EFFECT_NAMES = [...YIELD_NAMES, 'walls', 'defence', 'healing', 'order', 'experience'] as const;

export const YIELDS: number = YIELD_NAMES.length;
export const EFFECTS: number = EFFECT_NAMES.length;

export const FOOD = 0;
export const PRODUCTION = 1;
export const GOLD = 2;
export const SCIENCE = 3;
export const CULTURE = 4;
export const STONE = 5;
export const MANA = 6;
export const WALLS = 7;
export const DEFENCE = 8;
export const HEALING = 9;
export const ORDER = 10;
export const EXPERIENCE = 11;

export type Effects = Partial<Record<(typeof EFFECT_NAMES)[number], number>>;

/** The places in a row that are not 0. Most rows have only one or two. */
export function kindsIn(row: readonly number[]): number[] {
  return [...row.keys()].filter((effect) => row[effect] !== 0);
}

/** Named effects as a row that the constants above index. */
export function effectRow(effects: Effects): number[] {
  return EFFECT_NAMES.map((name) => effects[name] ?? 0);
}
