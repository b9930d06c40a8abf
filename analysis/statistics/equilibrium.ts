// Maximum-entropy mixes: the Nash equilibrium of a symmetric zero-sum game, and mixes that are only near one.
import { cholesky, dot, solveSymmetric } from './cholesky.ts';

/** The mix's mean of `weights` may be at most `limit`. */
export interface Constraint {
  weights: ArrayLike<number>;
  limit: number;
}

/** A constraint may be broken at a quadratic cost. Each of these makes that dearer, starting from the last answer. */
const SOFTNESS = [1e-3, 1e-5, 1e-7, 1e-9];
const TOLERANCE = 1e-9;
const MOST_STEPS = 200;
const MOST_ADDED_AT_ONCE = 8;
const LEAST_SHARE = 1e-5;

/** The problem's Lagrange dual, whose variables are a multiplier for each constraint. */
class Dual {
  multipliers = new Map<Constraint, number>();

  constructor(
    private readonly size: number,
    private readonly constraints: readonly Constraint[],
  ) {}

  at(softness: number, multipliers = this.multipliers): { mix: Float64Array; cost: number } {
    const mix = new Float64Array(this.size);
    let cost = 0;
    for (const [{ weights, limit }, multiplier] of multipliers) {
      for (let at = 0; at < mix.length; at++) mix[at] -= multiplier * weights[at];
      cost += multiplier * (limit + (softness * multiplier) / 2);
    }
    const most = mix.reduce((a, b) => Math.max(a, b));
    const raised = mix.map((logit) => Math.exp(logit - most));
    const total = raised.reduce((a, b) => a + b);
    return { mix: raised.map((own) => own / total), cost: cost + most + Math.log(total) };
  }

  /** One step of Newton's method on an active set. It says whether there was anything to gain. */
  improve(softness: number): boolean {
    const { multipliers } = this;
    const { mix, cost } = this.at(softness);
    const all = this.constraints.map((constraint) => {
      const [mean, multiplier] = [dot(constraint.weights, mix), multipliers.get(constraint) ?? 0];
      return { constraint, mean, multiplier, excess: mean - constraint.limit - softness * multiplier };
    });
    const broken = all.filter(({ multiplier, excess }) => multiplier === 0 && excess > TOLERANCE);
    let active = [
      ...all.filter(({ multiplier }) => multiplier > 0),
      ...broken.sort((a, b) => b.excess - a.excess).slice(0, MOST_ADDED_AT_ONCE),
    ].map((own) => ({
      ...own,
      spread: mix.map((share, at) => Math.sqrt(share) * (own.constraint.weights[at] - own.mean)),
    }));
    if (active.every(({ excess }) => Math.abs(excess) <= TOLERANCE)) return false;

    let direction: Float64Array;
    for (;;) {
      const hessian = cholesky(
        active.length,
        (a, b) => dot(active[a].spread, active[b].spread) + (a === b ? softness : 0),
      );
      const excesses = active.map(({ excess }) => excess);
      direction = solveSymmetric(hessian, excesses);
      const count = active.length;
      active = active.filter(({ multiplier }, at) => multiplier > 0 || direction[at] >= 0);
      if (active.length === count) break;
    }
    const reaches = active.map(({ multiplier }, at) => (direction[at] < 0 ? -multiplier / direction[at] : 1));
    for (let step = Math.min(1, ...reaches), tries = 0; tries < 40; step /= 2, tries++) {
      const moved = active.map(
        ({ constraint, multiplier }, at) => [constraint, multiplier + step * direction[at]] as const,
      );
      const next = new Map(moved.filter(([, multiplier]) => multiplier > TOLERANCE));
      const gain = cost - this.at(softness, next).cost;
      if (gain <= 0 && next.size >= multipliers.size) continue;
      this.multipliers = next;
      return true;
    }
    return false;
  }
}

/** Of the mixes that meet some constraints, the one with the most entropy. */
export function mostEvenMix(size: number, constraints: readonly Constraint[]): number[] {
  const dual = new Dual(size, constraints);
  for (const softness of SOFTNESS) for (let step = 0; step < MOST_STEPS && dual.improve(softness); ) step++;
  const kept = [...dual.at(0).mix].map((share) => (share < LEAST_SHARE ? 0 : share));
  const total = kept.reduce((a, b) => a + b);
  return kept.map((share) => share / total);
}

/**
 * The maximum-entropy Nash equilibrium (Balduzzi and others, "Re-evaluating evaluation").
 * @param advantage Each row's points against each column, less a half.
 */
export function equilibrium(advantage: readonly ArrayLike<number>[]): number[] {
  // The answer does not depend on the scale, but the tolerances do.
  const scale = advantage.reduce<number>((most, row) => Math.max(most, ...Array.from(row)), 0) || 1;
  const constraints = advantage.map((row) => ({ weights: Float64Array.from(row, (own) => own / scale), limit: 0 }));
  return mostEvenMix(advantage.length, constraints);
}
