import { isDeepStrictEqual } from 'node:util';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Movers, Seat } from '../../sim/core/rules.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { type ActionContext, type GameContext, RulesFault, type SeatContext, type TurnBased } from './turn-rules.ts';

/**
 * A turn-based game whose state is any object, and whose actions are any JSON values.
 * `Played` is what `apply` gets: an action or, where `toMove` gave a list, the seats' actions in that order.
 */
export interface PlainRules<State, Move, Knobs = KnobValues, Played = Move> extends TurnBased<State, Move, Knobs> {
  setup(context: ActionContext<Knobs>): State;
  toMove(state: State, context: GameContext<Knobs>): Movers;
  actions(state: State, context: SeatContext<Knobs>): readonly Move[];
  /** Changes the state in place. */
  apply(state: State, action: Played, context: ActionContext<Knobs>): void;
  /** A copy for search that shares nothing which an action can change. By default, a deep copy. */
  copy?(state: State): State;
  /** How good an unfinished game is for a seat, from 0 (lost) to 1 (won). */
  value?(state: State, seat: Seat, context: GameContext<Knobs>): number;
  /** Redraws, in place, the secrets that `hidden` does not cover. Search calls it on each of its copies. */
  determinize?(state: State, seat: Seat, context: ActionContext<Knobs>): void;
}

/** Plain rules as the harness calls them. */
export type AnyPlainRules<State, Move> = PlainRules<State, Move, KnobValues, Move | readonly Move[]>;

/** @param context Undefined if `toMove` gave no seat of the match. */
export function actionsOf<State, Move>(
  game: AnyPlainRules<State, Move>,
  state: State,
  context: SeatContext | undefined,
): readonly Move[] {
  if (!context) throw new RulesFault('broken-rules', 'toMove() gave no seat of the match. Return one, from 0.');
  const moves = game.actions(state, context);
  if (Array.isArray(moves)) return moves;
  throw new RulesFault('broken-rules', `actions() gave ${showValue(moves)}. Return a list of the legal actions.`);
}

/** A function that should change the state may return a new one, or a promise, which would be lost without a sign. */
export function refuseNewState(name: string, state: unknown, returned: unknown): void {
  if (typeof returned !== 'object' || returned === null || returned === state) return;
  if (returned instanceof Promise) {
    throw new RulesFault('broken-rules', `${name}() is async. Make it a plain function; only play() may be async.`);
  }
  if (isDeepStrictEqual(Object.keys(returned).sort(), Object.keys(state as object).sort())) {
    throw new RulesFault('broken-rules', `${name}() returned a new state. Change the state in place instead.`);
  }
}
