import { beliefAfter, chanceOfAtLeast, normalCritical, studentCdf, studentCritical } from './distributions.ts';

/** How a statistic stands to one threshold, and how it would on fresh seeds. */
export interface Margin {
  /** The chance that fresh seeds would be judged on the right side of the threshold. */
  holds: number;
  /** The chance that they would be judged on the wrong side. What is left is the chance of no verdict. */
  breaks: number;
  /** How many times as many seeds would take the interval clear of the threshold, were the value to stay. */
  growth: number;
}

/** How fresh seeds would be judged. */
export interface Rerun {
  /** How many there would be, for each that there is now. */
  scale: number;
  confidence: number;
  /** Whether the whole interval is judged, or only the value. */
  byInterval: boolean;
}

/** A threshold that comes down to how many samples lie on its right side. */
export interface Tally {
  /** The share that does, and the share that must. */
  good: number;
  needed: number;
  samples: number;
  /** A quantile interpolates between two samples, and has an exact interval, which needs half a sample more. */
  isQuantile: boolean;
}

const ROUNDING = 1e-9;

export function tallyMargin({ good, needed, samples, isQuantile }: Tally, rerun: Rerun): Margin {
  const trials = Math.max(1, Math.round(samples * rerun.scale));
  const belief = beliefAfter(good, samples);
  const spread = normalCritical(rerun.confidence) * Math.sqrt(needed * (1 - needed));
  const slack = isQuantile ? 0.5 : 0;
  const [gap, halfWidth] = [Math.abs(good - needed), spread * Math.sqrt(trials) + slack];
  // The root, in the square root of the samples, of: gap * samples = spread * sqrt(samples) + slack.
  const root = (spread + Math.sqrt(spread ** 2 + 4 * gap * slack)) / (2 * gap);
  const growth = gap < ROUNDING ? Infinity : root ** 2 / samples;
  const chanceOf = (count: number): number => chanceOfAtLeast(Math.ceil(count - ROUNDING), trials, belief);

  if (rerun.byInterval) {
    // No interval of a share lies wholly at 1.
    const holds = needed === 1 ? 0 : chanceOf(trials * needed + halfWidth);
    return { holds, breaks: 1 - chanceOf(trials * needed - halfWidth), growth };
  }
  const holds = isQuantile ? chanceOfAtLeast((trials - 1) * needed + 1, trials, belief) : chanceOf(trials * needed);
  return { holds, breaks: 1 - holds, growth };
}

/** A threshold on a statistic that follows Student's distribution. */
export interface Distance {
  /** From the threshold to the value. It is negative on the wrong side. */
  gap: number;
  /** How far the interval reaches toward the threshold. */
  halfWidth: number;
  samples: number;
}

export function distanceMargin(
  { gap, halfWidth, samples }: Distance,
  { scale, confidence, byInterval }: Rerun,
): Margin {
  if (halfWidth === 0) return { holds: Number(gap >= 0), breaks: Number(gap < 0), growth: 0 };
  // The truth is uncertain about the value, and a fresh value about the truth.
  const error = (halfWidth / studentCritical(confidence, samples)) * Math.sqrt(1 + 1 / scale);
  const clearance = byInterval ? halfWidth / Math.sqrt(scale) : 0;
  return {
    holds: studentCdf((gap - clearance) / error, samples),
    breaks: studentCdf((-gap - clearance) / error, samples),
    growth: (halfWidth / gap) ** 2,
  };
}
