import type { Crew } from '../../sim/core/crew.ts';
import type { Game, PlayerInfo, PlayerOptions } from '../../sim/core/game.ts';
import { seatStream } from '../../sim/core/random.ts';
import { guardedAgainstShallowCopy } from './copy-guard.ts';
import { Mcts } from './mcts.ts';
import { mctsPlayerInfo, mctsSettings, mostTrees } from './mcts-settings.ts';
import { greedyPlayer } from './simple-players.ts';
import { TurnLoop } from './turn-loop.ts';
import type { ActionContext, OwnPlayer, Table, TurnBased } from './turn-rules.ts';

/** What a game declares about itself, apart from how it is played. */
export type GameHeader = Omit<Game, 'play' | 'players'>;

function playerInfos<State, Move>(game: TurnBased<State, Move>): Record<string, PlayerInfo> {
  const own = Object.keys(game.players ?? {}).map((name) => [name, { description: "One of the game's own players." }]);
  return {
    mcts: { ...mctsPlayerInfo(game.mcts), takesOtherOptions: true },
    random: { description: 'Takes any legal action.' },
    greedy: { description: 'Takes the action with the best value one step ahead.' },
    ...Object.fromEntries(own),
  };
}

function seatPlayer<State, Move>(
  game: TurnBased<State, Move>,
  table: Table<State, Move>,
  name: string,
  options: PlayerOptions,
  crew?: Crew,
): OwnPlayer<State, Move> {
  if (game.players && Object.hasOwn(game.players, name)) return game.players[name];
  if (name === 'random') return (_state, actions, { rng }) => actions[rng.int(actions.length)];
  if (name === 'greedy') return guardedAgainstShallowCopy(table.adopt(greedyPlayer));
  if (name !== 'mcts') throw new Error(`There is no player named ${name}.`);
  return guardedAgainstShallowCopy(table.adopt((rules) => new Mcts(rules, mctsSettings(options, game.mcts), crew)));
}

/** A turn-based game as a Game, with `mcts`, `random` and `greedy` beside its own players. */
export function turnGame<State, Move>(
  header: GameHeader,
  game: TurnBased<State, Move>,
  openTable: (context: ActionContext) => Table<State, Move>,
): Game {
  return {
    ...header,
    players: playerInfos(game),
    usableThreads: (setup) => mostTrees(setup, game.mcts),
    play(match, record) {
      const { knobs, players, options, turnLimit, rng } = match;
      const seats = players.length;
      const event: ActionContext['event'] = (happening) => match.event(happening);
      const context: ActionContext = { knobs, seats, players, options, turnLimit, rng, event };
      const table = openTable(context);
      const choosers = players.map((name, seat) => {
        const player = seatPlayer(game, table, name, options[seat], match.crew);
        const own = { knobs, seats, seat, options: options[seat], rng: seatStream(match.seed, seat) };
        return (actions: readonly Move[]) => player(table.state, actions, own);
      });
      return new TurnLoop(game, table, context, choosers).play(match, record);
    },
  };
}
