import type { Random } from './random.ts';

/** A player's place at the table, from 0. */
export type Seat = number;

/** The seat to move, or a list of seats that move at once. */
export type Movers = Seat | readonly Seat[];

/** A move. What each whole number means is up to the game. */
export type Action = number;

/**
 * All that generic search sees of a game. Only `create` may allocate.
 * `Played` is what `apply` gets: an action or, where `toMove` gave a list, the seats' actions in that order.
 */
export interface Rules<State, Played extends Action | readonly Action[] = Action> {
  readonly seats: number;
  /** The most actions that can be legal at once for one seat. */
  readonly maxActions: number;
  /** Set when `apply` never draws from its stream and nothing is hidden, which lets search remember legal actions. */
  readonly deterministic?: boolean;

  /** A state for search to copy into. */
  create(): State;
  copyInto(target: State, source: State): void;
  toMove(state: State): Movers;
  /** Writes a seat's legal actions into `out` and returns their count, which is 0 once the game is over. */
  legalActions(state: State, out: Int32Array, seat: Seat): number;
  /** Chance comes from `dice` alone. Search passes its own stream, so it cannot see the game's future. */
  apply(state: State, action: Played, dice: Random): void;
  /** How good the state is for a seat, from 0 (lost) to 1 (won). Before the end it is an estimate. */
  value(state: State, seat: Seat): number;

  /** Redraws whatever `seat` cannot see. Search calls it on its copy before each iteration. */
  determinize?(state: State, seat: Seat, dice: Random): void;
  /**
   * Plays on from a leaf, to the end or to a horizon, in place of uniformly random actions.
   * If it returns how many actions it played, search can prefer quicker wins.
   */
  rollout?(state: State, dice: Random): unknown;
}
