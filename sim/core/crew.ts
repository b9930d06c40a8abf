/**
 * Threads that each play the same match from its start. They reach the same states without sending any, so they can
 * split a costly step between them, and exchange only its results.
 */
export interface Crew {
  /**
   * What `work` gives for each part from 0, whichever thread ran it.
   * `work` must leave the match as it found it, since each thread runs it for only some parts.
   */
  divide(parts: number, work: (part: number) => readonly number[]): ArrayLike<number>[];
}
