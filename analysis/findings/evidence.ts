import jStat from 'jstat';
import { sum } from '../statistics/intervals.ts';
import { counted } from '../wording.ts';
import type { Finding } from './finding.ts';

/** One game's part in a test. */
export interface Trial {
  seed: number;
  wins: number;
  /** The most wins that it could have had. */
  of: number;
  /** The mean and variance of `wins` under the null hypothesis. */
  expected: number;
  variance: number;
}

export interface ScoreTest {
  wins: number;
  of: number;
  expected: number;
  /** The share of wins, less the expected share. */
  edge: number;
  /** Two-sided. */
  pValue: number;
}

export function bernoulliTrial(seed: number, won: boolean, chance: number): Trial {
  return { seed, wins: Number(won), of: 1, expected: chance, variance: chance * (1 - chance) };
}

/** A score test of wins against expected wins, in which the games of one seed are one sample. */
export function scoreTest(trials: readonly Trial[]): ScoreTest {
  const bySeed = new Map<number, number>();
  let [wins, of, expected, independentVariance, squares] = [0, 0, 0, 0, 0];
  for (const trial of trials) {
    bySeed.set(trial.seed, (bySeed.get(trial.seed) ?? 0) + trial.wins - trial.expected);
    wins += trial.wins;
    of += trial.of;
    expected += trial.expected;
    independentVariance += trial.variance;
    squares += (trial.wins - trial.expected) ** 2;
  }
  let clusteredVariance = 0;
  for (const residual of bySeed.values()) clusteredVariance += residual * residual;
  const designEffect = clusteredVariance > squares ? clusteredVariance / squares : 1;
  // The larger of the two, since a rare winner's few games show too little spread.
  const deviation = Math.sqrt(Math.max(clusteredVariance, designEffect * independentVariance));
  const pValue = deviation > 0 ? 2 * jStat.normal.cdf(-Math.abs(wins - expected) / deviation, 0, 1) : 1;
  return { wins, of, expected, edge: (wins - expected) / of, pValue };
}

/**
 * Adds a warning to a finding that would not stand if some games whose winner is unknown all went against it.
 * @param stands The test that the finding passed on `trials`.
 */
export function allowingForUnknown(
  finding: Finding,
  trials: readonly Trial[],
  unknown: readonly { seed: number }[],
  stands: (test: ScoreTest) => boolean,
): Finding {
  if (unknown.length === 0) return finding;
  const [of, expected, variance] = (['of', 'expected', 'variance'] as const).map(
    (key) => sum(trials.map((trial) => trial[key])) / trials.length,
  );
  const isAhead = scoreTest(trials).edge > 0;
  const against = unknown.map(({ seed }) => ({ seed, wins: isAhead ? 0 : of, of, expected, variance }));
  const worstCase = scoreTest([...trials, ...against]);
  if (worstCase.edge > 0 === isAhead && stands(worstCase)) return finding;
  const others = counted(unknown.length, 'more game has', 'more games have');
  return {
    ...finding,
    message: `${finding.message} ${others} no known winner, and could overturn this.`,
    unknown_games: unknown.length,
  };
}
