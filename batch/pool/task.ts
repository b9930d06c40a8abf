import type { Job, Timing } from '../job.ts';
import { faultOf } from '../match/fault.ts';
import type { MatchFault } from '../match/results.ts';
import { messageOf } from '../run-error.ts';

export interface Task {
  job: Job;
  /** Shared memory, in which the worker keeps the position in `job.matches` that it is playing, or a state below. */
  playing: Int32Array;
  /** Given when several threads play the job's one match. Only rank 0 reports it. */
  crew?: { board: SharedArrayBuffer; size: number; rank: number };
}

export interface PackedJobResult {
  packed: Uint8Array[];
  timings: Timing[];
}

/** A job was lost with its process or its thread's heap, which any match that ran there may have caused. */
export interface Death {
  fault: MatchFault;
}

export interface HostSettings {
  threads: number;
  /** The most that one thread may use. */
  megabytes: number;
}

export const QUEUED = -2;
export const LOADING_GAME = -1;
export const FINISHED = -3;

export const LEAST_LOADING_SECONDS = 60;

export function timeoutFault(seconds: number): MatchFault {
  return {
    message: `The match was still running after ${seconds} s. Look for an endless loop, or raise match_timeout.`,
  };
}

export const MEMORY_MESSAGE =
  'The match ran out of memory. Look for something that grows without end, or raise --worker-memory.';

/** Why a thread died during a match. */
export function workerFault(error: unknown): MatchFault {
  if ((error as NodeJS.ErrnoException | null)?.code === 'ERR_WORKER_OUT_OF_MEMORY') return { message: MEMORY_MESSAGE };
  const code = /^worker exited with code: (\d+)/.exec(messageOf(error))?.[1];
  return code ? { message: `The game called process.exit(${code}). Return an outcome instead.` } : faultOf(error);
}
