import type { Random } from '../../sim/core/random.ts';
import type { Action, Seat } from '../../sim/core/rules.ts';
import type { SearchRules } from './search-rules.ts';

/** Undefined if a seat has no action, as when the game is over. */
function jointAction<State>(
  rules: SearchRules<State>,
  state: State,
  seats: readonly Seat[],
  dice: Random,
  actions: Int32Array,
): Action[] | undefined {
  const joint: Action[] = [];
  for (const seat of seats) {
    const count = rules.legalActions(state, actions, seat);
    if (count === 0) return undefined;
    joint.push(rules.rolloutAction?.(state, seat, actions, count, dice) ?? actions[dice.int(count)]);
  }
  return joint.length > 0 ? joint : undefined;
}

/**
 * Plays on to the end of the game, or for `limit` actions, and gives how many it played.
 * @param actions Room for one seat's legal actions.
 */
export function rollOut<State>(
  rules: SearchRules<State>,
  state: State,
  dice: Random,
  actions: Int32Array,
  limit: number,
): number {
  for (let played = 0; played < limit; played++) {
    const movers = rules.toMove(state);
    if (typeof movers === 'number') {
      const count = rules.legalActions(state, actions, movers);
      if (count === 0) return played;
      rules.apply(state, rules.rolloutAction?.(state, movers, actions, count, dice) ?? actions[dice.int(count)], dice);
    } else {
      const joint = jointAction(rules, state, movers, dice, actions);
      if (!joint) return played;
      rules.apply(state, joint, dice);
    }
  }
  return limit;
}
