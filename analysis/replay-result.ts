import type { Difference } from '../batch/match/difference.ts';
import type { TakenAction } from '../batch/match/trace.ts';
import type { Change } from '../batch/replay/play-again.ts';
import type { MatchKey } from '../batch/run/plan.ts';
import type { KnobValues } from '../sim/core/knobs.ts';

/** What `replay --json` prints and the library returns. Fields are only ever added. */
export interface ReplayResult extends MatchKey {
  batch: string;
  /** `mended` is a match that crashed or hung in the batch, and finishes now. */
  status: 'verified' | 'mismatch' | 'error' | 'mended';
  verified: boolean;
  /** Null when the replay did not finish. */
  digest: string | null;
  /** Null when the stored match did not. */
  stored_digest: string | null;
  /** `lost` is set for a cooperative game that ended with no winner. */
  outcome: { turns: number; capped: boolean; reason: string; winners: number[]; lost?: boolean } | null;
  /** On a mismatch. Null too when only a label or a match's own metric differs. */
  difference: Difference | null;
  changes: Change[];
  /** What `screen` or `ablate` drew for this match: its knobs, or by seat its banned names. */
  set?: KnobValues;
  banned?: string[][];
  fault: string | null;
  stored_fault: string | null;
  /** The end of what the game printed. */
  output: string;
  frames: number;
  /** If they were asked for, a rules game's actions in order, but for the first `omitted_actions`. */
  actions?: TakenAction[];
  omitted_actions?: number;
  /** The path of the viewer, if one was written. */
  report?: string;
}
