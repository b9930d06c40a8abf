import type { MatchKey } from '../batch/plan.ts';
import type { Change, Difference } from '../batch/replay/differences.ts';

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
  outcome: { turns: number; capped: boolean; reason: string; winners: number[] } | null;
  /** On a mismatch. Null too when only a label or a match's own metric differs. */
  difference: Difference | null;
  changes: Change[];
  fault: string | null;
  stored_fault: string | null;
  /** The end of what the game printed. */
  output: string;
  frames: number;
  /** The path of the viewer, if one was written. */
  report?: string;
}
