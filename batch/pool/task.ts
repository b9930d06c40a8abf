import type { Job } from '../job.ts';
import type { MatchFault } from '../match/results.ts';

export interface Task {
  job: Job;
  /** Shared memory, in which the worker keeps the position in `job.matches` that it is playing, or a state below. */
  playing: Int32Array;
}

export const QUEUED = -2;
export const LOADING_GAME = -1;
export const FINISHED = -3;

export function timeoutFault(seconds: number): MatchFault {
  return {
    message: `The match was still running after ${seconds} s. Look for an endless loop, or raise match_timeout.`,
  };
}
