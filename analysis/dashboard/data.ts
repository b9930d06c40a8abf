import type { Provenance } from '../../batch/run/provenance.ts';
import type { GameCounts } from '../../batch/store/batches.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Differences } from '../compare/results.ts';
import type { BatchResult, GateResult } from '../results.ts';
import type { Interval } from '../statistics/intervals.ts';
import type { SurvivalStep } from '../statistics/survival.ts';

// All that the dashboard shows, as plain data. The browser only draws it.

export interface Dashboard {
  /** Its lists of seeds are cut short where the page has no room for their charts. */
  result: BatchResult;
  links: SeedLink[];
  about: About;
  variants: VariantView[];
  /** For a game that reports stages. */
  stages?: StageCurves;
  matches: MatchTable;
  /** By match id, for some of the matches. */
  details: Record<number, MatchDetail>;
  /** Oldest first, ending with this batch. Empty when there is no earlier one. */
  history: PastBatch[];
  omissions: Omission[];
}

export type SectionName =
  | 'gates'
  | 'findings'
  | 'stages'
  | 'replays'
  | 'outcomes'
  | 'turns'
  | 'distributions'
  | 'places'
  | 'matches'
  | 'history';

/** Something that was left out to keep the page small, and the sections that it is missing from. */
export interface Omission {
  sections: SectionName[];
  text: string;
}

/** The match that a seed on the page opens. */
export interface SeedLink {
  /** Left out for the seed of a finding. */
  gate?: string;
  variant: string;
  group?: string;
  seed: number;
  match: number;
  /** For a gate over stages, the one that is behind its verdict, counted from 1. */
  stage?: number;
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
  /** `omitted` counts the groups that are not among `shares`. */
  wins: { by: string; shares: Share[]; omitted: number }[];
  distributions: Distribution[];
  timelines: Timelines;
  heatMaps: HeatMap[];
}

export interface Share {
  name: string;
  value: number;
  interval: Interval;
  count: number;
  of: number;
  /** Set when games with no known winner could raise `value`: to this, at most. */
  couldReach?: number;
}

export interface Histogram {
  /** Set when each bin holds one whole number, its `from`. */
  discrete: boolean;
  /** `marked` of each bin's `count` are undecided, or left out by a gate. */
  bins: { from: number; to: number; count: number; marked: number }[];
}

export interface Distribution extends Histogram {
  name: string;
  /** Its expression, and the gate's condition. */
  detail: string;
  thresholds: number[];
  /** Why some games are marked. */
  markedAs: string;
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

export interface HeatMap {
  kind: string;
  place: string | null;
  events: number;
  extent: [left: number, top: number, right: number, bottom: number];
  /** The side of a cell. */
  size: number;
  cells: { x: number; y: number; count: number }[];
}

export interface StagePoint {
  stage: string;
  value: number | null;
  interval: Interval;
  gate?: Pick<GateResult, 'at_least' | 'at_most' | 'verdict'>;
}

export interface StageCurve {
  name: string;
  isShare: boolean;
  lines: { name: string; points: StagePoint[] }[];
}

/** How things go over the stages of a campaign. */
export interface StageCurves {
  /** In the order of play. */
  stages: string[];
  /** The mean value of the stages' events, where they have one, by variant. */
  result?: StageCurve;
  /** Medians and quartiles at each stage's end, by variant. */
  metrics: StageCurve[];
  /** The gates that are grouped by stage. */
  gates: StageCurve[];
}

export interface MatchTable {
  /** The names of each line's `values`. */
  columns: string[];
  lines: MatchLine[];
  /** How many matches of the whole batch are behind each gate. Null if only those that it names are known. */
  behind: { gate: string; count: number | null }[];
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
  /** Only a cooperative game is `lost`. */
  outcome: 'won' | 'lost' | 'draw' | 'unknown';
  winners: number[];
  /** Each seat's player and labels. */
  seats: string[];
  values: (number | string | null)[];
  /** The gates that do not pass, and that this match counts against. */
  behind: string[];
  error?: string;
  /** The command that plays it again, if it can be. */
  command?: string;
}

/** One match, turn by turn. */
export interface MatchDetail {
  turns: number[];
  /** Set when `turns` are not all that were recorded. */
  isThinned: boolean;
  /** By seat, a value for each of `turns`. */
  metrics: { name: string; seats: (number | null)[][] }[];
  events: { turn: number; seat?: number; kind: string; name?: string; value?: number }[];
  /** With those that were left out. */
  eventCount: number;
}

export interface PastBatch {
  id: number;
  name: string;
  createdAt: string;
  commit: string | null;
  dirty: boolean;
  games: GameCounts;
  gates: GateResult[];
  /** Since the batch before it, if there is one. */
  changes?: Differences;
  /** The settings, such as the players or the turn limit, in which it differs from the latest batch. */
  unlike: string[];
}
