import type { GameEvent } from '../../sim/core/game.ts';
import type { Seat } from '../../sim/core/rules.ts';

/** One row per recorded turn and seat, in order. NaN is a missing value. */
export interface TurnRows {
  turn: number[];
  seat: Seat[];
  metrics: Map<string, Float64Array | number[]>;
}

export type RecordedEvent = GameEvent & { readonly turn: number };

/** All that one match produced. */
export interface MatchRecord {
  turns: number;
  capped: boolean;
  reason: string;
  /** In ascending order. */
  winners: Seat[];
  /** The match's own metrics and labels. */
  readings: Map<string, number | string>;
  rows: TurnRows;
  /** By seat, the last value of each label that the game recorded. */
  labels: Map<string, string>[];
  events: RecordedEvent[];
}
