import type { Outcome } from '../../sim/core/game.ts';
import type { Random } from '../../sim/core/random.ts';
import type { Action, Movers, Rules, Seat } from '../../sim/core/rules.ts';

/** Rules, with what the harness adds for a module's search. */
export interface SearchRules<State> extends Rules<State, Action | readonly Action[]> {
  /** The stream that search must draw from, for rules that hand one and the same to the game throughout. */
  readonly dice?: Random;
  /** For rules that do not say whether they are `deterministic`: true until they first show that they are not. */
  readonly seemsDeterministic?: boolean;
  /** Set when the seats are one team. */
  readonly isCooperative?: boolean;
  /** Undefined while the game goes on. It overrules `value`. */
  outcome?(state: State): Outcome | undefined;
  /** Equal for equal states. Undefined if states cannot be compared. */
  keyOf?(state: State): number | undefined;
  /** Picks among the first `count` of `actions` in a rollout, in place of a uniform draw. */
  rolloutAction?(state: State, seat: Seat, actions: Int32Array, count: number, dice: Random): Action;
}

export interface Player<State> {
  /**
   * Picks a legal action and leaves `state` as it is. `stream` is the seat's own, never the game's dice.
   * `seat` is needed only where several move at once.
   */
  choose(state: State, stream: Random, seat?: Seat): Action;
}

export const firstOf = (movers: Movers): Seat => (typeof movers === 'number' ? movers : movers[0]);

let buffer = new Int32Array(0);

/** The legal actions as a new list. It allocates, so it is for a decision and not for a search's loop. */
export function legalActionList<State>(rules: SearchRules<State>, state: State, seat: Seat): Action[] {
  if (buffer.length < rules.maxActions) buffer = new Int32Array(rules.maxActions);
  const count = rules.legalActions(state, buffer, seat);
  if (count > rules.maxActions) {
    throw new Error(`legalActions gave ${count} actions, but maxActions is ${rules.maxActions}. Raise maxActions.`);
  }
  const actions: Action[] = [];
  for (let index = 0; index < count; index++) actions.push(buffer[index]);
  return actions;
}

/** The items that no other beats. `compare` is positive when its first argument is the better. */
export function allBest<Item>(items: readonly Item[], compare: (a: Item, b: Item) => number): Item[] {
  const best = items.reduce((leader, item) => (compare(item, leader) > 0 ? item : leader));
  return items.filter((item) => item === best || !(compare(item, best) < 0));
}
