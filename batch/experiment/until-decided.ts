import type { Experiment, SeedRange, UntilDecided } from './experiment.ts';
import { countSeeds } from './seeds.ts';
import type { Source } from './source.ts';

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

/** Four steps to a doubling, so that a run plays little more than it needs. Finer ones would gain next to nothing. */
const STEP = 2 ** (1 / 4);
/** An analysis costs a pause, and a few seeds keep few workers busy. */
const LEAST_STEP_SEEDS = 10;

/** The seed counts of the interim analyses: the experiment's own, then about a fifth more each time. */
export function analysesOf({ seeds, untilDecided }: Seeded): number[] {
  const counts = [countSeeds(seeds)];
  const most = untilDecided?.maxSeeds ?? 0;
  for (let count = counts[0]; count < most; counts.push(count)) {
    count = Math.max(Math.round(count * STEP), count + LEAST_STEP_SEEDS);
    // A last step of under half the usual size joins the one before it.
    if (count * Math.sqrt(STEP) > most) count = most;
  }
  return counts;
}

/** How many seeds each variant is to play so far. */
export function seedsByVariant({ seeds, untilDecided, variants }: Seeded & Pick<Experiment, 'variants'>): number[] {
  return untilDecided?.reached ?? new Array(variants.length).fill(countSeeds(seeds));
}

/** The experiment's seeds, then those that were added, which follow on from the highest. */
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
