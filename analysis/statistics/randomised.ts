// The effects of many factors that were assigned at random. No factor biases another, so each is read off its own score,
// which stays sharp with more factors than games. Only the few that stand out are fitted, to take their noise from the rest.
import type { Design } from './design.ts';
import type { EffectEstimate } from './effects.ts';
import { clusterScores, normalEquations, scoreVariances } from './regression.ts';

const ITERATIONS = 16;
/** A factor is fitted once it is this many errors from 0, and not far behind the strongest that is left. */
const ENTERS_AT = { errors: 3, shareOfStrongest: 0.7 };
const LEAST_SAMPLES_PER_FITTED = 20;
/** Jacobi's iteration, damped so that two factors which move together do not overshoot. */
const DAMPING = 0.7;

/** Gives the estimator of a design, for whatever outcomes it holds at the time. */
export function randomisedEffects(design: Design): (size: number) => (EffectEstimate | undefined)[] {
  const { diagonal: information } = normalEquations(design, false);
  const samples = design.clusters.length - 1;
  return (size) => {
    const [fitted, isFitted] = [new Float64Array(design.columns), new Set<number>()];
    for (let iteration = 1; ; iteration++) {
      const residuals = design.residuals(fitted);
      const totals = design.totals(residuals);
      const variances = scoreVariances(clusterScores(design, residuals).squares, information, size);
      const scores = totals.map((total, column) =>
        isFitted.has(column) ? 0 : Math.abs(total) / Math.sqrt(variances[column]),
      );
      const bar = Math.max(ENTERS_AT.errors, ENTERS_AT.shareOfStrongest * scores.reduce((a, b) => Math.max(a, b), 0));
      for (const [column, score] of scores.entries()) {
        if (score >= bar && isFitted.size < samples / LEAST_SAMPLES_PER_FITTED) isFitted.add(column);
      }
      if (iteration === ITERATIONS || isFitted.size === 0) {
        return Array.from(information, (own, column) => {
          if (own === 0) return undefined;
          const value = fitted[column] + totals[column] / own;
          return { value, error: Math.sqrt(variances[column]) / own, samples, unknown: [0, 0] };
        });
      }
      for (const column of isFitted) fitted[column] += (DAMPING * totals[column]) / information[column];
    }
  };
}
