import jStat from 'jstat';
import { normalCritical } from './distributions.ts';

/** An end that cannot be known is null. */
export type Interval = [low: number | null, high: number | null];

export const leavesOutZero = ([low, high]: Interval): boolean => (low ?? 0) > 0 || (high ?? 0) < 0;

/** Wilson's score interval for a share observed over `samples` independent samples. */
export function wilsonInterval(share: number, samples: number, confidence: number): [number, number] {
  const z = normalCritical(confidence);
  const shrinkage = (z * z) / samples;
  const centre = (share + shrinkage / 2) / (1 + shrinkage);
  const margin = (z * Math.sqrt((share * (1 - share) + shrinkage / 4) / samples)) / (1 + shrinkage);
  return [share === 0 ? 0 : centre - margin, share === 1 ? 1 : centre + margin];
}

/** The share of games that could be unlike any in `samples` samples. */
export function unseenShare(samples: number, confidence: number): number {
  return wilsonInterval(0, samples, confidence)[1];
}

/** The value at a fraction of the way through ascending values, interpolating linearly. */
export function quantile(ascending: ArrayLike<number>, fraction: number): number {
  const position = (ascending.length - 1) * fraction;
  const below = Math.floor(position + 1e-9);
  const beyond = position - below;
  return beyond < 1e-9 ? ascending[below] : ascending[below] + beyond * (ascending[below + 1] - ascending[below]);
}

export function median(values: readonly number[]): number {
  return quantile(Float64Array.from(values).sort(), 0.5);
}

/** The highest rank, from 1, whose value lies above the true quantile with a chance of at most `risk`; or else 0. */
function lowerRank(samples: number, fraction: number, risk: number): number {
  const deviation = Math.sqrt(samples * fraction * (1 - fraction));
  // Terms further out than this are too small to matter.
  let rank = Math.max(0, Math.floor(samples * fraction - 12 * deviation - 12));
  for (let tail = 0; rank < samples; rank++) {
    const ways = jStat.gammaln(samples + 1) - jStat.gammaln(rank + 1) - jStat.gammaln(samples - rank + 1);
    tail += Math.exp(ways + rank * Math.log(fraction) + (samples - rank) * Math.log(1 - fraction));
    if (tail > risk) break;
  }
  return rank;
}

/** The exact, distribution-free interval for a quantile. The values may be several to each of `samples` samples. */
export function quantileInterval(
  ascending: ArrayLike<number>,
  fraction: number,
  samples: number,
  confidence: number,
): Interval {
  const risk = (1 - confidence) / 2;
  const valuesOutside = (rank: number): number => Math.floor(((rank - 1) * ascending.length) / samples);
  const fromBelow = lowerRank(samples, fraction, risk);
  const fromAbove = lowerRank(samples, 1 - fraction, risk);
  return [
    fromBelow === 0 ? null : ascending[valuesOutside(fromBelow)],
    fromAbove === 0 ? null : ascending[ascending.length - 1 - valuesOutside(fromAbove)],
  ];
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}
