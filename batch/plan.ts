import type { Experiment, Variant } from './experiment/experiment.ts';
import { countSeeds } from './experiment/seeds.ts';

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

type Plannable = Pick<Experiment, 'seeds' | 'variants' | 'rotateSeats'>;

/** The variants and rotations in which every seed is played. */
function slotsOf({ variants, rotateSeats }: Plannable): Omit<MatchKey, 'seed'>[] {
  return variants.flatMap(({ name, players }) =>
    Array.from({ length: rotateSeats ? players.length : 1 }, (_, rotation) => ({ variant: name, rotation })),
  );
}

export function countMatches(experiment: Plannable): number {
  return countSeeds(experiment.seeds) * slotsOf(experiment).length;
}

/** Every match in planned order. That goes seed by seed, so adding seeds leaves earlier ids as they were. */
export function* plannedMatches(experiment: Plannable): Generator<PlannedMatch> {
  const slots = slotsOf(experiment);
  let id = 0;
  for (const [first, last] of experiment.seeds) {
    for (let seed = first; seed <= last; seed++) {
      for (const { variant, rotation } of slots) yield { id: id++, variant, seed, rotation };
    }
  }
}

/** The players by seat. Each rotation moves every player one seat on. */
export function seating({ players }: Variant, rotation: number): Variant['players'] {
  return players.map((_, seat) => players[(seat + players.length - rotation) % players.length]);
}
