import type { MessagePort } from 'node:worker_threads';
import { explainedFault, type MatchFault } from '../../match/fault.ts';
import type { TraceMessage } from '../../match/trace.ts';
import type { Job, Timing } from '../job.ts';

export interface Task {
  job: Job;
  /** Shared memory, in which the worker keeps the position in `job.matches` whose code is running, or a state below. */
  playing: Int32Array;
  /** Where the worker posts each `MatchMessage`, and last of all `SETTLED`. */
  port: MessagePort;
  /** Given when several threads play the job's one match. Only rank 0 reports it. */
  crew?: { board: SharedArrayBuffer; size: number; rank: number };
}

export type MatchMessage = TraceMessage & { id: number };

export interface PackedJobResult {
  packed: Uint8Array[];
  timings: Timing[];
}

/** The thread is free once it has given this, but the results stand only when it posts `SETTLED`. */
export interface TaskResult extends PackedJobResult {
  /** Set if the matches left callbacks behind on this thread, which could still throw. */
  heldBy?: number;
}

export const SETTLED = 'settled';

/** What a job tells before its result. */
export type JobUpdate = MatchMessage | { type: 'held'; timings: Timing[] };

/** A job was lost with its process or its thread's heap, which any match that ran there may have caused. */
export interface Crash {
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
/** The thread is running a callback that another job's match left behind. */
export const INTERRUPTED = -4;

export const MEMORY_FAULT = explainedFault(
  'fatal',
  'The match ran out of memory. Look for something that grows without end, or raise --worker-memory.',
);
