import type { KnobValue, KnobValues } from '../../sim/core/knobs.ts';
import type { Verdict } from '../gates/verdict.ts';
import type { Interval } from '../statistics/intervals.ts';

// These are part of what `--json` prints. Fields are only ever added.

/** What a study adds to a batch's result. */
export interface StudyResults {
  /** Under `levers`: gate by gate, each lever and then each pair. */
  effects?: Effect[];
  sweep?: SweepResult;
  matrix?: WinMatrix;
}

export interface Effect {
  /** A lever's name, or `a*b` for an interaction. */
  lever: string;
  kind: 'main' | 'interaction';
  gate: string;
  group?: string;
  statistic: string;
  /**
   * A main effect is the statistic with the lever on, less that with it off. An interaction is how much more one lever
   * does when the other is on. Both are averaged over the remaining levers. Null when it cannot be known.
   */
  value: number | null;
  /** Set when capped games make the value only a bound. */
  bound?: 'lower' | 'upper';
  interval: Interval;
  /** Whether the interval leaves out zero. */
  clear: boolean;
  /** The eligible seeds of the mix that has fewest. */
  samples: number;
  /** What a reader must know to trust it, in sentences. */
  notes: string[];
}

export interface SweepResult {
  knobs: { name: string; values: KnobValue[] }[];
  /** Every point of the grid, with the worst verdict of its gates. */
  points: SweepPoint[];
  curves: ResponseCurve[];
  /** The unbroken stretches of the grid in which all gates hold. */
  ranges: PassingRange[];
}

export interface SweepPoint {
  variant: string;
  set: KnobValues;
  verdict: Verdict;
}

/** One gate's value at every point of the grid. */
export interface ResponseCurve {
  gate: string;
  group?: string;
  statistic: string;
  at_least?: number;
  at_most?: number;
  points: (SweepPoint & { value: number | null; bound?: 'lower' | 'upper'; interval: Interval })[];
}

export interface PassingRange {
  knob: string;
  from: KnobValue;
  to: KnobValue;
  /** The values of the grid's other knobs. */
  at: KnobValues;
}

export interface WinMatrix {
  /** The player option that was varied, such as `faction`. */
  option: string;
  values: string[];
  /** Each value against each other one, both ways round. */
  cells: (WinRate & { opponent: string })[];
  /** Each value against the whole field. */
  overall: WinRate[];
  /** The rate at which all values would be equal: 0.5 with two seats. */
  even: number;
}

export interface WinRate {
  name: string;
  /** Mean points: a win is 1, and a two-seat draw or cap is 0.5. */
  value: number | null;
  interval: Interval;
  /** Set when it differs from `even` by more than chance, allowing for the number of rates shown. */
  lean?: 'strong' | 'weak';
  games: number;
  capped: number;
  /** The different seeds among `games`. */
  samples: number;
}
