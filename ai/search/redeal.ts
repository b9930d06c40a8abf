import type { Random } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { idOf } from './hashing.ts';
import { type GameContext, RulesFault, type TurnBased } from './turn-rules.ts';

const DEALS_BETWEEN_CHECKS = 64;

const isArray = (value: unknown): value is unknown[] =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
const isPool = (value: unknown): value is unknown[][] => Array.isArray(value) && value.every(isArray);

function poolsIn(given: unknown): unknown[][][] {
  if (isPool(given)) return [given];
  const isMapping = typeof given === 'object' && given !== null && Object.getPrototypeOf(given) === Object.prototype;
  const pools = isMapping ? Object.values(given) : [given];
  if (pools.every(isPool)) return pools;
  const fix = 'Return a list of arrays, such as [state.deck, state.hands[1 - seat]].';
  throw new RulesFault('hidden-information', `hidden() gave ${showValue(given)}. ${fix}`);
}

/** A view of a typed array stands for its buffer. */
const storageOf = (value: unknown): unknown => (ArrayBuffer.isView(value) ? value.buffer : value);

/** An array that is made anew by each call is no part of the state, and to deal it would hide nothing. */
function refuseCopies(once: readonly unknown[][], again: readonly unknown[][]): void {
  const kept = new Set(again.map(storageOf));
  const copy = once.find((array) => array.length > 0 && !kept.has(storageOf(array)));
  if (!copy) return;
  const fault = `hidden() gave ${showValue(copy)}, which is a new array and no part of the state`;
  const fix = "Return the state's own arrays, and redraw a secret that is in no array in determinize().";
  throw new RulesFault('hidden-information', `${fault}. ${fix}`);
}

/** Deals one pool. Its items are sorted first, so that not even the order of the deal depends on where they really lay. */
class Dealer {
  private given: unknown[] = [];
  private sorted: unknown[] = [];

  deal(pool: readonly unknown[][], dice: Random): void {
    const arrays = pool.filter((array, index) => pool.indexOf(array) === index);
    const items: unknown[] = [];
    for (const array of arrays) for (let index = 0; index < array.length; index++) items.push(array[index]);
    const shuffled = dice.shuffle(this.sort(items));
    let next = 0;
    for (const array of arrays) for (let index = 0; index < array.length; index++) array[index] = shuffled[next++];
  }

  /** Every sample of one decision brings the same items, so names and numbers are sorted only once. */
  private sort(items: unknown[]): unknown[] {
    const isKnown = (item: unknown, index: number): boolean => item === this.given[index] && typeof item !== 'object';
    if (items.length !== this.given.length || !items.every(isKnown)) {
      const keyed = items.map((item) => ({ id: idOf(item), item }));
      this.sorted = keyed.sort((a, b) => a.id - b.id).map(({ item }) => item);
      this.given = items;
    }
    return this.sorted.slice();
  }
}

export type Redeal<State> = (state: State, seat: Seat, dice: Random) => void;

/** Deals anew, in place, the items of the arrays that a game calls `hidden`. Each keeps its length. */
export function redealer<State, Move>(game: TurnBased<State, Move>, context: GameContext): Redeal<State> | undefined {
  const { hidden } = game;
  if (!hidden) return undefined;
  const poolsOf = (state: State, seat: Seat): unknown[][][] => poolsIn(hidden.call(game, state, seat, context));
  const dealers: Dealer[] = [];
  let deals = 0;
  return (state, seat, dice) => {
    const pools = poolsOf(state, seat);
    if (deals++ % DEALS_BETWEEN_CHECKS === 0) refuseCopies(pools.flat(), poolsOf(state, seat).flat());
    for (const [index, pool] of pools.entries()) {
      dealers[index] ??= new Dealer();
      dealers[index].deal(pool, dice);
    }
  };
}
