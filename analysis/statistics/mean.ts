import { normalCritical, studentCritical } from './distributions.ts';
import { unseenShare } from './intervals.ts';
import type { SeedSums } from './rows.ts';

/** A ratio of sums over seeds, and how it varies between them. A mean's denominators are counts. */
export interface Moments {
  value: number;
  numerator: number;
  denominator: number;
  seeds: number;
  /** Kish's count: the number of seeds, or fewer when some weigh more than others. */
  effectiveSeeds: number;
  /** The sums of the seeds' squared and cubed influences on the value (the delta method). */
  squares: number;
  cubes: number;
  /** The least and greatest of the seeds' own values. */
  least: number;
  greatest: number;
  /** The value that most seeds have, but for rounding, if there is one; and how many have another. */
  mode?: { value: number; others: number };
}

/** @param bySeed Gives a new pass over the seeds each time. */
export function momentsOf(bySeed: () => SeedSums): Moments {
  let [numerator, denominator, weightSquares, seeds] = [0, 0, 0, 0];
  // Boyer and Moore's vote: only a majority's value is sure to outlast all the others.
  let [candidate, lead] = [Number.NaN, 0];
  for (const seed = bySeed(); seed.next(); seeds++) {
    numerator += seed.numerator;
    denominator += seed.denominator;
    weightSquares += seed.denominator * seed.denominator;
    const own = seed.numerator / seed.denominator;
    if (lead === 0) candidate = own;
    lead += Math.fround(own) === Math.fround(candidate) ? 1 : -1;
  }

  const value = numerator / denominator;
  let [squares, cubes, alike, least, greatest] = [0, 0, 0, Infinity, -Infinity];
  for (const seed = bySeed(); seed.next(); ) {
    const influence = (seed.numerator - value * seed.denominator) / denominator;
    squares += influence * influence;
    cubes += influence * influence * influence;
    const own = seed.numerator / seed.denominator;
    if (!Number.isFinite(own)) continue;
    if (Math.fround(own) === Math.fround(candidate)) alike++;
    least = Math.min(least, own);
    greatest = Math.max(greatest, own);
  }
  return {
    ...{ value, numerator, denominator, seeds, squares, cubes, least, greatest },
    effectiveSeeds: (denominator * denominator) / weightSquares,
    mode: alike > seeds / 2 ? { value: candidate, others: seeds - alike } : undefined,
  };
}

export interface Extent {
  /** The least and the most that a seed's value can be. */
  bounds: readonly [number, number];
  /** How far off a seed of an unseen kind is taken to lie, where no bound says and no seed differs. */
  size: number;
}

/**
 * How far below and above its value an interval reaches. It is Student's, on the variance between seeds. For a
 * proportion, and where most seeds are alike, that alone covers too seldom, so it also allows for skewness as a score
 * interval does, and for kinds of game that no seed has shown. It takes two seeds or more.
 */
export function marginsOf(moments: Moments, { bounds, size }: Extent, confidence: number): [number, number] {
  const { value, seeds, squares, cubes, mode, least, greatest } = moments;
  const isBounded = bounds.every(Number.isFinite);
  const hasSpread = mode?.others !== 0 && squares > 0;
  const student = hasSpread ? studentCritical(confidence, seeds) * Math.sqrt((squares * seeds) / (seeds - 1)) : 0;
  const shift = hasSpread && (mode || isBounded) ? (normalCritical(confidence) ** 2 * cubes) / squares / 2 : 0;
  // A short tail is trusted only where a bound explains it. Elsewhere its rare seeds may just not have come yet.
  const shortest = mode && bounds.includes(mode.value) ? 0 : student;
  const unseen = mode ? unseenShare(seeds, confidence) / (1 + mode.others) : 0;
  const furthest = (mode?.others && Math.max(mode.value - least, greatest - mode.value)) || size;

  const margin = (direction: number, bound: number): number => {
    const room = mode || isBounded ? Math.abs(bound - value) : Infinity;
    const scored = Math.hypot(student, shift) + direction * shift;
    return Math.min(room, Math.max(scored, shortest, unseen * (isBounded ? room : furthest)));
  };
  return [margin(-1, bounds[0]), margin(1, bounds[1])];
}
