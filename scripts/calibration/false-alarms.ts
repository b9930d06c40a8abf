import { movementOf } from '../../analysis/compare/movements.ts';
import { findInGames } from '../../analysis/findings/find.ts';
import type { Row } from '../../analysis/gates/sample.ts';
import type { JudgedSample, Versus } from '../../analysis/gates/versus.ts';
import type { Gate, Statistic } from '../../batch/experiment/experiment.ts';
import { looksOf } from '../../batch/experiment/until-decided.ts';
import type { Random } from '../../sim/core/random.ts';
import { fairGames } from '../fair-games.ts';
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

const FIRST_LOOK = 10;
const FACTIONS = 12;
const METRICS = 24;

/** The truth lies on the threshold, which is the worst case, and either verdict counts as an error. */
function everDecides(gate: Gate, seeds: number, draw: () => number): boolean {
  const looks = looksOf({ seeds: [[1, FIRST_LOOK]], untilDecided: { maxSeeds: 20 * seeds } });
  const [rows, before]: Row[][] = [[], []];
  return looks.some((count) => {
    for (let seed = rows.length; seed < count; seed++) {
      rows.push(row(seed, draw()));
      if (gate.change) before.push(row(seed, draw()));
    }
    const sample = sampleOf(rows, gate.change && before);
    return judge({ ...gate, confidence: 0.95 }, [sample], looks)[0].verdict !== 'inconclusive';
  });
}

function anyMetricMoves(dice: Random, seeds: number): boolean {
  const kinds: [Statistic, () => number][] = [
    [MEAN, () => length(dice)],
    [MEAN, () => dice.int(6)],
    [SHARE, () => happens(dice, 0.3)],
    [MEDIAN, () => length(dice)],
  ];
  return Array.from({ length: METRICS }, (_, metric) => kinds[metric % kinds.length]).some(([statistic, draw]) => {
    const sample = sampleOf(rowsOf(seeds, draw, seeds), rowsOf(seeds, draw));
    return movementOf({ measure: gateOn(statistic), sample, versus: sample.versus as Versus }, METRICS).moved;
  });
}

/** Every cell must be exactly even, so any interval that misses one half fails the gate. */
function anyCellFails(dice: Random, seeds: number): boolean {
  const cells: JudgedSample[] = [];
  for (let pair = 0; pair < (FACTIONS * (FACTIONS - 1)) / 2; pair++) {
    const wins = rowsOf(seeds, () => happens(dice, 0.5));
    const losses = wins.map(({ seed, value }) => row(seed, 1 - value));
    cells.push({ ...sampleOf(wins), group: `${pair}a` }, { ...sampleOf(losses), group: `${pair}b` });
  }
  const gate = gateOn(SHARE, { by: ['faction', 'opponent.faction'], atLeast: 0.5, atMost: 0.5, confidence: 0.95 });
  return judge(gate, cells).some(({ verdict }) => verdict === 'fail');
}

/** Each plays games about which there is nothing to report, and says whether something was reported. */
export const FALSE_ALARMS: Record<string, Trial> = {
  'until_decided, on a share'(dice, seeds) {
    const share = between(dice, 0.05, 0.95);
    return everDecides(gateOn(SHARE, { atLeast: share }), seeds, () => happens(dice, share));
  },
  'until_decided, on a mean': (dice, seeds) => everDecides(gateOn(MEAN, { atMost: 150 }), seeds, () => length(dice)),
  'until_decided, on a median': (dice, seeds) =>
    everDecides(gateOn(MEDIAN, { atMost: Math.LN2 }), seeds, () => waiting(dice)),
  'until_decided, on a change': (dice, seeds) =>
    everDecides(gateOn(MEAN, { atMost: 0, change: 'absolute' }), seeds, () => length(dice)),
  [`compare, ${METRICS} metrics on different seeds`]: anyMetricMoves,
  [`a fair matrix of ${FACTIONS} factions`]: anyCellFails,
  'findings on a fair game': (dice, seeds) =>
    findInGames(fairGames(seeds, 2, dice), 'base', 'score', 1).findings.length > 0,
};
