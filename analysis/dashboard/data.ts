import type { Provenance } from '../../batch/provenance.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { BatchResult, GateResult } from '../results.ts';
import type { Interval } from '../statistics/intervals.ts';
import type { SurvivalStep } from '../statistics/survival.ts';
import type { StageCurves } from './stage-curves.ts';

// All that the dashboard shows, as plain data. The browser only draws it.

export interface Dashboard {
  result: BatchResult;
  about: About;
  variants: VariantView[];
  /** For a game that reports stages. */
  stages?: StageCurves;
  matches: MatchTable;
  /** By match id, for some of the matches. */
  stories: Record<number, Story>;
  /** Oldest first, ending with this batch. Empty when there is no earlier one. */
  history: PastBatch[];
  /** What was left out to keep the page small, in sentences. */
  sampling: string[];
}

export interface About extends Provenance {
  experiment: string;
  createdAt: string;
  dataDigest: string;
  seeds: string;
  turnLimit: number | null;
  rotateSeats: boolean;
  variants: number;
  /** Those of the first variant, by seat. */
  players: string[];
  set: KnobValues;
  /** What each gate's groups are, such as `seat` or `faction`. */
  groupings: [gate: string, by: string][];
}

export interface VariantView {
  name: string;
  games: number;
  lengths: Histogram;
  survival: SurvivalStep[];
  reasons: Share[];
  wins: { by: string; shares: Share[] }[];
  distributions: Distribution[];
  timelines: Timelines;
  picks: { kind: string; unit: 'seat' | 'game'; names: ContentPick[] }[];
  heatMaps: HeatMap[];
}

export interface Share {
  name: string;
  value: number;
  interval: Interval;
  count: number;
  of: number;
}

export interface Histogram {
  /** Set when each bin holds one whole number, its `from`. */
  discrete: boolean;
  /** `marked` of each bin's `count` are capped, or left out by a gate. */
  bins: { from: number; to: number; count: number; marked: number }[];
}

export interface Distribution extends Histogram {
  name: string;
  /** Its expression, and the gate's condition. */
  detail: string;
  thresholds: number[];
}

/** Quartiles at each of the timelines' turns. */
export interface Series {
  low: (number | null)[];
  median: (number | null)[];
  high: (number | null)[];
}

export interface Timelines {
  /** The games that they rest on. */
  games: number;
  turns: number[];
  running: number[];
  /** Those that gates use come first. `byOutcome` is winners, then losers. */
  metrics: { name: string; bySeat: Series[]; byOutcome: Series[] }[];
}

export interface ContentPick extends Share {
  /** The share of those who picked it that won. */
  won: number | null;
  firstTurn: number | null;
}

export interface HeatMap {
  kind: string;
  place: string | null;
  events: number;
  extent: [left: number, top: number, right: number, bottom: number];
  /** The side of a cell. */
  size: number;
  cells: { x: number; y: number; count: number }[];
}

export interface MatchTable {
  /** The names of each line's `values`. */
  columns: string[];
  lines: MatchLine[];
}

export interface MatchLine {
  id: number;
  variant: string;
  seed: number;
  rotation: number;
  /** Null for a match that crashed or hung. */
  turns: number | null;
  /** Whether `turns` is only a lower bound. */
  openEnded: boolean;
  reason: string;
  winners: number[];
  /** Each seat's player and labels. */
  seats: string[];
  values: (number | string | null)[];
  /** The gates that name this match as a cause. */
  behind: string[];
  error?: string;
  /** The command that plays it again, if it can be. */
  command?: string;
}

/** One match, turn by turn. */
export interface Story {
  turns: number[];
  /** By seat, a value for each of `turns`. */
  metrics: { name: string; seats: (number | null)[][] }[];
  events: { turn: number; seat?: number; kind: string; name?: string; value?: number }[];
  /** Set when later events were left out. */
  moreEvents: boolean;
}

export interface PastBatch {
  id: number;
  name: string;
  createdAt: string;
  commit: string | null;
  dirty: boolean;
  gates: GateResult[];
}
