// How many seeds it takes to learn that one player is a little better, when the deal decides most games.
import { sum } from '../../analysis/statistics/intervals.ts';
import { Random } from '../../sim/core/random.ts';
import { gateOn, SHARE, swappedPair, untilDecided } from './made-up.ts';

/** The better player wins 53% of all games. */
const [LUCK, SKILL] = [0.7, 0.6];
const SEEDS = [50, 12_800];
/** The SPRT's chance of a false pass, which is that of one end of a 95% interval, and of missing the true edge. */
const [ALPHA, BETA] = [0.025, 0.05];

/** The chances that the better player wins none, one and both games of a pair. */
function pairChances(skill: number): number[] {
  return [(1 - skill) ** 2, 2 * skill * (1 - skill), skill ** 2].map(
    (chance, wins) => (1 - LUCK) * chance + (wins === 1 ? LUCK : 0),
  );
}

/** Wald's sequential probability ratio test, told the true edge and checked after every pair. */
function sprt(dice: Random): { seeds: number; isRight: boolean } {
  const [edge, even] = [pairChances(SKILL), pairChances(0.5)];
  const [low, high] = [Math.log(BETA / (1 - ALPHA)), Math.log((1 - BETA) / ALPHA)];
  let [seeds, logRatio] = [0, 0];
  for (; logRatio > low && logRatio < high; seeds++) {
    const wins = sum(swappedPair(dice, LUCK, SKILL));
    logRatio += Math.log(edge[wins] / even[wins]);
  }
  return { seeds, isRight: logRatio >= high };
}

function ours(dice: Random): { seeds: number; isRight: boolean } {
  const { samples, verdict } = untilDecided(gateOn(SHARE, { atLeast: 0.5 }), SEEDS, () =>
    swappedPair(dice, LUCK, SKILL),
  );
  return { seeds: samples, isRight: verdict === 'pass' };
}

export const MOST_SEEDS_TO_DECIDE = 500;

/** For until_decided and for the SPRT: the mean seeds played, and the share of right verdicts. */
export function seedsToDecide(
  repeats: number,
  seed: number,
): Record<'ours' | 'sprt', { seeds: number; right: number }> {
  const averaged = (method: typeof sprt): { seeds: number; right: number } => {
    const dice = new Random(seed, 'pairs');
    const runs = Array.from({ length: repeats }, () => method(dice));
    return {
      seeds: sum(runs.map(({ seeds }) => seeds)) / repeats,
      right: runs.filter(({ isRight }) => isRight).length / repeats,
    };
  };
  return { ours: averaged(ours), sprt: averaged(sprt) };
}
