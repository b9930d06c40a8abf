import type { Game } from '../../sim/core/game.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { banFilter } from './bans.ts';
import { type AnyPlainRules, actionsOf, refuseNewState } from './plain-rules.ts';
import { PlainSearchRules, Position } from './plain-search.ts';
import { type GameHeader, turnGame } from './turn-game.ts';
import { type ActionContext, RulesFault, seatContexts, type Table } from './turn-rules.ts';

export function openPlainTable<State, Move>(
  game: AnyPlainRules<State, Move>,
  match: ActionContext,
  isCooperative?: boolean,
): Table<State, Move> {
  const contexts = seatContexts(match);
  const withoutBanned = banFilter(game, match);
  return {
    declaresHidden: game.hidden !== undefined || game.determinize !== undefined,
    hasSecrets: Boolean(game.hidden || game.determinize),
    setup(context) {
      const state = game.setup(context);
      if (typeof state === 'object' && state !== null && !(state instanceof Promise)) return state;
      const given = state instanceof Promise ? 'a promise' : showValue(state);
      throw new RulesFault('broken-rules', `setup() gave ${given}. Return the first state, as an object.`);
    },
    toMove: (state) => game.toMove(state, match),
    actions(state, seat) {
      const moves = actionsOf(game, state, contexts[seat]);
      return withoutBanned ? withoutBanned(state, seat, moves) : moves;
    },
    apply: (state, played, context) => refuseNewState('apply', state, game.apply(state, played, context)),
    sample(state, dice, seat) {
      const rules = new PlainSearchRules(game, match, { rolloutLimit: 0, isStandard: false }, isCooperative);
      const sample = rules.create();
      rules.dice.branchFrom(dice);
      rules.copyInto(sample, new Position(state));
      if (seat !== undefined) rules.determinize(sample, seat);
      return sample.state;
    },
    adopt(makePlayer, lookahead) {
      const rules = new PlainSearchRules(game, match, lookahead, isCooperative);
      const player = makePlayer(rules);
      return (state, moves, { rng, seat }) => {
        const position = Object.assign(new Position<State, Move>(state), { moves, seat });
        const action = player.choose(position, rng, seat);
        return rules.moveOf(Object.assign(position, { moves, seat }), seat, action);
      };
    },
  };
}

/** @param withheld For a game that has its own notion of what a seat is shown. */
export function plainGame<State, Move>(
  header: GameHeader,
  game: AnyPlainRules<State, Move>,
  withheld?: Table<State, Move>['withheld'],
): Game {
  return turnGame(header, game, (context) => ({ ...openPlainTable(game, context, header.cooperative), withheld }));
}
