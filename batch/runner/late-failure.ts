import type { MatchFault } from '../match/fault.ts';
import type { PlannedMatch } from '../run/plan.ts';
import { RunError } from '../run/run-error.ts';

export interface LateFault {
  match: PlannedMatch;
  fault: MatchFault;
}

/** A match failed after its result had been handed on. It stops the run, which then stores the match as an error. */
export class LateFailure extends RunError {
  constructor(
    message: string,
    readonly late: LateFault,
  ) {
    super(message);
  }
}
