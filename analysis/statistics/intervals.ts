import jStat from 'jstat';
import { normalReach, studentReach } from './distributions.ts';

/** An end that cannot be known is null. */
export type Interval = [low: number | null, high: number | null];

export const UNKNOWN_INTERVAL: Readonly<Interval> = [null, null];

/** Wilson's score interval for a share observed over `samples` independent samples. */
export function wilsonInterval(share: number, samples: number, confidence: number): [number, number] {
  const z = normalReach(confidence);
  const pull = (z * z) / samples;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = (z * Math.sqrt((share * (1 - share) + pull / 4) / samples)) / (1 + pull);
  return [share === 0 ? 0 : centre - reach, share === 1 ? 1 : centre + reach];
}

/** The share of games that could be unlike any in `samples` samples. */
export function unseenShare(samples: number, confidence: number): number {
  return wilsonInterval(0, samples, confidence)[1];
}

/** The value that most of these have, but for rounding, if there is one. */
export function usualValue(values: readonly number[]): number | undefined {
  // Boyer and Moore's vote: only a majority's value is sure to outlast all the others.
  let [candidate, lead] = [Number.NaN, 0];
  for (const value of values) {
    if (lead === 0) candidate = Math.fround(value);
    lead += Math.fround(value) === candidate ? 1 : -1;
  }
  const alike = values.reduce((count, value) => count + Number(Math.fround(value) === candidate), 0);
  return alike > values.length / 2 ? candidate : undefined;
}

/** Student's interval for sum(tops) / sum(bottoms), where each pair is one sample. A mean's bottoms are counts. */
export function ratioInterval(tops: readonly number[], bottoms: readonly number[], confidence: number): Interval {
  const samples = tops.length;
  const bottom = sum(bottoms);
  if (samples < 2 || bottom === 0) return [...UNKNOWN_INTERVAL];
  const ratio = sum(tops) / bottom;
  const squares = tops.reduce((total, top, index) => total + (top - ratio * bottoms[index]) ** 2, 0);
  const reach = (studentReach(confidence, samples) * Math.sqrt((squares * samples) / (samples - 1))) / Math.abs(bottom);

  const own = tops.map((top, index) => top / bottoms[index]);
  const usual = usualValue(own);
  if (usual === undefined || !Number.isFinite(usual)) return [ratio - reach, ratio + reach];
  // When most samples are alike, their spread says little. Allow for rare ones as far out as the furthest seen.
  const departures = own.filter((value) => Number.isFinite(value) && Math.fround(value) !== usual);
  const furthest = departures.reduce((most, value) => Math.max(most, Math.abs(value - usual)), 0);
  const wider = Math.hypot(reach, unseenShare(samples, confidence) * (furthest || Math.abs(usual) || 1));
  const lowest = ratio >= 0 && !own.some((value) => value < 0) ? 0 : -Infinity;
  return [Math.max(lowest, ratio - wider), ratio + wider];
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
  for (let tail = 0; ; rank++) {
    const ways = jStat.gammaln(samples + 1) - jStat.gammaln(rank + 1) - jStat.gammaln(samples - rank + 1);
    tail += Math.exp(ways + rank * Math.log(fraction) + (samples - rank) * Math.log(1 - fraction));
    if (tail > risk) return rank;
  }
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

export function sum(values: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}
