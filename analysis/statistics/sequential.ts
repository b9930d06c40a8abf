// A group-sequential boundary: how sure each interim analysis must be, so that all of them together keep a confidence.

import jStat from 'jstat';
import { normalCritical } from './distributions.ts';
import { sharedAmong } from './effects.ts';

const GRID_STEPS = 48;
const SECANT_STEPS = 5;
/** Student's interval covers too seldom on a few skewed games, so the boundary is raised by this over the seeds. */
const SMALL_SAMPLE_SEEDS = 8;
/** The recursion assumes normal errors. Some risk is held back for games that are skewed, or all or nothing. */
const SPENT_SHARE = 0.8;

const shapeAt = (seeds: number): number => 1 + SMALL_SAMPLE_SEEDS / seeds;
const normalDensity = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/**
 * The chance that, with no true difference, the z statistic leaves ± its critical value at some analysis.
 * This is Armitage, McPherson and Rowe's recursion, integrated by Simpson's rule.
 */
export function chanceOfCrossing(seeds: readonly number[], critical: (seeds: number) => number): number {
  let [points, weights, crossed] = [[0], [1], 0];
  for (const [index, count] of seeds.entries()) {
    const kept = Math.sqrt((seeds[index - 1] ?? 0) / count);
    const [fresh, edge] = [Math.sqrt(1 - kept * kept), critical(count)];
    const over = (term: (z: number) => number): number =>
      points.reduce((total, z, at) => total + weights[at] * term(kept * z), 0);
    crossed += over((centre) => 2 * jStat.normal.cdf(-edge, centre, fresh));

    const step = (2 * edge) / GRID_STEPS;
    const next = Array.from({ length: GRID_STEPS + 1 }, (_, at) => at * step - edge);
    weights = next.map((z, at) => {
      const simpson = at === 0 || at === GRID_STEPS ? 1 : 2 + 2 * (at % 2);
      return ((simpson * step) / 3 / fresh) * over((centre) => normalDensity((z - centre) / fresh));
    });
    points = next;
  }
  return crossed;
}

const constants = new Map<string, number>();

/** Pocock's constant for these analyses, found by the secant method on the logarithm of the risk. */
function constantFor(seeds: readonly number[], confidence: number): number {
  const excess = (constant: number): number =>
    Math.log(chanceOfCrossing(seeds, (count) => constant * shapeAt(count)) / (SPENT_SHARE * (1 - confidence)));
  let [a, b] = [normalCritical(confidence), normalCritical(sharedAmong(confidence, seeds.length))];
  let [atA, atB] = [excess(a), excess(b)];
  for (let step = 0; step < SECANT_STEPS && atA !== atB; step++) {
    [a, b, atA] = [b, b - (atB * (b - a)) / (atB - atA), atB];
    atB = excess(b);
  }
  // Rounded, since its last bits could differ between engines.
  return Math.ceil(b * 1e4) / 1e4;
}

/**
 * The confidence of the interval at one interim analysis.
 * @param analyses The numbers of seeds at which there may be one.
 * @param seeds The number at this one.
 */
export function nominalConfidence(confidence: number, analyses: readonly number[], seeds: number): number {
  if (analyses.length < 2) return confidence;
  const key = `${confidence} ${analyses}`;
  if (!constants.has(key)) constants.set(key, constantFor(analyses, confidence));
  const critical = (constants.get(key) as number) * shapeAt(Math.max(seeds, analyses[0]));
  return Math.min(1 - 1e-12, Math.max(confidence, 1 - 2 * jStat.normal.cdf(-critical, 0, 1)));
}
