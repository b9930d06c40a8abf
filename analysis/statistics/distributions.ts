import jStat from 'jstat';

/** Beyond this, jstat's series for Student's distribution lose digits, and the normal one is as good. */
const MOST_FREEDOM = 100_000;
const NEGLIGIBLE = 1e-15;

const upperTail = (confidence: number): number => 1 - (1 - confidence) / 2;

/** The critical value of a two-sided normal interval: how many standard errors it spans on each side. */
export function normalCritical(confidence: number): number {
  return jStat.normal.inv(upperTail(confidence), 0, 1);
}

/** The same, when the error is itself estimated from `samples` samples. */
export function studentCritical(confidence: number, samples: number): number {
  return jStat.studentt.inv(upperTail(confidence), Math.min(samples - 1, MOST_FREEDOM));
}

/** The chance that Student's statistic over `samples` samples is at most `score`. */
export function studentCdf(score: number, samples: number): number {
  if (Math.abs(score) > 1e8) return score > 0 ? 1 : 0;
  return jStat.studentt.cdf(score, Math.min(samples - 1, MOST_FREEDOM));
}

/** What is known of a share: the two parameters of a beta distribution. The larger they are, the surer it is. */
export type Belief = [successes: number, failures: number];

/** The belief after seeing a share over some samples, from Jeffreys' prior. */
export function beliefAfter(share: number, samples: number): Belief {
  return [share * samples + 0.5, (1 - share) * samples + 0.5];
}

/**
 * The chance of at least `wanted` successes in some fresh trials (the beta-binomial tail).
 * Between whole numbers it is interpolated.
 */
export function chanceOfAtLeast(wanted: number, trials: number, [successes, failures]: Belief): number {
  const stepUp = (count: number): number =>
    ((trials - count) * (count + successes)) / ((count + 1) * (trials - count - 1 + failures));
  let [total, enough] = [0, 0];
  const add = (count: number, weight: number): void => {
    total += weight;
    enough += weight * Math.max(0, Math.min(1, count - wanted + 1));
  };
  // Outward from the likeliest count, so that the terms too small to matter are never worked out.
  const middle = Math.round((trials * successes) / (successes + failures));
  for (let count = middle, weight = 1; count <= trials && weight > NEGLIGIBLE; weight *= stepUp(count++)) {
    add(count, weight);
  }
  for (let count = middle - 1, weight = 1; count >= 0 && weight > NEGLIGIBLE; count--) {
    weight /= stepUp(count);
    add(count, weight);
  }
  return enough / total;
}
