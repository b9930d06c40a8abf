import type { KnobValue } from '../../sim/core/knobs.ts';
import type { Experiment, Gate, Variant } from './experiment.ts';

/** How an experiment's variants were made, when they were not listed one by one. */
export type Study = LeverStudy | SweepStudy | MatchupStudy;

export interface LeverStudy {
  kind: 'levers';
  /** The variant at position N has the levers on whose bits are set in N. */
  levers: string[];
}

export interface SweepStudy {
  kind: 'sweep';
  knobs: { name: string; values: KnobValue[] }[];
}

export interface MatchupStudy {
  kind: 'matchups';
  /** A player option, or `player` for the players themselves. */
  option: string;
  values: string[];
}

export interface StudyPlan {
  variants: Variant[];
  study?: Study;
}

/** What results call the variants of `matchups`, taken together. */
export const POOL = 'all';

export function explores({ study }: Pick<Experiment, 'study'>): boolean {
  return study?.kind === 'levers' || study?.kind === 'sweep';
}

/** Some of the variants of `levers` and `sweep` are expected to fail, so only gates that name one can block. */
export function isBlocking(gate: Gate, experiment: Pick<Experiment, 'study'>): boolean {
  return gate.blocking && (gate.variant !== undefined || !explores(experiment));
}
