import type { Band } from '../../batch/experiment/experiment.ts';
import type { Point } from './space.ts';

/** One thing that must hold, for one variant and group. */
export interface Target extends Band {
  /** The same for every candidate. */
  key: string;
  gate: string;
  variant: string;
  group?: string;
  /** A gate, its need for eligible games, or a guard against more capped or excluded ones. */
  kind: 'gate' | 'eligibility' | 'guard';
  /** How many standard errors the gate's `confidence`, or else the confirmation, asks for. */
  strictness: number;
}

/** A target's value over all the seeds that a candidate has played. */
export interface Observation {
  target: Target;
  value: number | null;
  /** The standard error, where there is enough to tell. */
  error: number | null;
  holds: boolean;
  /** Set when it fails for want of eligible or finished games: on which side, and from 0 to 1 how badly. */
  shortfall?: { side: 'above' | 'below'; size: number };
  /** Set for the worst of a gate's many names, whose error says nothing of the others'. */
  isOfMany?: true;
  /** For a guard: the share under the present values, and under these. */
  shares?: { from: number; to: number };
}

/** The standard error of a share, after Laplace's smoothing, so that it is never 0. */
export function shareError(share: number, seeds: number): number {
  const smoothed = (share * seeds + 1) / (seeds + 2);
  return Math.sqrt((smoothed * (1 - smoothed)) / seeds);
}

/** A setting that has been played. */
export interface Candidate {
  point: Point;
  seeds: number;
  /** How many seeds it played in each round, by the round's number. */
  rounds: Map<number, number>;
  observations: Observation[];
}

export function holds({ observations }: Pick<Candidate, 'observations'>): boolean {
  return observations.every((observation) => observation.holds);
}

/** From 0 to 1: how far two candidates played the same seeds. */
export function seedOverlap(a: Candidate, b: Candidate): number {
  let shared = 0;
  for (const [round, seeds] of a.rounds) if (b.rounds.has(round)) shared += seeds;
  return shared / Math.sqrt(a.seeds * b.seeds);
}
