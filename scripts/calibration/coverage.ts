import { measure, SHOWN_CONFIDENCE } from '../../analysis/gates/measurement.ts';
import type { Interval } from '../../analysis/statistics/intervals.ts';
import type { Row } from '../../analysis/statistics/rows.ts';
import { survivalCurve } from '../../analysis/statistics/survival.ts';
import type { ChangeKind, Statistic } from '../../batch/experiment/experiment.ts';
import { seating } from '../../batch/run/plan.ts';
import type { Random } from '../../sim/core/random.ts';
import {
  between,
  happens,
  length,
  MEAN,
  MEDIAN,
  row,
  rowsOf,
  SHARE,
  sampleOf,
  stalled,
  swappedPair,
  waiting,
} from './made-up.ts';

/** A 95% interval, and the true value that it should hold. */
export interface Attempt {
  interval: Interval;
  truth: number;
  /** The true variance of one seed's value, for a share or a mean that enough seeds show. */
  variance?: number;
}

export type CoverageTrial = (dice: Random, seeds: number) => Attempt;

function intervalOf(statistic: Statistic, rows: Row[], before?: Row[], change?: ChangeKind): Interval {
  return measure({ statistic, change }, sampleOf(rows, before), SHOWN_CONFIDENCE).interval;
}

/** The same seeds after a change that plays some of them anew, and leaves the rest as they were. */
function replayed(dice: Random, before: Row[], chance: number, anew: () => number): Row[] {
  return before.map(({ seed, value }) => row(seed, happens(dice, chance) ? anew() : value));
}

function shiftedQuantile(percent: number, change: ChangeKind): CoverageTrial {
  return (dice, seeds) => {
    const [factor, redrawn] = [between(dice, 0.7, 1.3), dice.float()];
    const before = rowsOf(seeds, () => waiting(dice));
    const after = replayed(dice, before, redrawn, () => waiting(dice)).map(({ seed, value }) =>
      row(seed, value * factor),
    );
    const truth = (factor - 1) * (change === 'relative' ? 1 : -Math.log(1 - percent / 100));
    return { truth, interval: intervalOf({ kind: 'quantile', percent }, after, before, change) };
  };
}

function shiftedMean(change: ChangeKind, [fewest, most]: [number, number]): CoverageTrial {
  return (dice, seeds) => {
    const [factor, redrawn] = [between(dice, 0.7, 1.3), between(dice, fewest, most)];
    const before = rowsOf(seeds, () => length(dice));
    const after = replayed(dice, before, redrawn, () => factor * length(dice));
    const shift = 150 * (factor - 1);
    const variance = redrawn * (7500 * (1 + factor * factor) + (1 - redrawn) * shift * shift);
    return {
      truth: (redrawn * shift) / (change === 'relative' ? 150 : 1),
      interval: intervalOf(MEAN, after, before, change),
      variance: change === 'absolute' && fewest > 0 ? variance : undefined,
    };
  };
}

/** A share in which each seed has this many games, each with its own luck. */
function pooled(games: number, [low, high]: [number, number]): CoverageTrial {
  return (dice, seeds) => {
    const truth = between(dice, low, high);
    const rows = rowsOf(seeds, () => Array.from({ length: games }, () => happens(dice, truth)));
    return { truth, interval: intervalOf(SHARE, rows), variance: (truth * (1 - truth)) / games };
  };
}

function pairs([low, high]: [number, number], isCommon: boolean): CoverageTrial {
  return (dice, seeds) => {
    const [luck, skill] = [between(dice, low, high), dice.float()];
    const variance = (1 - luck) * ((skill * (1 - skill)) / 2 + luck * (skill - 0.5) ** 2);
    const rows = rowsOf(seeds, () => swappedPair(dice, luck, skill));
    return {
      truth: luck / 2 + (1 - luck) * skill,
      interval: intervalOf(SHARE, rows),
      variance: isCommon ? variance : undefined,
    };
  };
}

function points(unit: number): CoverageTrial {
  return (dice, seeds) => {
    const [wins, draws] = [dice.float(), between(dice, 0, 0.4)];
    const rows = rowsOf(seeds, () => unit * (happens(dice, draws) ? 0.5 : happens(dice, wins)));
    const truth = draws / 2 + (1 - draws) * wins;
    const variance = unit * unit * (truth * (1 - truth) - draws / 4);
    return {
      truth: unit * truth,
      interval: measure({ statistic: MEAN }, { ...sampleOf(rows), unit }, SHOWN_CONFIDENCE).interval,
      variance,
    };
  };
}

const TABLE = { name: 'base', set: {}, players: ['raider', 'farmer', 'trader'].map((ai) => ({ ai, options: {} })) };

/** Each draws a true value and some games. */
export const COVERAGE: Record<string, CoverageTrial> = {
  share: pooled(1, [0, 1]),
  'share, under 5%': pooled(1, [0.005, 0.05]),
  'share, with rotations that agree'(dice, seeds) {
    const truth = dice.float();
    const rows = rowsOf(seeds, () => new Array(2).fill(happens(dice, truth)));
    return { truth, interval: intervalOf(SHARE, rows), variance: truth * (1 - truth) };
  },
  'share, pooled over 10 matchups': pooled(10, [0, 1]),
  'the same, over 95%': pooled(10, [0.95, 0.995]),
  'share, pooled over 30 matchups': pooled(30, [0.2, 0.8]),
  'swapped seats, whose luck cancels': pairs([0.3, 0.8], true),
  'the same, in over 9 pairs of 10': pairs([0.9, 1], false),
  'three seats, where one robs the next'(dice, seeds) {
    const first = dice.int(2 ** 30);
    const farmerWins = (seed: number, rotation: number): number => {
      const names = seating({ shuffleSeats: true }, TABLE, { seed, rotation }).map(({ ai }) => ai);
      return Number(names[(names.indexOf('raider') + 1) % 3] !== 'farmer') * happens(dice, 0.5);
    };
    const rows = rowsOf(seeds, (seed) => [0, 1, 2].map((rotation) => farmerWins(seed, rotation)), first);
    return { truth: 0.25, interval: intervalOf(SHARE, rows), variance: 1 / 16 + 1 / 24 };
  },
  'mean of points': points(1),
  'the same, times 100': points(100),
  'points, where the losing games stall'(dice, seeds) {
    const [truth, stalls] = [dice.float(), dice.float()];
    const rows = rowsOf(seeds, () => happens(dice, truth)).flatMap((own) =>
      own.value === 0 && happens(dice, stalls) ? stalled(own.seed) : [own],
    );
    return { truth, interval: intervalOf(MEAN, rows) };
  },
  'mean of lengths'(dice, seeds) {
    const rows = rowsOf(seeds, () => length(dice));
    return { truth: 150, interval: intervalOf(MEAN, rows), variance: 7500 };
  },
  'the same, with a fifth missing'(dice, seeds) {
    const rows = rowsOf(seeds, () => length(dice)).map(
      (own): Row => (happens(dice, 0.2) ? { ...own, exclusion: 'missing' } : own),
    );
    return { truth: 150, interval: intervalOf(MEAN, rows), variance: 7500 / 0.8 };
  },
  'mean of a count that is mostly 0'(dice, seeds) {
    const chance = between(dice, 0.01, 0.3);
    const rows = rowsOf(seeds, () => happens(dice, chance) * (1 + dice.int(3)));
    return { truth: 2 * chance, interval: intervalOf(MEAN, rows), variance: (14 / 3) * chance - 4 * chance * chance };
  },
  ratio(dice, seeds) {
    const truth = between(dice, 0.1, 5);
    const rows = rowsOf(seeds, () => length(dice)).map(({ seed, value }) =>
      row(seed, value * truth * between(dice, 0, 2), value),
    );
    return { truth, interval: intervalOf({ kind: 'ratio' }, rows) };
  },
  'median to p95'(dice, seeds) {
    const percent = 50 + dice.int(46);
    const rows = rowsOf(seeds, () => waiting(dice));
    return { truth: -Math.log(1 - percent / 100), interval: intervalOf({ kind: 'quantile', percent }, rows) };
  },
  'median, with 6 games to a seed'(dice, seeds) {
    const likeness = dice.float();
    const rows = rowsOf(seeds, () => {
      const shared = waiting(dice);
      return Array.from({ length: 6 }, () => (happens(dice, likeness) ? shared : waiting(dice)));
    });
    return { truth: Math.LN2, interval: intervalOf(MEDIAN, rows) };
  },
  'survival, with games capped at random'(dice, seeds) {
    const turn = between(dice, 0.1, 1.5);
    const lengths = Array.from({ length: seeds }, () => {
      const [end, cap] = [waiting(dice), 4 * waiting(dice)];
      return { turns: Math.min(end, cap), capped: cap < end };
    });
    const step = survivalCurve(lengths).findLast((each) => each.turn <= turn);
    return { truth: Math.exp(-turn), interval: step?.interval ?? [null, null] };
  },
  'paired change in a share'(dice, seeds) {
    const [first, second, redrawn] = [dice.float(), dice.float(), dice.float()];
    const before = rowsOf(seeds, () => happens(dice, first));
    const after = replayed(dice, before, redrawn, () => happens(dice, second));
    const truth = redrawn * (second - first);
    const variance = redrawn * (first + second - 2 * first * second) - truth * truth;
    return { truth, interval: intervalOf(SHARE, after, before), variance };
  },
  'the same, with swapped seats'(dice, seeds) {
    const [luck, ...skills] = [between(dice, 0.3, 0.8), dice.float(), dice.float()];
    const deals = Array.from({ length: seeds }, () => happens(dice, luck));
    const [before, after] = skills.map((skill) => rowsOf(seeds, (seed) => swappedPair(dice, deals[seed], skill)));
    const gain = skills[1] - skills[0];
    const variance =
      (1 - luck) * (skills.reduce((total, skill) => total + (skill * (1 - skill)) / 2, 0) + luck * gain * gain);
    return { truth: (1 - luck) * gain, interval: intervalOf(SHARE, after, before), variance };
  },
  'paired change in a mean': shiftedMean('absolute', [0.5, 1]),
  'the same, when few games differ': shiftedMean('absolute', [0, 0.2]),
  'relative change in a mean': shiftedMean('relative', [0, 1]),
  'paired change in a median': shiftedQuantile(50, 'absolute'),
  'relative change in p90': shiftedQuantile(90, 'relative'),
  'paired change in a median of few values'(dice, seeds) {
    const scales = [between(dice, 2, 8), between(dice, 2, 8)];
    const luck = rowsOf(seeds, () => waiting(dice));
    const [before, after] = scales.map((scale) => luck.map(({ seed, value }) => row(seed, Math.floor(value * scale))));
    const truth = Math.floor(scales[1] * Math.LN2) - Math.floor(scales[0] * Math.LN2);
    return { truth, interval: intervalOf(MEDIAN, after, before) };
  },
  'unpaired change in a mean'(dice, seeds) {
    const factor = between(dice, 0.7, 1.3);
    const [before, after] = [rowsOf(seeds, () => length(dice)), rowsOf(seeds, () => factor * length(dice), seeds)];
    return {
      truth: 150 * (factor - 1),
      interval: intervalOf(MEAN, after, before),
      variance: 7500 * (1 + factor * factor),
    };
  },
};
