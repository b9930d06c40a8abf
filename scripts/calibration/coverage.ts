import type { Row } from '../../analysis/gates/sample.ts';
import type { Interval } from '../../analysis/statistics/intervals.ts';
import { survivalCurve } from '../../analysis/statistics/survival.ts';
import type { ChangeKind, Statistic } from '../../batch/experiment/experiment.ts';
import type { Random } from '../../sim/core/random.ts';
import {
  between,
  gateOn,
  happens,
  judge,
  length,
  MEAN,
  MEDIAN,
  row,
  rowsOf,
  SHARE,
  sampleOf,
  type Trial,
  waiting,
} from './made-up.ts';

const holds = ([low, high]: Interval, truth: number): boolean =>
  (low ?? -Infinity) <= truth && truth <= (high ?? Infinity);

function covers(statistic: Statistic, truth: number, rows: Row[], before?: Row[], change?: ChangeKind): boolean {
  const gate = gateOn(statistic, { change: before && (change ?? 'absolute') });
  return holds(judge(gate, [sampleOf(rows, before)])[0].interval, truth);
}

/** The same seeds after a change that plays some of them anew, and leaves the rest as they were. */
function replayed(dice: Random, before: Row[], chance: number, anew: () => number): Row[] {
  return before.map(({ seed, value }) => row(seed, happens(dice, chance) ? anew() : value));
}

function shiftedQuantile(percent: number, change: ChangeKind): Trial {
  return (dice, seeds) => {
    const [factor, redrawn] = [between(dice, 0.7, 1.3), dice.float()];
    const before = rowsOf(seeds, () => waiting(dice));
    const after = replayed(dice, before, redrawn, () => waiting(dice)).map(({ seed, value }) =>
      row(seed, value * factor),
    );
    const truth = (factor - 1) * (change === 'relative' ? 1 : -Math.log(1 - percent / 100));
    return covers({ kind: 'quantile', percent }, truth, after, before, change);
  };
}

function shiftedMean(change: ChangeKind, [fewest, most]: [number, number]): Trial {
  return (dice, seeds) => {
    const [factor, redrawn] = [between(dice, 0.7, 1.3), between(dice, fewest, most)];
    const before = rowsOf(seeds, () => length(dice));
    const after = replayed(dice, before, redrawn, () => factor * length(dice));
    return covers(MEAN, redrawn * (factor - 1) * (change === 'relative' ? 1 : 150), after, before, change);
  };
}

/** Each draws a true value and some games, and says whether the 95% interval holds that value. */
export const COVERAGE: Record<string, Trial> = {
  share(dice, seeds) {
    const share = dice.float();
    return covers(
      SHARE,
      share,
      rowsOf(seeds, () => happens(dice, share)),
    );
  },
  'share, with rotations that agree'(dice, seeds) {
    const share = dice.float();
    const rows = rowsOf(seeds, () => happens(dice, share));
    return covers(
      SHARE,
      share,
      rows.flatMap((first) => [first, { ...first, rotation: 1 }]),
    );
  },
  'mean of points'(dice, seeds) {
    const [wins, draws] = [dice.float(), between(dice, 0, 0.2)];
    const rows = rowsOf(seeds, () => (happens(dice, draws) ? 0.5 : happens(dice, wins)));
    return covers(MEAN, draws / 2 + (1 - draws) * wins, rows);
  },
  'mean of lengths': (dice, seeds) =>
    covers(
      MEAN,
      150,
      rowsOf(seeds, () => length(dice)),
    ),
  'mean of a count that is mostly 0'(dice, seeds) {
    const chance = between(dice, 0.01, 0.3);
    return covers(
      MEAN,
      2 * chance,
      rowsOf(seeds, () => happens(dice, chance) * (1 + dice.int(3))),
    );
  },
  ratio(dice, seeds) {
    const rate = between(dice, 0.1, 5);
    const rows = rowsOf(seeds, () => length(dice)).map(({ seed, value }) =>
      row(seed, value * rate * between(dice, 0, 2), value),
    );
    return covers({ kind: 'ratio' }, rate, rows);
  },
  'median to p95'(dice, seeds) {
    const percent = 50 + dice.int(46);
    return covers(
      { kind: 'quantile', percent },
      -Math.log(1 - percent / 100),
      rowsOf(seeds, () => waiting(dice)),
    );
  },
  'survival, with games capped at random'(dice, seeds) {
    const turn = between(dice, 0.1, 1.5);
    const lengths = Array.from({ length: seeds }, () => {
      const [end, cap] = [waiting(dice), 4 * waiting(dice)];
      return { turns: Math.min(end, cap), capped: cap < end };
    });
    const step = survivalCurve(lengths).findLast((each) => each.turn <= turn);
    return holds(step?.interval ?? [null, null], Math.exp(-turn));
  },
  'paired change in a share'(dice, seeds) {
    const [first, second, redrawn] = [dice.float(), dice.float(), dice.float()];
    const before = rowsOf(seeds, () => happens(dice, first));
    const after = replayed(dice, before, redrawn, () => happens(dice, second));
    return covers(SHARE, redrawn * (second - first), after, before);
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
    return covers(MEDIAN, Math.floor(scales[1] * Math.LN2) - Math.floor(scales[0] * Math.LN2), after, before);
  },
  'unpaired change in a mean'(dice, seeds) {
    const factor = between(dice, 0.7, 1.3);
    const after = rowsOf(seeds, () => factor * length(dice), seeds);
    return covers(
      MEAN,
      150 * (factor - 1),
      after,
      rowsOf(seeds, () => length(dice)),
    );
  },
};
