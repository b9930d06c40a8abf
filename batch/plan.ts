import type { Experiment, Variant } from './experiment/experiment.ts';
import { seedsByVariant, seedsSoFar } from './experiment/until-decided.ts';

/** What tells one match of a batch from another. */
export interface MatchKey {
  variant: string;
  seed: number;
  rotation: number;
}

export interface PlannedMatch extends MatchKey {
  /** Its place in the planned order, from 0. */
  id: number;
}

type Plannable = Pick<Experiment, 'seeds' | 'variants' | 'rotateSeats' | 'untilDecided'>;

/** The variants and rotations in which a seed is played, each with how many seeds it plays. */
function slotsOf(experiment: Plannable): (Omit<MatchKey, 'seed'> & { seeds: number })[] {
  const counts = seedsByVariant(experiment);
  return experiment.variants.flatMap(({ name, players }, index) =>
    Array.from({ length: experiment.rotateSeats ? players.length : 1 }, (_, rotation) => ({
      variant: name,
      rotation,
      seeds: counts[index],
    })),
  );
}

export function countMatches(experiment: Plannable): number {
  return slotsOf(experiment).reduce((count, { seeds }) => count + seeds, 0);
}

/**
 * Every match in planned order. That goes seed by seed, so adding seeds leaves earlier ids as they were.
 * A variant that `until_decided` has stopped leaves gaps.
 */
export function* plannedMatches(experiment: Plannable): Generator<PlannedMatch> {
  const slots = slotsOf(experiment);
  let [id, position] = [0, 0];
  for (const [first, last] of seedsSoFar(experiment)) {
    for (let seed = first; seed <= last; seed++, position++) {
      for (const { variant, rotation, seeds } of slots) {
        if (position < seeds) yield { id, variant, seed, rotation };
        id++;
      }
    }
  }
}

/** The players by seat. Each rotation moves every player one seat on. */
export function seating({ players }: Variant, rotation: number): Variant['players'] {
  return players.map((_, seat) => players[(seat + players.length - rotation) % players.length]);
}
