import type { Random } from '../../sim/core/random.ts';
import type { Action, Rules } from '../../sim/core/rules.ts';

export interface Player<State> {
  /** Picks a legal action and leaves `state` as it is. `stream` is the seat's own, never the game's dice. */
  choose(state: State, stream: Random): Action;
}

let buffer = new Int32Array(0);

/** The legal actions as a new list. It allocates, so it is for a decision and not for a search's loop. */
export function legalActionList<State>(rules: Rules<State>, state: State): Action[] {
  if (buffer.length < rules.maxActions) buffer = new Int32Array(rules.maxActions);
  const count = rules.legalActions(state, buffer);
  if (count > rules.maxActions) {
    throw new Error(`legalActions gave ${count} actions, but maxActions is ${rules.maxActions}. Raise maxActions.`);
  }
  const actions: Action[] = [];
  for (let index = 0; index < count; index++) actions.push(buffer[index]);
  return actions;
}

/** Takes any legal action, each as likely as the next. */
export function randomPlayer<State>(rules: Rules<State>): Player<State> {
  return {
    choose(state, stream) {
      const actions = legalActionList(rules, state);
      return actions[stream.int(actions.length)];
    },
  };
}

/** Takes the action whose next state has the best value, judging chance by one sample. It draws lots among equals. */
export function greedyPlayer<State>(rules: Rules<State>): Player<State> {
  const sample = rules.create();
  return {
    choose(state, stream) {
      const seat = rules.toMove(state);
      const actions = legalActionList(rules, state);
      const values = actions.map((action) => {
        rules.copyInto(sample, state);
        rules.determinize?.(sample, seat, stream);
        rules.apply(sample, action, stream);
        return rules.value(sample, seat);
      });
      const bestValue = Math.max(...values);
      const best = actions.filter((_, index) => !(values[index] < bestValue));
      return best[stream.int(best.length)];
    },
  };
}
