import type { Seat } from '../../sim/core/rules.ts';
import { allBest } from './search-rules.ts';

/** How a game ends under best play from some state. */
export interface Proof {
  /** By seat. */
  readonly rewards: readonly number[];
  /** How many actions that takes. */
  readonly length: number;
}

/** Positive if `seat` prefers `a`: the greater reward, then the quicker end or, in a loss, the longer resistance. */
export function compareProofs(a: Proof, b: Proof, seat: Seat): number {
  const reward = a.rewards[seat];
  return reward - b.rewards[seat] || (reward === 0 ? a.length - b.length : b.length - a.length);
}

/** The proof of a state, from those of the mover's choices (maxⁿ). It draws lots among equals, so those are averaged. */
export function proofByChoice(choices: readonly Proof[], mover: Seat): Proof {
  const best = allBest(choices, (a, b) => compareProofs(a, b, mover));
  const mean = (first: number, seat: Seat): number =>
    first + best.reduce((sum, { rewards }) => sum + (rewards[seat] - first), 0) / best.length;
  return { rewards: best[0].rewards.map(mean), length: best[0].length + 1 };
}
