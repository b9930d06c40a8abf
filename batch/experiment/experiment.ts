import type { OptionList, OptionValue, PlayerOptions } from '../../sim/core/game.ts';
import type { KnobValue, KnobValues } from '../../sim/core/knobs.ts';
import type { GameSource } from '../games/game-source.ts';

export const DEFAULTS = { seeds: 10, drawnSeeds: 1000, turnLimit: 300, matchTimeout: 600 } as const;

/** An experiment with its defaults filled in and its names checked. Batches store it as JSON, so keys are only added. */
export interface Experiment extends Judging {
  name: string;
  game: GameSource;
  seeds: SeedRange[];
  /** Null for telemetry whose limit is unknown. */
  turnLimit: number | null;
  rotateSeats: boolean;
  /** Set when each seed has its own order of the players to rotate. Without it, they rotate in the order listed. */
  shuffleSeats?: true;
  /** In seconds. */
  matchTimeout: number;
  /** Only every so many turns are stored. Left out when all are. */
  recordEvery?: number;
  /** The knobs set for every variant. */
  set: KnobValues;
  /** The first is the reference. */
  variants: Variant[];
  study?: Study;
  /** The file's own variants, where they stand beside a study. */
  strata?: Stratum[];
  /** Set when each seed deals the values of a player option to the variants anew. */
  shuffledField?: Field;
  tune?: Tuning;
  exploit?: Exploiting;
  untilDecided?: UntilDecided;
  /** Set when the batch plays only this share of the planned matches. */
  shard?: Shard;
}

// biome-ignore lint/suspicious/noEmptyInterface: each file in studies/ adds what its study stores.
export interface Studies {}

/** How an experiment's variants were made, when they were not listed one by one. */
export type Study = Studies[keyof Studies];

export interface Tuning {
  knobs: KnobRange[];
  /** Set for patterns: many knobs are screened first, and a roster has one for each group of a gate. */
  method?: 'screened' | 'roster';
  /** The knobs that a pattern matches, but that have no room to move. */
  unmoved?: string[];
  maxGames: number;
  /** The file and line that an error about it should point to. */
  place: string;
}

export interface KnobRange {
  name: string;
  low: KnobValue;
  high: KnobValue;
  /** In a roster, the group that it belongs to. */
  group?: string;
  /** In place of the knob's own. */
  step?: number;
}

export interface Exploiting {
  options: OptionRange[];
  /** Whose options are searched, with those that stay as they are. */
  player: Player;
  /** The file's own, by seat, whatever its variants play. */
  players: Player[];
  atMost?: number;
  maxGames: number;
  /** The file and line that an error about it should point to. */
  place: string;
}

/** What a player option may be: one of some choices, a number, or a list of so many items. */
export type OptionRange = { name: string } & (
  | { choices: readonly OptionValue[] }
  | { min: number; max: number; step?: number; integer?: boolean }
  | { pick: number; from: OptionList }
);

export interface UntilDecided {
  maxSeeds: number;
  /** By variant, in order, how many seeds it has been given so far. Until an interim analysis adds some, it has `seeds` alone. */
  reached?: number[];
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** The part of an experiment that can change without playing again. */
export interface Judging {
  metrics: DerivedMetric[];
  seatMetrics: SeatMetric[];
  gates: Gate[];
  summary: Measure[];
  /** `draw` when the turn limit is a rule of the game. By default, how a capped game would have ended is unknown. */
  cappedGames?: 'draw' | 'unknown';
  /** Questions that only a playtest can answer. */
  manualChecks?: string[];
  /** The metric that says who leads, if the file names one. */
  standing?: Named;
  /** The label whose values are rated, if the file names one. */
  matrix?: Named;
}

/** The first and last seed of a run of consecutive ones. */
export type SeedRange = [first: number, last: number];

export interface Variant {
  name: string;
  /** By seat, before any rotation. */
  players: Player[];
  /** Its own knobs, over the experiment's. */
  set: KnobValues;
  /** Set when its players are all alike, so that rotating them would only repeat a match. */
  isMirror?: true;
}

export type Stratum = Pick<Variant, 'name' | 'set'>;

/** The values of a player option that meet one another. The option `player` stands for the players themselves. */
export interface Field {
  option: string;
  values: PlayerOptions[string][];
}

export interface Player {
  ai: string;
  options: PlayerOptions;
}

/** Something with a name, and the file and line that an error about it should point to. */
interface Named {
  name: string;
  place: string;
}

export interface DerivedMetric extends Named {
  expression: string;
}

export const SEAT_REDUCERS = ['first_turn', 'turns_where', 'max', 'min', 'mean', 'events'] as const;

export interface SeatMetric extends DerivedMetric {
  reducer: (typeof SEAT_REDUCERS)[number];
}

export type Statistic =
  { kind: 'share' | 'count' | 'mean' | 'distinct' | 'ratio' } | { kind: 'quantile'; percent: number };

/** One statistic of one expression. */
export interface Measure extends Named {
  statistic: Statistic;
  expression: string;
  /** The second expression of a ratio. */
  denominator?: string;
  where?: string;
  /** Empty when rows are matches. Otherwise rows are seats, grouped by these. */
  by: string[];
  atTurn?: number;
  variant?: string;
}

export interface Band {
  atLeast?: number;
  atMost?: number;
}

export type ChangeKind = 'absolute' | 'relative';

export const CONTENT_STATISTICS = ['lift', 'win_rate', 'pick_rate'] as const;

export type ContentStatistic = (typeof CONTENT_STATISTICS)[number];

/** The statistics that judge each of some names, and give results only for the worst. */
export const OVER_NAMES = [...CONTENT_STATISTICS, 'meta_share'] as const;

export interface Gate extends Measure, Band {
  /** Set when it judges each name of a kind of event. Its own rows then only say which games are eligible. */
  content?: { statistic: ContentStatistic; kind: string };
  /** Set when it judges each value of this label by its share of the equilibrium. */
  metaShare?: string;
  minGames: number;
  /** Thresholds of single groups. */
  bands: (Band & { group: string })[];
  confidence?: number;
  blocking: boolean;
  /** Set when the gate judges a change: from `versus`, or else from the first variant. */
  change?: ChangeKind;
  versus?: string;
}

/** Whether a gate's figures come from a model of many names at once, and not from its own rows. */
export const rangesOverNames = ({ content, metaShare }: Partial<Gate>): boolean =>
  content !== undefined || metaShare !== undefined;
