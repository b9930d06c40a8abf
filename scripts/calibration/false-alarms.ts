import { lineOf, movementOf } from '../../analysis/compare/movements.ts';
import type { JudgedSample, Versus } from '../../analysis/gates/measurement.ts';
import type { Row } from '../../analysis/statistics/rows.ts';
import { finishEffects, leverEffects } from '../../analysis/studies/levers.ts';
import type { Gate, Statistic } from '../../batch/experiment/experiment.ts';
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
  stalled,
  swappedPair,
  type Trial,
  untilDecided,
  waiting,
} from './made-up.ts';

const FIRST_SEEDS = 10;
const FACTIONS = 12;
const METRICS = 24;
const LEVERS = ['a', 'b', 'c'];

/** The truth lies on the threshold, which is the worst case, and either verdict counts as an error. */
function everDecides(gate: Gate, seeds: number, draw: () => number | number[]): boolean {
  return untilDecided(gate, [FIRST_SEEDS, 20 * seeds], draw).verdict !== 'inconclusive';
}

function kindsOf(dice: Random): [Statistic, () => number][] {
  return [
    [MEAN, () => length(dice)],
    [MEAN, () => dice.int(6)],
    [SHARE, () => happens(dice, 0.3)],
    [MEDIAN, () => length(dice)],
  ];
}

function anyMetricMoves(dice: Random, seeds: number): boolean {
  const kinds = kindsOf(dice);
  return Array.from({ length: METRICS }, (_, metric) => kinds[metric % kinds.length]).some(([statistic, draw]) => {
    const sample = sampleOf(rowsOf(seeds, draw, seeds), rowsOf(seeds, draw));
    return movementOf(lineOf(gateOn(statistic), sample, sample.versus as Versus), METRICS).moved;
  });
}

/** Each lever only reshuffles some games. */
function anyEffectIsClear(dice: Random, seeds: number): boolean {
  const mixes = Array.from({ length: 1 << LEVERS.length }, (_, mix) => String(mix));
  const reshuffled = dice.float();
  const effects = kindsOf(dice).flatMap(([statistic, draw]) => {
    const shared = Array.from({ length: seeds }, draw);
    const samples = mixes.map((variant) => ({
      ...sampleOf(rowsOf(seeds, (seed) => (happens(dice, reshuffled) ? draw() : shared[seed]))),
      variant,
    }));
    return leverEffects({ kind: 'levers', levers: LEVERS }, mixes, gateOn(statistic), samples);
  });
  return finishEffects(effects).some(({ clear }) => clear);
}

/** Every cell must be exactly even, so any interval that misses one half fails the gate. */
function anyCellFails(dice: Random, seeds: number): boolean {
  const cells: JudgedSample[] = [];
  for (let pair = 0; pair < (FACTIONS * (FACTIONS - 1)) / 2; pair++) {
    const wins = rowsOf(seeds, () => [happens(dice, 0.5), happens(dice, 0.5)]);
    const losses = wins.map(({ seed, value }) => row(seed, 1 - value));
    cells.push({ ...sampleOf(wins), group: `${pair}a` }, { ...sampleOf(losses), group: `${pair}b` });
  }
  const gate = gateOn(SHARE, { by: ['faction', 'opponent.faction'], atLeast: 0.5, atMost: 0.5, confidence: 0.95 });
  return judge(gate, cells).some(({ verdict }) => verdict === 'fail');
}

const passes = (gate: Gate, rows: Row[], before?: Row[]): boolean =>
  judge({ ...gate, confidence: 0.95 }, [sampleOf(rows, before)])[0].verdict === 'pass';

/** Each plays games about which there is nothing to report, and says whether something was reported. */
export const FALSE_ALARMS: Record<string, Trial> = {
  'until_decided, on a share'(dice, seeds) {
    const share = between(dice, 0.05, 0.95);
    return everDecides(gateOn(SHARE, { atLeast: share }), seeds, () => happens(dice, share));
  },
  'until_decided, on swapped seats'(dice, seeds) {
    const luck = between(dice, 0.3, 0.95);
    return everDecides(gateOn(SHARE, { atLeast: 0.5 }), seeds, () => swappedPair(dice, luck, 0.5));
  },
  'until_decided, on pooled matchups'(dice, seeds) {
    const share = between(dice, 0.05, 0.95);
    return everDecides(gateOn(SHARE, { atLeast: share }), seeds, () => [0, 1, 2, 3].map(() => happens(dice, share)));
  },
  'until_decided, on a mean': (dice, seeds) => everDecides(gateOn(MEAN, { atMost: 150 }), seeds, () => length(dice)),
  'until_decided, on a median': (dice, seeds) =>
    everDecides(gateOn(MEDIAN, { atMost: Math.LN2 }), seeds, () => waiting(dice)),
  'until_decided, on a change': (dice, seeds) =>
    everDecides(gateOn(MEAN, { atMost: 0, change: 'absolute' }), seeds, () => length(dice)),
  [`compare, ${METRICS} metrics on different seeds`]: anyMetricMoves,
  [`${LEVERS.length} idle levers, on 4 gates`]: anyEffectIsClear,
  [`a fair matrix of ${FACTIONS} factions`]: anyCellFails,
};

/** Each plays games that truly fail a gate, in a way that hides it, and says whether the gate passed. */
export const FALSE_PASSES: Record<string, Trial> = {
  'an unfair seat, whose losses stall'(dice, seeds) {
    const [wins, stalls] = [between(dice, 0.2, 0.4), dice.float()];
    const rows = rowsOf(seeds, () => happens(dice, wins)).flatMap((own) =>
      own.value === 0 && happens(dice, stalls) ? stalled(own.seed) : [own],
    );
    return passes(gateOn(MEAN, { atLeast: 0.4 }), rows);
  },
  'a collapse, whose worst games end early'(dice, seeds) {
    const collapsed = between(dice, 0.1, 0.95);
    const before = rowsOf(seeds, () => length(dice));
    const after = before.map((own): Row => (happens(dice, collapsed) ? { ...own, exclusion: 'ended early' } : own));
    return passes(gateOn(MEAN, { atLeast: -0.1, change: 'relative' }), after, before);
  },
};
