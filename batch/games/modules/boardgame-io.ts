import { createRequire } from 'node:module';
import { isDeepStrictEqual } from 'node:util';
import { cloneState } from '../../../ai/search/clone-state.ts';
import { leavesOf } from '../../../ai/search/leaves.ts';
import type { AnyPlainRules } from '../../../ai/search/plain-rules.ts';
import { RulesFault, type Table } from '../../../ai/search/turn-rules.ts';
import { isObject } from '../../../sim/core/data-files.ts';
import type { Outcome } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { Random } from '../../../sim/core/random.ts';
import type { Movers, Seat } from '../../../sim/core/rules.ts';
import { showValue } from '../../../sim/core/schema-issues.ts';
import type { BoardgameAction, BoardgameDefinition, BoardgameState, KnobDeclarations } from './definition.ts';

interface EngineState extends BoardgameState {
  transients?: { error?: unknown };
}

interface State extends BoardgameState {
  /** Set on the copies that search plays. */
  isSample?: boolean;
}

interface Boardgame {
  name?: string;
  minPlayers?: number;
  maxPlayers?: number;
  playerView?: unknown;
  plugins?: { playerView?: unknown }[];
  ai: { enumerate(G: unknown, ctx: State['ctx'], playerID: string): BoardgameAction[] };
}

interface Engine {
  InitializeGame(options: { game: object; numPlayers: number; setupData: unknown }): EngineState;
  CreateGameReducer(options: { game: object }): (state: State, action: object) => EngineState;
  ProcessGameConfig(game: object): object;
  getFilterPlayerView?(game: object): (playerID: string, payload: object) => { args: [string, State] };
}

type Definition = BoardgameDefinition<unknown, KnobDeclarations>;

/** Every trial of a move has the same dice, so that what is legal depends on the state alone. */
const TRIAL_START = new Random(0, 'trial');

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

function reducerAction(action: BoardgameAction, playerID: string): object {
  if ('payload' in action) return action;
  if ('move' in action) return { type: 'MAKE_MOVE', payload: { type: action.move, args: action.args, playerID } };
  return { type: 'GAME_EVENT', payload: { type: action.event, args: action.args, playerID } };
}

function outcomeOf({ ctx: { gameover } }: BoardgameState): Outcome | undefined {
  if (gameover === undefined) return undefined;
  const { winner, winners, draw, reason, payoffs } = isObject(gameover) ? gameover : { winner: gameover };
  const said = typeof reason === 'string' ? reason : undefined;
  const paid = Array.isArray(payoffs) ? { payoffs: payoffs as number[] } : undefined;
  const ids = [winners ?? winner].flat();
  if (draw || ids.length === 0) return { winners: [], reason: said ?? 'draw', ...paid };
  if (ids.every((id) => /^\d+$/.test(String(id)))) return { winners: ids.map(Number), reason: said ?? 'win', ...paid };
  if (paid && (winners ?? winner) === undefined) return { reason: said, ...paid };
  const ended =
    gameover === true
      ? 'the game ended with no result (ctx.gameover is true)'
      : `ctx.gameover is ${showValue(gameover)}`;
  const fault = `${ended}, which has no winner, winners or draw`;
  throw new RulesFault('broken-rules', `${fault}. Export { boardgame, outcome } to say who won.`);
}

function activeSeats({ ctx }: State): Seat[] {
  return (ctx.activePlayers ? Object.keys(ctx.activePlayers) : [ctx.currentPlayer]).map(Number);
}

/** What a seat's client is not sent, by path. A place that holds nothing yet is no secret. */
function withheldBy(engine: Engine, game: object): Table<State, BoardgameAction>['withheld'] {
  const { playerView, plugins = [] } = game as Boardgame;
  if (!playerView && !plugins.some((plugin) => plugin.playerView)) return undefined;
  const partsOf = ({ G, plugins: { random: _dice, ...others } }: State): Map<string, unknown> =>
    leavesOf(others, 'plugins', leavesOf(G, 'G'));
  const filter = engine.getFilterPlayerView?.(engine.ProcessGameConfig({ ...game }));
  return (state, seat) => {
    // A view may change what it is given. Versions that cannot apply one for us are taken to hide everything.
    const view = filter?.(String(seat), { type: 'update', args: ['', cloneState(state)] }).args[1];
    const shown = view ? partsOf(view) : new Map();
    const isWithheld = ([path, value]: [string, unknown]): boolean =>
      value !== null && value !== undefined && !Object.is(shown.get(path), value);
    return new Map([...partsOf(state)].filter(isWithheld));
  };
}

/** A boardgame.io game as plain rules, played by its own reducer. */
export function boardgameRules(
  definition: Definition,
  modulePath: string,
): { rules: AnyPlainRules<State, BoardgameAction>; withheld: Table<State, BoardgameAction>['withheld'] } {
  const engine = loadEngine(modulePath);
  const boardgame = definition.boardgame as Boardgame;
  const game = { ...boardgame, disableUndo: true };
  const reducer = engine.CreateGameReducer({ game });
  const ahead = new Random(0, 'boardgame');
  const trialDice = new Random(0, 'trial');

  /** Its dice live in its state, where search would foresee them. So each step is seeded anew, and they are dropped. */
  const withDice = (rng: Random, step: (seed: number) => EngineState): EngineState => {
    ahead.copyFrom(rng);
    const { G, ctx, plugins, transients } = step(ahead.bits());
    const { random, ...others } = plugins;
    // The stream moves only if they were used, which is how search knows where chance is drawn.
    if ((random?.data as { prngstate?: unknown } | undefined)?.prngstate) rng.bits();
    return { G, ctx, plugins: others, transients };
  };

  /** Undefined if the game refuses the action. The reducer changes `ctx` and plug-ins' data in place, so it gets copies. */
  const after = (state: State, seat: Seat, action: BoardgameAction, rng: Random): State | undefined => {
    // Immer never changes plain data, but a class's instance in G it would.
    const G = state.isSample ? state.G : cloneState(state.G);
    const { transients, ...next } = withDice(rng, (seed) => {
      const plugins = { ...cloneState(state.plugins), random: { data: { seed } } };
      const given = { G, ctx: cloneState(state.ctx), plugins, _undo: [], _redo: [], _stateID: 0 };
      return reducer(given, reducerAction(cloneState(action), String(seat)));
    });
    return transients?.error ? undefined : next;
  };

  function listed({ G, ctx }: State, seat: Seat): BoardgameAction[] {
    const actions = boardgame.ai.enumerate(G, ctx, String(seat));
    if (Array.isArray(actions)) return actions;
    throw new RulesFault(
      'broken-rules',
      `ai.enumerate gave ${showValue(actions)}. Return a list of moves, even if empty.`,
    );
  }

  /** `enumerate` may list moves that the game then refuses. In search they merely waste a step. */
  const isLegal = (state: State, seat: Seat, action: BoardgameAction): boolean => {
    if (state.isSample) return true;
    trialDice.copyFrom(TRIAL_START);
    return after(state, seat, action, trialDice) !== undefined;
  };

  /** Several active players move at once. One with nothing to do waits for the others. */
  const toMove = (state: State): Movers => {
    const active = activeSeats(state);
    const canMove = (seat: Seat): boolean => listed(state, seat).some((action) => isLegal(state, seat, action));
    const movers = active.length > 1 ? active.filter(canMove) : active;
    return movers.length > 1 ? movers : (movers[0] ?? active[0]);
  };

  /** The actions reach the game in a random order, as they would a server. One that has been overtaken is dropped. */
  const applyAll = (state: State, actions: readonly BoardgameAction[], rng: Random): void => {
    const { turn, phase, activePlayers } = state.ctx;
    const seats = toMove(state) as readonly Seat[];
    for (const place of rng.shuffle([...seats.keys()])) {
      const { ctx } = state;
      const seat = seats[place];
      if (ctx.gameover !== undefined || ctx.turn !== turn || ctx.phase !== phase) return;
      const isCurrent =
        ctx.activePlayers?.[seat] === activePlayers?.[seat] &&
        listed(state, seat).some((action) => isDeepStrictEqual(action, actions[place]));
      if (isCurrent) Object.assign(state, after(state, seat, actions[place], rng));
    }
  };

  const rules: AnyPlainRules<State, BoardgameAction> = {
    turn: ({ ctx }) => ctx.turn,
    outcome: outcomeOf,
    ...(definition as Partial<AnyPlainRules<State, BoardgameAction>>),
    setup({ seats, knobs, data, rng }) {
      const setupData = data ? { ...knobs, data } : definition.knobs ? knobs : undefined;
      const start = (seed: number): EngineState =>
        engine.InitializeGame({ game: { ...game, seed }, numPlayers: seats, setupData });
      const { G, ctx, plugins } = withDice(rng, start);
      return { G, ctx, plugins };
    },
    copy: (state) => ({ ...cloneState(state), isSample: true }),
    toMove,
    actions: (state, { seat }) => listed(state, seat).filter((action) => isLegal(state, seat, action)),
    apply(state, played, { rng }) {
      if (Array.isArray(played)) applyAll(state, played, rng);
      else Object.assign(state, after(state, toMove(state) as Seat, played as BoardgameAction, rng));
    },
  };
  return { rules, withheld: withheldBy(engine, game) };
}
