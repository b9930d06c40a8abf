import { Random } from '../../sim/core/random.ts';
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
