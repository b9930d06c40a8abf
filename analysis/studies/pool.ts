import type { Experiment } from '../../batch/experiment/experiment.ts';
import { seedsByVariant, seedsSoFar } from '../../batch/experiment/until-decided.ts';
import type { Rows } from '../statistics/rows.ts';

/**
 * The last seed that all these variants, given by position, play. Pooled figures keep no later one, because
 * `until_decided` gives close matchups more, and they would otherwise outweigh the lopsided ones.
 */
export function lastSharedSeed(experiment: Experiment, variants: readonly number[]): number {
  const counts = seedsByVariant(experiment);
  const lacking = Math.max(...counts) - Math.min(...variants.map((index) => counts[index]));
  // Every variant plays the experiment's own seeds, and those that are added follow on from the highest.
  return lacking > 0 ? seedsSoFar(experiment).reduce((most, [, last]) => Math.max(most, last), 0) - lacking : Infinity;
}

export function onSharedSeeds(rows: Rows, experiment: Experiment, variants: readonly number[]): Rows {
  const last = lastSharedSeed(experiment, variants);
  return last === Infinity ? rows : rows.filter(({ seed }) => seed <= last);
}
