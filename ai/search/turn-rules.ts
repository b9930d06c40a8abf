import type { Frame } from '../../sim/core/frame.ts';
import type { GameEvent, Outcome, PlayerOptions, Readings } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Random } from '../../sim/core/random.ts';
import type { Rules, Seat } from '../../sim/core/rules.ts';
import type { MctsSettings } from './mcts-settings.ts';
import type { Player } from './simple-players.ts';

/** What stays the same throughout a match. */
export interface GameContext<Knobs = KnobValues> {
  readonly knobs: Knobs;
  readonly seats: number;
  /** Each seat's player, by name, and its options. */
  readonly players: readonly string[];
  readonly options: readonly PlayerOptions[];
  readonly turnLimit: number;
}

/** For the functions that change the state. During search, `rng` is the searcher's own and `event` is silent. */
export interface ActionContext<Knobs = KnobValues> extends GameContext<Knobs> {
  readonly rng: Random;
  event(event: GameEvent): void;
}

export interface PlayerContext<Knobs = KnobValues> {
  readonly knobs: Knobs;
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

/** What a turn-based game says about a state, whichever way it writes its rules. */
export interface TurnBased<State, Move, Knobs = KnobValues> {
  /** The turn that the next action belongs to. Without it, each action is a turn. */
  turn?(state: State, context: GameContext<Knobs>): number;
  /** Undefined while the game goes on. */
  outcome(state: State, context: GameContext<Knobs>): Outcome | undefined;
  /** Recorded after each turn's last action. */
  metrics?(state: State, seat: Seat, context: GameContext<Knobs>): Readings;
  frame?(state: State, context: GameContext<Knobs>): Frame;
  readonly players?: Readonly<Record<string, OwnPlayer<State, Move, Knobs>>>;
  /** This game's defaults for the `mcts` player. */
  readonly mcts?: Partial<MctsSettings>;
}

export type PlayerMaker = <State>(rules: Rules<State>) => Player<State>;

/** One match in progress. */
export interface Table<State, Move> {
  readonly state: State;
  toMove(): Seat;
  actions(): readonly Move[];
  apply(move: Move): void;
  /** Seats a player that knows only the Rules interface. */
  adopt(makePlayer: PlayerMaker): OwnPlayer<State, Move>;
}

/** A game broke the contract of its interface. The message says how to mend it, so it needs no stack. */
export class RulesFault extends InputError {
  constructor(
    readonly kind: 'no-legal-action' | 'never-ends' | 'shallow-copy' | 'broken-rules',
    message: string,
  ) {
    super(message);
  }
}
