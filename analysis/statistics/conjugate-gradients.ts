import { dot } from './cholesky.ts';

const MOST_ITERATIONS = 400;

/**
 * Solves a positive definite system by conjugate gradients, with its diagonal as the preconditioner.
 * @param first The unknowns before this one are held at 0.
 */
export function solveByGradients(
  multiply: (vector: Float64Array) => Float64Array,
  diagonal: Float64Array,
  totals: Float64Array,
  tolerance: number,
  first = 0,
): Float64Array {
  const [solution, direction, residual] = [
    new Float64Array(totals.length),
    new Float64Array(totals.length),
    totals.slice(),
  ];
  const scaled = new Float64Array(totals.length);
  for (let iteration = 0, previous = Infinity, initial = 0; iteration < MOST_ITERATIONS; iteration++) {
    for (let at = first; at < scaled.length; at++) scaled[at] = residual[at] / diagonal[at];
    const size = dot(scaled, residual);
    initial ||= size;
    if (size <= tolerance * tolerance * initial || size < 1e-24) break;
    for (let at = first; at < scaled.length; at++) direction[at] = scaled[at] + (size / previous) * direction[at];
    const change = multiply(direction);
    const step = size / dot(direction, change);
    for (let at = first; at < scaled.length; at++) {
      solution[at] += step * direction[at];
      residual[at] -= step * change[at];
    }
    previous = size;
  }
  return solution;
}
