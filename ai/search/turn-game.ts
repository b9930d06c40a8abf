import type { Game, Setup } from '../../sim/core/game.ts';
import { Random, seatStream } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { mostTrees } from './mcts-settings.ts';
import { ownPlayer, playerInfos, searches, seatPlayer } from './module-players.ts';
import { ActionHistory } from './search-error.ts';
import { SearchSignal } from './search-signal.ts';
import { SecretsAudit } from './secrets-audit.ts';
import { TurnLoop } from './turn-loop.ts';
import { type ActionContext, playerContext, type Table, type TurnBased } from './turn-rules.ts';
import { refuseSecretSetup, refuseUndeclaredSecrets, refuseWithheld } from './undeclared-secrets.ts';

/** What a game declares about itself, apart from how it is played. */
export type GameHeader = Omit<Game, 'play' | 'players'>;

/** Without bans, and deaf to events. */
function contextOf({ knobs, data, players, options, turnLimit }: Setup, rng: Random): ActionContext {
  const banned = players.map(() => []);
  return { knobs, data, seats: players.length, players, options, banned, turnLimit, rng, event() {} };
}

/** A turn-based game as a Game, with `mcts`, `random` and `greedy` beside its own players. */
export function turnGame<State, Move>(
  header: GameHeader,
  game: TurnBased<State, Move>,
  openTable: (context: ActionContext) => Table<State, Move>,
): Game {
  const searchersOf = ({ players }: Setup): Seat[] => [...players.keys()].filter((at) => searches(game, players[at]));
  return {
    ...header,
    players: playerInfos(game),
    drawsFrames: game.frame !== undefined,
    usableThreads: (setup) => mostTrees(setup, game.mcts),
    checkPlayers(setup) {
      const searchers = searchersOf(setup);
      if (searchers.length === 0 || game.hidden !== undefined) return;
      const context = contextOf(setup, new Random(0, 'probe'));
      const table = openTable(context);
      if (!table.declaresHidden) refuseUndeclaredSecrets({ game, table, context }, searchers);
    },
    play(match, record) {
      const { players, options, banned, rng, seed, crew } = match;
      const context: ActionContext = { ...contextOf(match, rng), banned, event: (happening) => match.event(happening) };
      const table = openTable(context);
      const { position } = rng;
      const state = table.setup(context);
      const probe = { game, table, context: { ...context, event() {} } };
      const unaware = table.declaresHidden ? [] : searchersOf(match);
      if (rng.position !== position) for (const seat of unaware) refuseSecretSetup(probe, seed, seat);

      const audit = match.audit && new SecretsAudit(probe, match.audit);
      const seating = { game, table, crew, played: new ActionHistory(), signal: new SearchSignal() };
      const choosers = players.map((name, seat) => {
        const player = seatPlayer(seating, name, options[seat]);
        const own = playerContext(context, seat, seatStream(seed, seat));
        const mayPeek = table.withheld !== undefined && unaware.includes(seat);
        return (actions: readonly Move[], turn: number) => {
          if (mayPeek) refuseWithheld(probe, state, seat);
          audit?.inspect({ state, seat, actions, turn }, ownPlayer(game, name));
          return player(state, actions, own);
        };
      });
      const outcome = new TurnLoop(game, table, state, context, choosers, seating.played).play(match, record);
      audit?.finish();
      if (seating.signal.isBlind) match.noteBlindSearch?.();
      return outcome;
    },
  };
}
