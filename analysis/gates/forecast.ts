import type { Band, Gate, Statistic } from '../../batch/experiment/experiment.ts';
import { beliefAfter, chanceOfAtLeast, normalCritical } from '../statistics/distributions.ts';
import { roundUp } from '../statistics/effects.ts';
import { distanceMargin, type Margin, type Rerun, tallyMargin } from '../statistics/margin.ts';
import type { Measurement, Reading } from './measurement.ts';
import { isAbove, isBelow, type Verdict, verdictOf } from './verdict.ts';

/** What other seeds would say. */
export interface Forecast {
  /** The chance of each verdict on fresh seeds. */
  chances?: Record<Verdict, number>;
  /** About how many seeds would take the interval clear of the thresholds. */
  seedsNeeded?: number;
}

/** One threshold: the least that a value may be (1), or the most (-1). */
interface Limit {
  threshold: number;
  side: 1 | -1;
  band: Band;
}

function limitsOf({ atLeast, atMost }: Band): Limit[] {
  const limits: Limit[] = [];
  if (atLeast !== undefined) limits.push({ threshold: atLeast, side: 1, band: { atLeast } });
  if (atMost !== undefined) limits.push({ threshold: atMost, side: -1, band: { atMost } });
  return limits;
}

function quantileMargin(percent: number, { ascending = [], trials = 0 }: Reading, limit: Limit, rerun: Rerun): Margin {
  let good = 0;
  for (const own of ascending) good += Number(!isBelow(own, limit.band) && !isAbove(own, limit.band));
  const needed = limit.side > 0 ? 1 - percent / 100 : percent / 100;
  return tallyMargin({ good: good / ascending.length, needed, samples: trials, isQuantile: true }, rerun);
}

function marginOf(statistic: Statistic, reading: Reading, limit: Limit, rerun: Rerun): Margin | undefined {
  const { value, interval, seeds, whole, trials, error } = reading;
  const { threshold, side } = limit;
  if (value === null) return undefined;
  if (statistic.kind === 'quantile' && trials) return quantileMargin(statistic.percent, reading, limit, rerun);
  if (whole && trials) {
    const onRightSide = (own: number): number => (side * whole > 0 ? own / whole : 1 - own / whole);
    const needed = onRightSide(threshold);
    if (needed > 1 || needed <= 0) return { holds: Number(needed <= 0), breaks: Number(needed > 1), growth: 0 };
    return tallyMargin({ good: onRightSide(value), needed, samples: trials, isQuantile: false }, rerun);
  }

  const gap = side * (value - threshold);
  if (seeds < 2) return undefined;
  if (error !== undefined) {
    const distance = { gap: gap + 0.5, halfWidth: normalCritical(rerun.confidence) * error, samples: seeds };
    return { ...distanceMargin(distance, { ...rerun, byInterval: false }), growth: Infinity };
  }
  // A proportion at 0 or 1 has no margin on that side, so a value on its threshold looks toward the wrong one.
  const end = interval[gap >= 0 === side > 0 ? 0 : 1];
  return end === null ? undefined : distanceMargin({ gap, halfWidth: Math.abs(end - value), samples: seeds }, rerun);
}

/** How many times as many seeds would decide the gate the way that its value leans. */
function growthToDecide({ span, interval }: Measurement, band: Band, limits: Limit[], margins: Margin[][]): number {
  if (verdictOf(interval, band) !== 'inconclusive') return 0;
  if (verdictOf(span, band) === 'inconclusive') return Infinity;
  const broken = limits.findIndex((limit) => verdictOf(span, limit.band) === 'fail');
  return Math.max(1 + 1e-6, ...(broken < 0 ? margins.flat() : margins[broken]).map(({ growth }) => growth));
}

/** @param played How many seeds were played, eligible or not. */
export function forecastOf(gate: Gate, band: Band, measurement: Measurement, played: number, rerun: Rerun): Forecast {
  const { readings, seeds } = measurement;
  const limits = limitsOf(band);
  if (limits.length === 0 || played === 0) return {};
  const found = limits.map((limit) => readings.map((reading) => marginOf(gate.statistic, reading, limit, rerun)));
  if (found.flat().includes(undefined)) return {};
  const margins = found as Margin[][];

  // Every reading must agree on a threshold. They move together, so the least likely one sets the chance.
  const agreed = (outcome: 'holds' | 'breaks'): number[] =>
    margins.map((ofLimit) => Math.min(...ofLimit.map((margin) => margin[outcome])));
  const canLoseSeeds = gate.where !== undefined || seeds < played;
  const fresh = Math.round(played * rerun.scale);
  const enough = canLoseSeeds
    ? chanceOfAtLeast(gate.minGames, fresh, beliefAfter(seeds / played, played))
    : Number(fresh >= gate.minGames);
  const pass =
    enough *
    Math.max(
      0,
      agreed('holds').reduce((chance, holds) => chance - (1 - holds), 1),
    );
  const fail =
    enough *
    Math.min(
      1,
      agreed('breaks').reduce((chance, breaks) => chance + breaks, 0),
    );

  const growth = Math.max(growthToDecide(measurement, band, limits, margins), gate.minGames / seeds);
  return {
    chances: { pass, fail, inconclusive: Math.max(0, 1 - pass - fail) },
    seedsNeeded: growth > 1 && growth < Infinity ? roundUp(played * growth) : undefined,
  };
}
