import { Random } from '../../sim/core/random.ts';
import type { Experiment, Player, Variant } from '../experiment/experiment.ts';
import { dealtPlayers } from '../experiment/field.ts';
import { seedsByVariant, seedsSoFar } from '../experiment/until-decided.ts';

/** What tells one match of a batch from another. */
export interface MatchKey {
  variant: string;
  seed: number;
  rotation: number;
}

export interface PlannedMatch extends MatchKey {
  /** Its place in the planned order, from 0. */
  id: number;
  /** By seat, the names of the content that it may not use. */
  banned?: string[][];
  /** In place of its variant's, before any rotation. */
  players?: Player[];
}

type Plannable = Pick<Experiment, 'seeds' | 'variants' | 'rotateSeats' | 'untilDecided'>;

/** The variants and rotations in which a seed is played, each with how many seeds it plays. */
function slotsOf(experiment: Plannable): (Omit<MatchKey, 'seed'> & { seeds: number })[] {
  const counts = seedsByVariant(experiment);
  return experiment.variants.flatMap(({ name, players, isMirror }, index) =>
    Array.from({ length: experiment.rotateSeats && !isMirror ? players.length : 1 }, (_, rotation) => ({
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

/** The order round the table on one seed: the first player, then the others, shuffled. */
function shuffled([first, ...others]: readonly Player[], seed: number): Player[] {
  return [first, ...new Random(seed, 'seating').shuffle(others)];
}

/** The players by seat. Each rotation moves every player one seat on, so only a new seed gives it new neighbours. */
export function seating(
  { shuffleSeats, shuffledField }: Pick<Experiment, 'shuffleSeats' | 'shuffledField'>,
  variant: Variant,
  { seed, rotation }: Omit<MatchKey, 'variant'>,
): Player[] {
  const players = shuffledField ? dealtPlayers(shuffledField, variant.players, seed) : variant.players;
  const order = shuffleSeats ? shuffled(players, seed) : players;
  return order.map((_, seat) => order[(seat + order.length - rotation) % order.length]);
}
