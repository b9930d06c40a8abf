import type { Band } from '../../batch/experiment/experiment.ts';
import type { Point } from './space.ts';

/** One thing that must hold: a gate for one variant and group, or that gate's need for eligible games. */
export interface Target extends Band {
  /** The same for every candidate. */
  key: string;
  gate: string;
  variant: string;
  group?: string;
  isEligibility: boolean;
  /** How many standard errors the gate's `confidence` asks for, or else 0. */
  strictness: number;
}

/** A target's value over all the seeds that a candidate has played. */
export interface Reading {
  target: Target;
  value: number | null;
  /** The standard error, where there is enough to tell. */
  error: number | null;
  holds: boolean;
  /** Set when it fails for want of eligible or finished games: on which side, and from 0 to 1 how badly. */
  shortfall?: { side: 'above' | 'below'; size: number };
}

/** A setting that has been played. */
export interface Candidate {
  point: Point;
  seeds: number;
  /** How many seeds it played in each round, by the round's number. */
  rounds: Map<number, number>;
  readings: Reading[];
}

export function holds({ readings }: Pick<Candidate, 'readings'>): boolean {
  return readings.every((reading) => reading.holds);
}

/** From 0 to 1: how far two candidates played the same seeds. */
export function seedOverlap(a: Candidate, b: Candidate): number {
  let shared = 0;
  for (const [round, seeds] of a.rounds) if (b.rounds.has(round)) shared += seeds;
  return shared / Math.sqrt(a.seeds * b.seeds);
}
