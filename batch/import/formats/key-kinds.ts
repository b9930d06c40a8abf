// What the keys of a nested object suggest that it is: a game, a turn, a seat or a result.
import { isObject } from '../../../sim/core/data-files.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { keyOf } from '../column-names.ts';
import { HOLDS_SEATS, isNamed, NAMES, OPPONENT, plainName } from '../vocabulary.ts';

export type Tree = Record<string, unknown>;
type Kind = 'game' | 'outcome' | 'winner' | 'turn' | 'seat' | 'seats' | 'other';

const MOST_KEYS_KEPT = 10_000;
const kinds = new Map<string, Kind>();

export function kindOf(key: string): Kind {
  if (!kinds.has(key)) {
    if (kinds.size === MOST_KEYS_KEPT) kinds.clear();
    const tests: [Kind, boolean][] = [
      ['game', isNamed(key, NAMES.game) || keyOf(key) === 'seed'],
      ['winner', isNamed(key, NAMES.winner)],
      ['outcome', isNamed(key, [...NAMES.won, ...NAMES.result, ...NAMES.rank]) && key !== 'wins'],
      ['turn', isNamed(key, NAMES.step)],
      ['seat', keyOf(key) === 'seat' || keyOf(key) === 'player' || isNamed(key, [...NAMES.seat, ...NAMES.player])],
      ['seats', HOLDS_SEATS.test(plainName(key))],
    ];
    kinds.set(key, tests.find(([, fits]) => fits)?.[0] ?? 'other');
  }
  return kinds.get(key) as Kind;
}

export const has = (tree: Tree, ...wanted: Kind[]): boolean =>
  Object.keys(tree).some((key) => wanted.includes(kindOf(key)));
export const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;
export const childrenOf = (value: unknown): Tree[] => {
  const items = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
  return items.every(isObject) ? (items as Tree[]) : [];
};

/** Whether each item has a player of its own and its result. */
export function areSeatResults(items: readonly Tree[]): boolean {
  const isResult = (item: Tree): boolean =>
    (has(item, 'outcome') || 'score' in item) && !has(item, 'turn', 'game', 'seats');
  if (items.length < 2 || items.length > LIMITS.seats || !items.every(isResult)) return false;
  const seats = items.map((item) => JSON.stringify(only(item, (key) => kindOf(key) === 'seat')));
  return (
    new Set(seats).size === items.length && !items.some((item) => Object.keys(item).some((key) => OPPONENT.test(key)))
  );
}

export function only(tree: Tree, keep: (key: string, value: unknown) => boolean): Tree {
  return Object.fromEntries(Object.entries(tree).filter(([key, value]) => keep(key, value)));
}
