import type { Game } from '../../sim/core/game.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { actionsOf, type PlainRules, refuseNewState } from './plain-rules.ts';
import { PlainSearchRules } from './plain-search.ts';
import { type GameHeader, turnGame } from './turn-game.ts';
import { type ActionContext, RulesFault, type Table } from './turn-rules.ts';

function openPlainTable<State, Move>(
  game: PlainRules<State, Move>,
  context: ActionContext,
  isCooperative?: boolean,
): Table<State, Move> {
  const state = game.setup(context);
  if (typeof state !== 'object' || state === null || state instanceof Promise) {
    const given = state instanceof Promise ? 'a promise' : showValue(state);
    throw new RulesFault('broken-rules', `setup() gave ${given}. Return the first state, as an object.`);
  }
  return {
    state,
    toMove: () => game.toMove(state, context),
    actions: () => actionsOf(game, state, context),
    apply: (move) => refuseNewState('apply', state, game.apply(state, move, context)),
    adopt(makePlayer) {
      const rules = new PlainSearchRules(game, context, isCooperative);
      const player = makePlayer(rules);
      return (_state, moves, { rng }) => {
        const position = { state, outcome: undefined, moves, ids: [] };
        return rules.moveOf(position, player.choose(position, rng));
      };
    },
  };
}

export function plainGame<State, Move>(header: GameHeader, game: PlainRules<State, Move>): Game {
  return turnGame(header, game, (context) => openPlainTable(game, context, header.cooperative));
}
