import type { Crew } from './crew.ts';
import type { Frame } from './frame.ts';
import type { Knob, KnobValues } from './knobs.ts';
import type { Random } from './random.ts';
import type { Seat } from './rules.ts';

/** All that the harness sees of a game. Built-in games, modules and processes are alike behind it. */
export interface Game {
  readonly name: string;
  /** Changes whenever the same match could end differently. */
  readonly version: string;
  /** A hash of the data or files that the game was loaded from. */
  readonly dataDigest: string;
  readonly seats: { readonly min: number; readonly max: number };
  readonly knobs: readonly Knob[];

  /** Its players by name, the default one first. When left out, any name passes through. */
  readonly players?: Readonly<Record<string, PlayerInfo>>;
  /** What it records. When left out, gates are checked against its first finished match. */
  readonly records?: RecordedNames;
  /** By event kind, every name that could occur, so that content which is never picked can be named. */
  readonly content?: Readonly<Record<string, readonly string[]>>;
  /** Set when the seats are one team against the environment: all of them win, or none. */
  readonly cooperative?: boolean;
  /** What `autoplay run` plays without a file, with the keys of an experiment file. */
  readonly defaultExperiment?: Readonly<Record<string, unknown>>;
  /** Figures shown beside the gates, each written like a gate without thresholds. */
  readonly summary?: readonly Readonly<Record<string, unknown>>[];

  /** This game with a folder of data files laid over its own. */
  withData?(folder: string): Game;
  /** Throws an InputError, before any match is played, if knobs and seats that are each valid do not fit together. */
  checkSetup?(setup: Setup): void;
  /** How many threads such a match could keep busy through `Match.crew`. Each of them calls `play`. */
  usableThreads?(setup: Setup): number;
  play(match: Match, record: RecordTurn): Outcome | Promise<Outcome>;
}

export interface PlayerInfo {
  readonly description: string;
  /** The options that it takes. When left out, any option passes through. */
  readonly options?: Readonly<Record<string, OptionInfo>>;
  /** Set when options beyond `options` are the game's own business, and pass through too. */
  readonly takesOtherOptions?: boolean;
}

export type OptionInfo =
  | { readonly choices: readonly (string | boolean)[] }
  | { readonly min: number; readonly max: number; readonly integer?: boolean };

export interface RecordedNames {
  /** Numbers per seat and turn. */
  readonly metrics: readonly string[];
  /** Text per seat. */
  readonly labels?: readonly string[];
  /** Numbers per match. */
  readonly matchMetrics?: readonly string[];
}

export type PlayerOptions = Readonly<Record<string, string | number | boolean>>;

export interface Setup {
  /** Every knob's effective value. The matches of one variant share this object, so it can key a cache. */
  readonly knobs: KnobValues;
  /** Each seat's player, by name. */
  readonly players: readonly string[];
  readonly options: readonly PlayerOptions[];
  /** This turn is played in full; a game still undecided after it is capped. */
  readonly turnLimit: number;
}

export interface Match extends Setup {
  readonly seed: number;
  /** The game's dice. A game that wants more streams makes them from `seed`. */
  readonly rng: Random;
  event(event: GameEvent): void;
  /** Seconds after which the match is an error. A game that waits on a process can give up then, and say why. */
  readonly timeout?: number;
  /** Present only when cores are spare, and the game has `usableThreads`. It must never change a result. */
  readonly crew?: Crew;
  /** Present only while somebody watches, so that frames cost nothing in a batch. */
  readonly frame?: (turn: number, frame: Frame) => void;
}

/** Numbers and switches are metrics, text is a label, and null or undefined is a missing value. */
export type Readings = Readonly<Record<string, number | boolean | string | null | undefined>>;

/** Records the end of a turn, with one object per seat. They are read at once, so a game may reuse them. */
export type RecordTurn = (turn: number, seats: readonly (Readings | null | undefined)[]) => void;

/** The kind of event that ends a stage of a campaign. Its `value`, if any, is the result: 1 for won, 0 for lost. */
export const STAGE_EVENT = 'stage';

export interface GameEvent {
  /** By default, the turn that is recorded next. */
  readonly turn?: number;
  readonly seat?: Seat;
  readonly kind: string;
  readonly name?: string;
  readonly value?: number;
  /** Where it happened, for heat maps. `place` names the map, in a game that has several. */
  readonly x?: number;
  readonly y?: number;
  readonly place?: string;
}

export interface Outcome {
  /** Empty or left out for a draw. */
  readonly winners?: readonly Seat[];
  readonly reason?: string;
  /** Still undecided after the turn limit. */
  readonly capped?: boolean;
  readonly metrics?: Readings;
}
