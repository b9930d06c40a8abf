import type { Game } from '../../sim/core/game.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Action, Rules } from '../../sim/core/rules.ts';
import { legalActionList } from './simple-players.ts';
import { type GameHeader, turnGame } from './turn-game.ts';
import { type ActionContext, type GameContext, RulesFault, type Table, type TurnBased } from './turn-rules.ts';

/** A game on the fast Rules interface. Only `rules` is called during search. */
export interface FastRules<State, Knobs = KnobValues> extends TurnBased<State, Action, Knobs> {
  /** A function is called once a match, for rules that depend on knobs or on the number of seats. */
  readonly rules: Rules<State> | ((context: GameContext<Knobs>) => Rules<State>);
  /** The first state of a match. By default, `rules.create()`. */
  setup?(context: ActionContext<Knobs>): State;
  /** Called after each action that is really played, to report events. */
  afterAction?(state: State, action: Action, context: ActionContext<Knobs>): void;
}

function openFastTable<State>(game: FastRules<State>, context: ActionContext): Table<State, Action> {
  const rules = typeof game.rules === 'function' ? game.rules(context) : game.rules;
  if (rules.seats !== context.seats) {
    const fault = `the rules are for ${rules.seats} seats, and the match has ${context.seats}`;
    throw new RulesFault('broken-rules', `${fault}. Make rules a function that takes { seats }.`);
  }
  const state = game.setup ? game.setup(context) : rules.create();
  return {
    state,
    toMove: () => rules.toMove(state),
    actions: () => legalActionList(rules, state),
    apply(action) {
      rules.apply(state, action, context.rng);
      game.afterAction?.(state, action, context);
    },
    adopt(makePlayer) {
      const player = makePlayer(rules);
      return (_state, _actions, { rng }) => player.choose(state, rng);
    },
  };
}

export function fastGame<State>(header: GameHeader, game: FastRules<State>): Game {
  return turnGame(header, game, (context) => openFastTable(game, context));
}
