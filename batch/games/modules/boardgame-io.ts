import { createRequire } from 'node:module';
import type { PlainRules } from '../../../ai/search/plain-rules.ts';
import { RulesFault } from '../../../ai/search/turn-rules.ts';
import { isObject } from '../../../sim/core/data-files.ts';
import type { Outcome } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { showValue } from '../../../sim/core/schema-issues.ts';
import type { BoardgameAction, BoardgameDefinition, BoardgameState, KnobDeclarations } from './definition.ts';

interface State extends BoardgameState {
  plugins: Record<string, unknown>;
  transients?: { error?: unknown };
  /** Ours: set on the copies that search plays. */
  isSample?: boolean;
}

interface Boardgame {
  name?: string;
  minPlayers?: number;
  maxPlayers?: number;
  ai: { enumerate(G: unknown, ctx: State['ctx'], playerID: string): BoardgameAction[] };
}

interface Engine {
  InitializeGame(options: { game: object; numPlayers: number; setupData: unknown }): State;
  CreateGameReducer(options: { game: object }): (state: State, action: object) => State;
}

type Definition = BoardgameDefinition<unknown, KnobDeclarations>;

export function isBoardgame(value: unknown): value is Boardgame {
  return (
    isObject(value) &&
    ('moves' in value || 'phases' in value || 'ai' in value) &&
    !('apply' in value || 'play' in value || 'rules' in value)
  );
}

/** The name and the seats that a boardgame.io game states itself. */
export function boardgameDeclarations({ boardgame }: Definition): Pick<Definition, 'name' | 'seats'> {
  const { name, minPlayers, maxPlayers } = boardgame as Boardgame;
  const min = minPlayers ?? Math.min(2, maxPlayers ?? 2);
  return { name, seats: { min, max: maxPlayers ?? Math.max(2, min) } };
}

function loadEngine(modulePath: string): Engine {
  for (const from of [modulePath, import.meta.url]) {
    try {
      return createRequire(from)('boardgame.io/internal');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  throw new InputError('this is a boardgame.io game, but that package is missing. Run "npm install boardgame.io".');
}

/** When several players are active at once, the first of them acts. */
function activePlayer({ ctx }: State): string {
  return Object.keys(ctx.activePlayers ?? {})[0] ?? ctx.currentPlayer;
}

function reducerAction(action: BoardgameAction, playerID: string): object {
  if ('payload' in action) return action;
  if ('move' in action) return { type: 'MAKE_MOVE', payload: { type: action.move, args: action.args, playerID } };
  return { type: 'GAME_EVENT', payload: { type: action.event, args: action.args, playerID } };
}

function outcomeOf({ ctx: { gameover } }: BoardgameState): Outcome | undefined {
  if (gameover === undefined) return undefined;
  const { winner, winners, draw, reason } = isObject(gameover) ? gameover : { winner: gameover };
  const said = typeof reason === 'string' ? reason : undefined;
  if (draw || gameover === true) return { winners: [], reason: said ?? 'draw' };
  const ids = [winners ?? winner].flat();
  if (ids.every((id) => /^\d+$/.test(String(id)))) return { winners: ids.map(Number), reason: said ?? 'win' };
  const fault = `ctx.gameover is ${showValue(gameover)}, which has no winner, winners or draw`;
  throw new RulesFault('broken-rules', `${fault}. Export { boardgame, outcome } to say who won.`);
}

/** A boardgame.io game as plain rules. Its reducer never changes a state, so a shallow copy is enough. */
export function boardgameRules(definition: Definition, modulePath: string): PlainRules<State, BoardgameAction> {
  const { InitializeGame, CreateGameReducer } = loadEngine(modulePath);
  const boardgame = definition.boardgame as Boardgame;
  const game = { ...boardgame, disableUndo: true };
  const reducer = CreateGameReducer({ game });
  // Its dice live in its state, where search would foresee them, so each action gets a new seed.
  const next = (state: State, action: BoardgameAction, seed: number): State =>
    reducer(
      { ...state, plugins: { ...state.plugins, random: { data: { seed } } } },
      reducerAction(action, activePlayer(state)),
    );

  return {
    turn: ({ ctx }) => ctx.turn,
    outcome: outcomeOf,
    ...(definition as Partial<PlainRules<State, BoardgameAction>>),
    setup({ seats, knobs, rng }) {
      const setupData = definition.knobs ? knobs : undefined;
      return { ...InitializeGame({ game: { ...game, seed: rng.bits() }, numPlayers: seats, setupData }) };
    },
    copy: (state) => ({ ...state, G: definition.determinize ? structuredClone(state.G) : state.G, isSample: true }),
    toMove: (state) => Number(activePlayer(state)),
    actions(state) {
      const listed = boardgame.ai.enumerate(state.G, state.ctx, activePlayer(state));
      // enumerate may list moves that the game then refuses. In search they merely waste a step.
      return state.isSample ? listed : listed.filter((action) => !next(state, action, 0).transients?.error);
    },
    apply(state, action, { rng }) {
      Object.assign(state, next(state, action, rng.bits()), { transients: undefined });
    },
  };
}
