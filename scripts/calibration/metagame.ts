// Made-up tournaments whose true win matrix is known.

import { RISK } from '../../analysis/findings/finding.ts';
import { disagreementIn } from '../../analysis/findings/player-dependence.ts';
import { logistic } from '../../analysis/metagame/bradley-terry.ts';
import { Encounters } from '../../analysis/metagame/encounters.ts';
import { judgeShares } from '../../analysis/metagame/gate.ts';
import { inElo } from '../../analysis/metagame/ladder.ts';
import { Metagame } from '../../analysis/metagame/metagame.ts';
import { ELO_PER_LOG_ODDS } from '../../analysis/metagame/ratings.ts';
import { dealtPlayers } from '../../batch/experiment/field.ts';
import type { Random } from '../../sim/core/random.ts';
import type { CoverageTrial } from './coverage.ts';
import { gateOn, happens, rowsOf, SHARE, sampleOf, swappedPair, type Trial } from './made-up.ts';

interface Tournament {
  size: number;
  /** The log-odds that one value beats another. By default the game is fair. */
  edge?(a: number, b: number): number;
  /** A round robin or a sampled schedule, each with swapped seats; or one game a seed, between values that are dealt. */
  schedule?: 'sampled' | 'dealt';
  /** Set when all the games of a seed turn on the same roll. */
  sharesLuck?: true;
  /** What the first seat gains, in log-odds. Under `dealt`, the first value sits there far more often than others. */
  firstSeat?: number;
  /** The share of games that stall. They are all ones that the first value would have lost. */
  stalls?: number;
}

function tablesOf({ size, schedule, firstSeat }: Tournament, dice: Random): number[][] {
  const values = [...new Array(size).keys()];
  if (schedule === 'dealt') return [[firstSeat && happens(dice, 0.6) ? 0 : dice.int(size), dice.int(size)]];
  const field = { option: 'player', values };
  const seed = dice.int(2 ** 30);
  const pairs = schedule
    ? values
        .filter((value) => value % 2)
        .map((value) =>
          dealtPlayers(
            field,
            [value - 1, value].map((ai) => ({ ai: String(ai), options: {} })),
            seed,
          ).map(({ ai }) => Number(ai)),
        )
    : values.flatMap((a) => values.slice(a + 1).map((b) => [a, b]));
  return pairs.flatMap((pair) => [pair, pair.toReversed()]);
}

function play(tournament: Tournament, dice: Random, seeds: number): Metagame {
  const { size, edge, schedule, sharesLuck, firstSeat = 0, stalls = 0 } = tournament;
  const encounters = new Encounters();
  for (let seed = 0; seed < seeds; seed++) {
    const shared = dice.float();
    for (const [a, b] of tablesOf(tournament, dice)) {
      const won = Number((sharesLuck ? shared : dice.float()) < logistic((edge?.(a, b) ?? 0) + firstSeat));
      const isUnknown = (won ? b : a) === 0 && dice.float() < stalls;
      const sides = [a, b].map((value, seat) => ({
        name: String(value),
        ...(schedule === 'dealt' && { seat, player: '' }),
      }));
      encounters.addGame(seed, sides, isUnknown ? [0.5, 0.5] : [won, 1 - won], isUnknown);
    }
  }
  return new Metagame(
    encounters,
    Array.from({ length: size }, (_, value) => String(value)),
  );
}

const HALF = gateOn(SHARE, { metaShare: 'deck', atMost: 0.5 });
const verdictOn = (metagame: Metagame): string => judgeShares(HALF, 'all', metagame, { partial: false })[0].verdict;
const fails = (metagame: Metagame): boolean => verdictOn(metagame) === 'fail';

/** @param dominated The values that truly are. */
const alarmsIn =
  (tournament: Tournament, seedsPerHundred = 100, dominated: number[] = []): Trial =>
  (dice, seeds) => {
    const metagame = play(tournament, dice, (seeds * seedsPerHundred) / 100);
    const claimed = metagame.dominated(metagame.mix()).some((value) => !dominated.includes(value));
    return claimed || metagame.cycles().length > 0 || fails(metagame);
  };

const lastLoses =
  (size: number) =>
  (a: number, b: number): number =>
    Number(b === size - 1) - Number(a === size - 1);

/** Each plays a game in which no value is best, and says whether a cycle, a dominated row or `meta_share` said otherwise. */
export const METAGAME_ALARMS: Record<string, Trial> = {
  'metagame, 2 even values': alarmsIn({ size: 2 }),
  'metagame, 3 even values': alarmsIn({ size: 3 }),
  'metagame, 3 even values on 10 seeds': alarmsIn({ size: 3 }, 10),
  'metagame, 10 even values': alarmsIn({ size: 10 }),
  'metagame, 2 even values and a weak one': alarmsIn({ size: 3, edge: lastLoses(3) }, 100, [2]),
  'metagame, 5 even values and a weak one': alarmsIn({ size: 6, edge: lastLoses(6) }, 100, [5]),
  'metagame, 100 even values, sampled': alarmsIn({ size: 100, schedule: 'sampled' }, 20),
  'metagame, 4 dealt values, one mostly in the better seat': alarmsIn(
    { size: 4, schedule: 'dealt', firstSeat: 0.8 },
    1000,
  ),
  'metagame, 40 dealt values that seldom meet': alarmsIn({ size: 40, schedule: 'dealt' }, 1000),
  'metagame, a value that stalls games that it would lose': alarmsIn({ size: 3, stalls: 0.5 }),
  'depends on the players, 4 alike variants': (dice, seeds) => {
    const samples = [...'abcd'].map((variant) => ({
      ...sampleOf(rowsOf(seeds, () => swappedPair(dice, 0.3, 0.5))),
      variant,
    }));
    return (
      disagreementIn(
        { measure: gateOn(SHARE), nameOf: String, isGate: true },
        samples,
        RISK.players,
        () => undefined,
      ) !== undefined
    );
  },
};

/** Value 0 beats 1 in 60% of games, 1 beats 2 in 70%, and 2 beats 0 in 80%. */
function cycleEdge(a: number, b: number): number {
  const [first, sign] = (a + 1) % 3 === b ? [a, 1] : [b, -1];
  return sign * Math.log([0.6, 0.7, 0.8][first] / [0.4, 0.3, 0.2][first]);
}

const firstGains =
  (gain: number) =>
  (a: number, b: number): number =>
    gain * (Number(a === 0) - Number(b === 0));

export const METAGAME_POWER: Record<string, Trial> = {
  'metagame, a cycle named and its equilibrium within 0.08, in 4,000 seeds': (dice) => {
    const metagame = play({ size: 3, edge: cycleEdge }, dice, 4000);
    const isNear = metagame.mix().shares.every((share, at) => Math.abs(share - [1 / 3, 1 / 2, 1 / 6][at]) <= 0.08);
    return isNear && metagame.cycles().join() === '0,1,2';
  },
  'metagame, a 55% value among 6 fails meta_share, in 400 seeds': (dice) =>
    fails(play({ size: 6, edge: firstGains(0.2) }, dice, 400)),
  'metagame, 5 even values and a weak one pass meta_share, in 400 seeds': (dice) =>
    verdictOn(play({ size: 6, edge: lastLoses(6) }, dice, 400)) === 'pass',
  'metagame, a 75% value among 100 fails meta_share, in 100 seeds': (dice) =>
    fails(play({ size: 100, edge: firstGains(1.1), schedule: 'sampled' }, dice, 100)),
};

/** The rating of the first value, in a field that is evenly spaced over this many Elo. */
const ratingIn =
  (tournament: Tournament, width: number, gamesPerSeed = 1): CoverageTrial =>
  (dice, seeds) => {
    const step = width / (tournament.size - 1) / ELO_PER_LOG_ODDS;
    const { ratings } = play({ ...tournament, edge: (a, b) => (b - a) * step }, dice, seeds * gamesPerSeed);
    return { interval: inElo(ratings.estimate(0)).interval, truth: width / 2 };
  };

export const RATING_COVERAGE: Record<string, CoverageTrial> = {
  'rating, round robin of 4': ratingIn({ size: 4 }, 300),
  'rating, round robin of 4 that shares its luck': ratingIn({ size: 4, sharesLuck: true }, 300),
  'rating, ladder of 3 over 800 Elo': ratingIn({ size: 3 }, 800),
  'rating, 20 values, sampled': ratingIn({ size: 20, schedule: 'sampled' }, 400),
  'rating, 4 dealt values': ratingIn({ size: 4, schedule: 'dealt' }, 300, 4),
};
