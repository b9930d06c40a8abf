import { isDeepStrictEqual } from 'node:util';
import type { Frame } from '../../sim/core/frame.ts';
import type { DataTree, GameEvent, OptionInfo, Outcome, PlayerOptions, Readings } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Random } from '../../sim/core/random.ts';
import type { Movers, Seat } from '../../sim/core/rules.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import type { MctsSettings } from './mcts-settings.ts';
import type { Player, SearchRules } from './search-rules.ts';

/** What stays the same throughout a match. */
export interface GameContext<Knobs = KnobValues> {
  readonly knobs: Knobs;
  /** The files that the game declares as `data`, with the knobs set. */
  readonly data?: DataTree;
  readonly seats: number;
  /** Each seat's player, by name, and its options. */
  readonly players: readonly string[];
  readonly options: readonly PlayerOptions[];
  /** By seat, the names of the content that it may not use. */
  readonly banned: readonly (readonly string[])[];
  readonly turnLimit: number;
}

/** For the functions that are asked about one seat's actions. */
export interface SeatContext<Knobs = KnobValues> extends GameContext<Knobs> {
  readonly seat: Seat;
}

/** For the functions that change the state. During search, `rng` is the searcher's own and `event` is silent. */
export interface ActionContext<Knobs = KnobValues> extends GameContext<Knobs> {
  readonly rng: Random;
  event(event: GameEvent): void;
}

export interface PlayerContext<Knobs = KnobValues> {
  readonly knobs: Knobs;
  readonly data?: DataTree;
  readonly seats: number;
  readonly seat: Seat;
  /** This seat's options. */
  readonly options: PlayerOptions;
  /** This seat's own stream, so that its choices never shift the game's dice. */
  readonly rng: Random;
}

/** A game's own player. It returns one of `actions`, and leaves the state as it is. */
export type OwnPlayer<State, Move, Knobs = KnobValues> = (
  state: State,
  actions: readonly Move[],
  context: PlayerContext<Knobs>,
) => Move;

/** Player options by name: a list of choices, a range of numbers, or the items that a list is made from. */
export type OptionDeclarations = Readonly<Record<string, readonly (string | boolean)[] | OptionInfo>>;

/** A game's own player, with the options that it takes. */
export interface DescribedPlayer<State, Move, Knobs = KnobValues> {
  readonly choose: OwnPlayer<State, Move, Knobs>;
  readonly options?: OptionDeclarations;
  readonly description?: string;
}

/** Arrays whose items could be in any of them. */
export type Pool = readonly ArrayLike<unknown>[];

/** What a turn-based game says about a state, whichever way it writes its rules. */
export interface TurnBased<State, Move, Knobs = KnobValues> {
  /** The turn that the next action belongs to. Without it, each action is a turn. */
  turn?(state: State, context: GameContext<Knobs>): number;
  /** Undefined while the game goes on. */
  outcome(state: State, context: GameContext<Knobs>): Outcome | undefined;
  /** Recorded after each turn's last action. */
  metrics?(state: State, seat: Seat, context: GameContext<Knobs>): Readings;
  frame?(state: State, context: GameContext<Knobs>): Frame;
  /** The state's own arrays that a seat cannot see: one pool, or several by any names. `false` says that all is open. */
  readonly hidden?:
    | false
    | ((state: State, seat: Seat, context: GameContext<Knobs>) => Pool | Readonly<Record<string, Pool>>);
  /** The content that an action uses, if any, so that a banned one can be withheld. */
  contentOf?(
    state: State,
    action: Move,
    context: SeatContext<Knobs>,
  ): { readonly kind: string; readonly name: string } | undefined | null | false;
  /** The kinds of content that can be banned. */
  readonly bans?: readonly string[];
  readonly players?: Readonly<Record<string, OwnPlayer<State, Move, Knobs> | DescribedPlayer<State, Move, Knobs>>>;
  /** The options that every player takes. */
  readonly playerOptions?: OptionDeclarations;
  /** This game's defaults for the `mcts` player. */
  readonly mcts?: Partial<MctsSettings> & { readonly rollout?: string };
}

/** How a searching player looks ahead. */
export interface Lookahead<State, Move> {
  readonly rolloutLimit: number;
  /** The player that every seat follows in a rollout, in place of random actions. */
  readonly rolloutPlayer?: OwnPlayer<State, Move>;
  /** Whether a rollout that the rules have of their own will do. */
  readonly isStandard: boolean;
  /** Is told of each copy and action, when a search that has thrown is repeated. */
  readonly tried?: {
    copy(target: unknown, source: unknown): void;
    play(sample: unknown, action: unknown): void;
  };
}

export type PlayerMaker = <State>(rules: SearchRules<State>) => Player<State>;

/** One form of rules, set up for a match. */
export interface Table<State, Move> {
  /** Whether the game says what is hidden, or that nothing is, and whether it redraws anything. */
  readonly declaresHidden: boolean;
  readonly hasSecrets: boolean;
  setup(context: ActionContext): State;
  toMove(state: State): Movers;
  /** Without those that are banned. */
  actions(state: State, seat: Seat): readonly Move[];
  /** `played` is a list where `toMove` gave one. */
  apply(state: State, played: Move | readonly Move[], context: ActionContext): void;
  /** A copy as search makes it. With a `seat`, what that cannot see is redrawn. */
  sample(state: State, dice: Random, seat?: Seat): State;
  /** What a seat is not shown of a state, by path, for a game that has its own notion of that. */
  withheld?(state: State, seat: Seat): ReadonlyMap<string, unknown>;
  /** Seats a player that knows only the Rules interface. */
  adopt(makePlayer: PlayerMaker, lookahead: Lookahead<State, Move>): OwnPlayer<State, Move>;
}

/** A game broke the contract of its interface. The message says how to fix it, so it needs no stack. */
export class RulesFault extends InputError {
  constructor(
    readonly kind: 'no-legal-action' | 'never-ends' | 'shallow-copy' | 'hidden-information' | 'broken-rules',
    message: string,
  ) {
    super(message);
  }
}

/** What a player chose, if that is one of the legal actions. */
export function checkedChoice<Move>(chosen: Move, actions: readonly Move[], describe: (shown: string) => string): Move {
  if (actions.includes(chosen) || actions.some((action) => isDeepStrictEqual(action, chosen))) return chosen;
  const fault = describe(showValue(chosen));
  throw new RulesFault('broken-rules', `${fault}. Return one of the legal actions: ${showValue(actions)}.`);
}

export const inRollout = (shown: string): string => `the rollouts' player chose ${shown}`;

/** Each seat's view of a match's context. */
export function seatContexts<Context extends GameContext>(context: Context): (Context & SeatContext)[] {
  // A spread that is followed by a new key takes V8 several times as long.
  return context.players.map((_, seat) => Object.assign({}, context, { seat }));
}

export function playerContext({ knobs, data, seats, options }: GameContext, seat: Seat, rng: Random): PlayerContext {
  return { knobs, data, seats, seat, options: options[seat], rng };
}
