import type { PlayerOptions } from '../../sim/core/game.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { GameSource } from '../games/game-source.ts';
import type { Study } from './study.ts';
import type { Tuning } from './tuning.ts';
import type { UntilDecided } from './until-decided.ts';

export const DEFAULTS = { seeds: 10, turnLimit: 300, matchTimeout: 600 } as const;

/** An experiment with its defaults filled in and its names checked. Batches store it as JSON, so keys are only added. */
export interface Experiment extends Judging {
  name: string;
  game: GameSource;
  seeds: SeedRange[];
  /** Null for telemetry whose limit is unknown. */
  turnLimit: number | null;
  rotateSeats: boolean;
  /** In seconds. */
  matchTimeout: number;
  /** Only every so many turns are stored. Left out when all are. */
  recordEvery?: number;
  /** The knobs set for every variant. */
  set: KnobValues;
  /** The first is the reference. */
  variants: Variant[];
  study?: Study;
  tune?: Tuning;
  untilDecided?: UntilDecided;
  /** Set when the batch plays only this share of the planned matches. */
  shard?: Shard;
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
  /** Questions that only a playtest can answer. */
  manualChecks?: string[];
  /** The metric that says who leads, if the file names one. */
  standing?: Named;
}

/** The first and last seed of a run of consecutive ones. */
export type SeedRange = [first: number, last: number];

export interface Variant {
  name: string;
  /** By seat, before any rotation. */
  players: Player[];
  /** Its own knobs, over the experiment's. */
  set: KnobValues;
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

export interface Gate extends Measure, Band {
  minGames: number;
  /** Thresholds of single groups. */
  bands: (Band & { group: string })[];
  confidence?: number;
  blocking: boolean;
  /** Set when the gate judges a change: from `versus`, or else from the first variant. */
  change?: ChangeKind;
  versus?: string;
}
