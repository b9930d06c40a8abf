// Empirical Bayes shrinkage, after Stephens' adaptive shrinkage: the prior is a point at 0 and normals of many widths,
// weighted to fit all the estimates. So luck is pulled to 0, while a lone real effect keeps its size.
import jStat from 'jstat';
import { sum } from './intervals.ts';

const ITERATIONS = 100;
const BISECTIONS = 30;
/** The point at 0 starts with this many estimates' worth of weight, and a share of all that there are. */
const NULL_WEIGHT = { least: 9, share: 0.1 };

/** Doubling, from half the least error to beyond the largest estimate. */
function priorWidths(values: ArrayLike<number>, errors: ArrayLike<number>): number[] {
  let [least, most] = [Infinity, 0];
  for (let at = 0; at < values.length; at++)
    [least, most] = [Math.min(least, errors[at]), Math.max(most, Math.abs(values[at]))];
  const widths = [0];
  for (let width = Math.max(least, most / 1024); width < 2 * most; width *= 2) widths.push(width);
  return widths;
}

/** @param shares The posterior weight of each width. */
function posteriorMedian(value: number, error: number, widths: readonly number[], shares: readonly number[]): number {
  const chanceBeyond = (size: number): number =>
    sum(
      widths.map((width, part) => {
        const kept = (width * width) / (width * width + error * error);
        return width && shares[part] * jStat.normal.cdf(kept * Math.abs(value) - size, 0, error * Math.sqrt(kept));
      }),
    );
  if (shares[0] >= 0.5 || chanceBeyond(0) <= 0.5) return 0;
  let [low, high] = [0, Math.abs(value)];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    [low, high] = chanceBeyond(middle) > 0.5 ? [middle, high] : [low, middle];
  }
  return Math.sign(value) * low;
}

/** The posterior median of each of some estimates, whose errors must be above 0. */
export function shrink(values: ArrayLike<number>, errors: ArrayLike<number>): Float64Array {
  const widths = priorWidths(values, errors);
  const likelihoods = Array.from(values, (value, at) => {
    const logs = widths
      .map((width) => Math.hypot(width, errors[at]))
      .map((spread) => -((value / spread) ** 2) / 2 - Math.log(spread));
    const most = Math.max(...logs);
    return logs.map((own) => Math.exp(own - most));
  });
  let weights = widths.map((width) => (width ? 1 : widths.length));
  const sharesOf = (own: readonly number[], into: number[]): number[] => {
    let total = 0;
    for (let part = 0; part < own.length; part++) total += own[part] * weights[part];
    for (let part = 0; part < own.length; part++) into[part] += (own[part] * weights[part]) / total;
    return into;
  };
  // Expectation–maximisation.
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const next = widths.map((width) => (width ? 1e-12 : NULL_WEIGHT.least + NULL_WEIGHT.share * values.length));
    for (const own of likelihoods) sharesOf(own, next);
    weights = next;
  }
  const posterior = (at: number): number[] => sharesOf(likelihoods[at], new Array(widths.length).fill(0));
  return Float64Array.from(likelihoods, (_, at) => posteriorMedian(values[at], errors[at], widths, posterior(at)));
}
