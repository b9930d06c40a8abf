import type { Experiment } from '../../batch/experiment/experiment.ts';
import { seedsByVariant, seedsSoFar } from '../../batch/experiment/until-decided.ts';
import type { Row } from '../gates/sample.ts';

type RowsByGroup = Map<string | null, Row[]>;

/**
 * Tells whether all these variants, given by position, play a seed. Pooled figures keep only such seeds, because
 * `until_decided` gives close matchups more, and they would otherwise outweigh the lopsided ones.
 */
export function playedByAll(experiment: Experiment, variants: readonly number[]): (row: { seed: number }) => boolean {
  const counts = seedsByVariant(experiment);
  const fewest = Math.min(...variants.map((index) => counts[index]));
  // Every variant plays the experiment's own seeds, and those that are added follow on from the highest.
  const highest = seedsSoFar(experiment).reduce((most, [, last]) => Math.max(most, last), 0);
  const last = highest - (Math.max(...counts) - fewest);
  return ({ seed }) => seed <= last;
}

/** The positions of the variants in which a group occurs. */
export function variantsWith(group: string | null, byVariant: readonly RowsByGroup[]): number[] {
  return [...byVariant.keys()].filter((index) => byVariant[index].has(group));
}

/** Takes the variants of `matchups` together. */
export function poolRows(byVariant: readonly RowsByGroup[], experiment: Experiment): RowsByGroup {
  const groups = new Set(byVariant.flatMap((rows) => [...rows.keys()]));
  return new Map(
    [...groups].map((group) => {
      const rows = byVariant.flatMap((own) => own.get(group) ?? []);
      const shared = rows.filter(playedByAll(experiment, variantsWith(group, byVariant)));
      return [group, shared.sort((a, b) => a.match - b.match)];
    }),
  );
}
