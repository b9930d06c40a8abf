import type { Crew } from './crew.ts';
import type { Frame } from './frame.ts';
import type { Knob, KnobValues } from './knobs.ts';
import type { Random } from './random.ts';
import type { Seat } from './rules.ts';

/** All are full paths. */
export interface Footprint {
  /** The folder that its paths start from. */
  home: string;
  /** Its code, which names the files and variables that it reads. */
  sources: string[];
  /** The files that it runs, and the folders in which it might open any. */
  files: string[];
  folders: string[];
  /** The files and folders among those that `dataDigest` covers. */
  covered: string[];
}

/** All that the harness sees of a game. Built-in games, modules and processes are alike behind it. */
export interface Game {
  readonly name: string;
  /** Changes whenever the same match could end differently. */
  readonly version: string;
  /** A hash of the data or files that the game was loaded from. */
  readonly dataDigest: string;
  readonly seats: { readonly min: number; readonly max: number };
  readonly knobs: readonly Knob[];
  /** The user's data files, in which some of its knobs stand. */
  readonly data?: GameFiles;
  /** Where most knobs stand in `data`: those that every match is given. Of the others, it is told only what is set. */
  readonly givenKnobs?: readonly Knob[];

  /** Its players by name, the default one first. When left out, any name passes through. */
  readonly players?: Readonly<Record<string, PlayerInfo>>;
  /** What it records. When left out, gates are checked against its first finished match. */
  readonly records?: RecordedNames;
  /** By event kind, every name that could occur, so that content which is never picked can be named. */
  readonly content?: Readonly<Record<string, readonly string[]>>;
  /** The kinds of content that it can ban. */
  readonly bans?: readonly string[];
  /** Set when the seats are one team against the environment: all of them win, or none. */
  readonly cooperative?: boolean;
  /** Left out when only playing it can tell. */
  readonly drawsFrames?: boolean;
  /** What `autoplay run` plays without a file, with the keys of an experiment file. */
  readonly defaultExperiment?: Readonly<Record<string, unknown>>;
  /** Figures shown beside the gates, each written like a gate without thresholds. */
  readonly summary?: readonly Readonly<Record<string, unknown>>[];

  /** This game with a folder of data files laid over its own. */
  withData?(folder: string): Game;
  /** For a game of the user's: where it might find more than `dataDigest` covers. */
  footprint?(workingFolder: string): Promise<Footprint>;
  /** Throws an InputError, before any match is played, if knobs and seats that are each valid do not fit together. */
  checkSetup?(setup: Setup): void;
  /** Throws an InputError if these players could not play it fairly. It may play a little to find out. */
  checkPlayers?(setup: Setup): void;
  /** How many threads such a match could keep busy through `Match.crew`. Each of them calls `play`. */
  usableThreads?(setup: Setup): number;
  play(match: Match, record: RecordTurn): Outcome | Promise<Outcome>;
}

export interface GameFiles {
  /** What was left out, or read in a way that may surprise, each with its place. */
  readonly remarks: readonly string[];
  /** The file in which a knob stands, if it does, and that with its line. */
  fileOf(knob: string): string | undefined;
  placeOf(knob: string): string | undefined;
  /** What the files would be with these values, all of which must stand in them. It writes nothing. */
  edits(values: KnobValues): DataEdit[];
}

export interface DataEdit {
  readonly path: string;
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  readonly lines: { line: number; from: string; to: string }[];
}

/** A module's data files as one read-only tree, by the names of its knobs. */
// biome-ignore lint/suspicious/noExplicitAny: only the game knows the shape of its files.
export type DataTree = any;

export interface PlayerInfo {
  readonly description: string;
  /** The options that it takes. When left out, any option passes through. */
  readonly options?: Readonly<Record<string, OptionInfo>>;
  /** Whether an option beyond `options` is the game's own business, and passes through too. */
  readonly passesOn?: (option: string) => boolean;
  /** Set for a player that is the harness's, and so changes apart from the game's version. */
  readonly version?: string;
}

export type OptionInfo =
  | { readonly choices: readonly (string | boolean)[] }
  /** A list of these items, such as a deck, of the length `pick` if that is given. */
  | { readonly from: OptionList; readonly pick?: number }
  | { readonly min?: number; readonly max?: number; readonly integer?: boolean };

export interface RecordedNames {
  /** Numbers per seat and turn. */
  readonly metrics: readonly string[];
  /** Text per seat. */
  readonly labels?: readonly string[];
  /** Numbers per match. */
  readonly matchMetrics?: readonly string[];
}

export type OptionList = readonly (string | number)[];

export type OptionValue = string | number | boolean | OptionList;

export type PlayerOptions = Readonly<Record<string, OptionValue>>;

export interface Setup {
  /** Every knob's effective value. The matches of one variant share this object, so it can key a cache. */
  readonly knobs: KnobValues;
  /** For a module that declares `data`: its files, with the knobs set. */
  readonly data?: DataTree;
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
  /** By seat, the names of the content that it may not use. */
  readonly banned: readonly (readonly string[])[];
  event(event: GameEvent): void;
  /** Says that search could not tell its actions apart in this match. */
  noteBlindSearch?(): void;
  /** Seconds after which the match is an error. A game that waits on a process can give up then, and say why. */
  readonly timeout?: number;
  /** Present only when cores are spare, and the game has `usableThreads`. It must never change a result. */
  readonly crew?: Crew;
  /** Present only while somebody watches, so that frames cost nothing in a batch. */
  readonly frame?: (turn: number, frame: Frame) => void;
  /** Present only while somebody watches. A game of rules tells it each action, before that is applied. */
  readonly action?: (turn: number, seat: Seat, action: unknown) => void;
  /** Present only under `check`. A game of rules then tests its secrets, and tells what it finds. */
  readonly audit?: (note: AuditNote) => void;
}

export type AuditNote =
  | { kind: 'hidden-information' | 'pending-move'; seat: Seat; turn: number; message: string; fix: string }
  /** Whether search's samples ever differed from the state: at all, and in each part that a seat is not shown. */
  | { kind: 'redrawn'; anything: boolean; withheld: [path: string, isRedrawn: boolean][] };

/** Numbers and booleans are metrics, text is a label, and null or undefined is a missing value. */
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
  /** A number for each seat, on any scale. Without `winners`, the highest wins. */
  readonly payoffs?: readonly number[];
  readonly metrics?: Readings;
}
