import type { Game } from '../../sim/core/game.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Action, Rules } from '../../sim/core/rules.ts';
import { FastSearchRules } from './fast-search.ts';
import { legalActionList } from './search-rules.ts';
import { type GameHeader, turnGame } from './turn-game.ts';
import { type ActionContext, type GameContext, RulesFault, type Table, type TurnBased } from './turn-rules.ts';

/** A game on the fast Rules interface. */
export interface FastRules<State, Knobs = KnobValues, Played extends Action | readonly Action[] = Action>
  extends TurnBased<State, Action, Knobs> {
  /** A function is called once a match, for rules that depend on knobs or on the number of seats. */
  readonly rules: Rules<State, Played> | ((context: GameContext<Knobs>) => Rules<State, Played>);
  /** The first state of a match. By default, `rules.create()`. */
  setup?(context: ActionContext<Knobs>): State;
  /** Called after each action that is really played, to report events. */
  afterAction?(state: State, action: Played, context: ActionContext<Knobs>): void;
}

export type AnyFastRules<State> = FastRules<State, KnobValues, Action | readonly Action[]>;

export function openFastTable<State>(
  game: AnyFastRules<State>,
  match: ActionContext,
  isCooperative?: boolean,
): Table<State, Action> {
  const rules = typeof game.rules === 'function' ? game.rules(match) : game.rules;
  if (rules.seats !== match.seats) {
    const fault = `the rules are for ${rules.seats} seats, and the match has ${match.seats}`;
    throw new RulesFault('broken-rules', `${fault}. Make rules a function that takes { seats }.`);
  }
  const wrapped = new FastSearchRules(rules, game, match, { rolloutLimit: 0, isStandard: false });
  return {
    declaresHidden: game.hidden !== undefined || rules.determinize !== undefined || rules.deterministic === true,
    hasSecrets: wrapped.determinize !== undefined,
    setup: (context) => (game.setup ? game.setup(context) : rules.create()),
    toMove: (state) => rules.toMove(state),
    actions: (state, seat) => legalActionList(wrapped, state, seat),
    apply(state, played, context) {
      rules.apply(state, played, context.rng);
      game.afterAction?.(state, played, context);
    },
    sample(state, dice, seat) {
      const sample = rules.create();
      rules.copyInto(sample, state);
      if (seat !== undefined) wrapped.determinize?.(sample, seat, dice);
      return sample;
    },
    adopt(makePlayer, lookahead) {
      const player = makePlayer(new FastSearchRules(rules, game, match, lookahead, isCooperative));
      return (state, _actions, { rng, seat }) => player.choose(state, rng, seat);
    },
  };
}

export function fastGame<State>(header: GameHeader, game: AnyFastRules<State>): Game {
  return turnGame(header, game, (context) => openFastTable(game, context, header.cooperative));
}
