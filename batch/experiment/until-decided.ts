import type { Experiment, SeedRange } from './experiment.ts';
import { countSeeds } from './seeds.ts';
import type { Source } from './source.ts';

export interface UntilDecided {
  maxSeeds: number;
  /** By variant, in order, how many seeds it has been given so far. Until a look adds some, it has `seeds` alone. */
  reached?: number[];
}

type Seeded = Pick<Experiment, 'seeds' | 'untilDecided'>;

export function resolveUntilDecided(
  source: Source,
  maxSeeds: number,
  { seeds, gates }: Pick<Experiment, 'seeds' | 'gates'>,
): UntilDecided {
  if (!gates.some(({ confidence }) => confidence !== undefined)) {
    throw source.fault(['until_decided'], 'until_decided has nothing to decide. Give a gate "confidence: 0.95".');
  }
  const first = countSeeds(seeds);
  if (maxSeeds < first) {
    const problem = `max_seeds is ${maxSeeds}, but the experiment starts with ${first} seeds. Raise it, or use fewer seeds.`;
    throw source.fault(['until_decided', 'max_seeds'], problem);
  }
  return { maxSeeds };
}

/** The seed counts at which the gates are judged: the experiment's own, then twice as many each time. */
export function looksOf({ seeds, untilDecided }: Seeded): number[] {
  const looks = [countSeeds(seeds)];
  const most = untilDecided?.maxSeeds ?? 0;
  for (let count = looks[0]; count < most; count *= 2) looks.push(Math.min(2 * count, most));
  return looks;
}

/** How many seeds each variant is to play so far. */
export function seedsByVariant({ seeds, untilDecided, variants }: Seeded & Pick<Experiment, 'variants'>): number[] {
  return untilDecided?.reached ?? new Array(variants.length).fill(countSeeds(seeds));
}

/** The experiment's seeds, then those that looks have added, which follow on from the highest. */
export function seedsSoFar({ seeds, untilDecided }: Seeded): SeedRange[] {
  const added = Math.max(0, ...(untilDecided?.reached ?? [])) - countSeeds(seeds);
  const highest = seeds.reduce((most, [, last]) => Math.max(most, last), 0);
  return added > 0 ? [...seeds, [highest + 1, highest + added]] : seeds;
}

/** The experiment with these seed counts for its variants, or else with all that `until_decided` allows. */
export function withSeedsReached(experiment: Experiment, reached?: number[]): Experiment {
  if (!experiment.untilDecided) return experiment;
  const { maxSeeds } = experiment.untilDecided;
  return { ...experiment, untilDecided: { maxSeeds, reached: reached ?? experiment.variants.map(() => maxSeeds) } };
}
