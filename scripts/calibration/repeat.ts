import { normalCritical } from '../../analysis/statistics/distributions.ts';
import { Random } from '../../sim/core/random.ts';
import type { CoverageTrial } from './coverage.ts';
import type { FlipTrial } from './flips.ts';
import type { Trial } from './made-up.ts';

export interface Repeats {
  repeats: number;
  /** The seeds in each repeat. */
  seeds: number;
  /** Chooses the dice. */
  seed: number;
}

export function rateOf(name: string, trial: Trial, { repeats, seeds, seed }: Repeats): number {
  const dice = new Random(seed, name);
  let count = 0;
  for (let repeat = 0; repeat < repeats; repeat++) count += Number(trial(dice, seeds));
  return count / repeats;
}

/** How often an interval holds the truth; and where the true variance is known, its width over what that needs. */
export function coverageOf(name: string, trial: CoverageTrial, repeats: Repeats): { rate: number; width?: number } {
  let [widths, needed] = [0, 0];
  const covers: Trial = (dice, seeds) => {
    const { interval, truth, variance = Number.NaN } = trial(dice, seeds);
    const [low, high] = [interval[0] ?? -Infinity, interval[1] ?? Infinity];
    widths += high - low;
    needed += 2 * normalCritical(0.95) * Math.sqrt(variance / seeds);
    return low <= truth && truth <= high;
  };
  return { rate: rateOf(name, covers, repeats), width: widths / needed || undefined };
}

/** The mean flip risk, and how often the verdict did flip. */
export function flipRates(name: string, trial: FlipTrial, repeats: Repeats): { forecast: number; flipped: number } {
  let forecasts = 0;
  const flips: Trial = (dice, seeds) => {
    const { forecast, flipped } = trial(dice, seeds);
    forecasts += forecast;
    return flipped;
  };
  const flipped = rateOf(name, flips, repeats);
  return { forecast: forecasts / repeats.repeats, flipped };
}
