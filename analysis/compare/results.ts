import type { KnobValue } from '../../sim/core/knobs.ts';
import type { GateResult } from '../gates/results.ts';
import type { Verdict } from '../gates/verdict.ts';
import type { Interval } from '../statistics/intervals.ts';

// These are what `--json` prints and the library returns. Fields are only ever added.

export interface KnobDifference {
  knob: string;
  /** Null on a side that lacks the knob. */
  from: KnobValue | null;
  to: KnobValue | null;
  /** Set when the difference is not the same in every variant. */
  variant?: string;
}

/** Anything else that can change a match: the game's version or data, the players, the turn limit. */
export interface SettingDifference {
  setting: string;
  from: string;
  to: string;
}

export interface Differences {
  knobs: KnobDifference[];
  settings: SettingDifference[];
}

/** How one statistic differs between two batches. */
export interface Movement {
  name: string;
  variant: string;
  group?: string;
  statistic: string;
  from: number | null;
  to: number | null;
  change: number | null;
  /** Set when unknown endings make the change only a bound. */
  bound?: 'lower' | 'upper';
  /** The intervals of a comparison all hold together, at its confidence. */
  interval: Interval;
  /** Whether `interval` leaves out zero. */
  moved: boolean;
  /** For this row taken alone, as is `p`. */
  unadjusted_interval: Interval;
  p: number | null;
  /** The seeds that count. */
  samples: number;
  /** Why it has no interval, where the two sides' rows cannot be compared. */
  note?: string;
}

export interface GateMovement extends Movement {
  /** On the first batch, and on the second. */
  verdicts: [Verdict, Verdict];
}

export interface ComparedSide {
  /** A batch's name, or a baseline file's path. */
  name: string;
  game: { name: string; version: string };
  games: number;
  digest: string | null;
}

export interface Comparison extends Differences {
  a: ComparedSide;
  b: ComparedSide;
  paired: boolean;
  confidence: number;
  gates: GateMovement[];
  metrics: Movement[];
  notes: string[];
  /** Set when equal settings gave different games. */
  unexplained?: true;
  /** The path of the HTML report, if one was written. */
  report?: string;
}

/** One replay of a batch, with some knobs put back to the baseline's values. */
export interface BlameTrial {
  reverted: string[];
  /** Whether every gate that had turned passes again. */
  mends: boolean;
  gates: GateResult[];
  /** Why the game could not be played so. */
  error?: string;
}

export interface Blame {
  /** The knobs that, put back alone, fix a gate. */
  knobs: string[];
  message: string;
  trials: BlameTrial[];
}

/** How a batch stands to the baseline that it was judged against. */
export interface BaselineResult extends Differences {
  /** Its path, or the revision as it was given. */
  file: string;
  /** Under `--against`: the revision's batch, how many of its matches crashed and are left out, and the files changed since. */
  revision?: { name: string; commit: string; batch: string; errored: number; files?: string[] };
  /** The names of the gates that no longer pass. */
  turned: string[];
  blame?: Blame;
}
