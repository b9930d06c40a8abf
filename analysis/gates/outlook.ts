import type { Band, Gate, Statistic } from '../../batch/experiment/experiment.ts';
import { beliefAfter, chanceOfAtLeast, normalReach } from '../statistics/distributions.ts';
import type { Observation } from '../statistics/estimate.ts';
import { distanceMargin, type Margin, type Rerun, tallyMargin } from '../statistics/margin.ts';
import type { Measurement, Reading } from './measurement.ts';
import { isAbove, isBelow, type Verdict, verdictOf } from './verdict.ts';

/** What other seeds would say. */
export interface Outlook {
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

/** The count of different values varies by about the root of how many were seen only once (Good and Turing). */
function distinctMargin(observations: readonly Observation[], gap: number, samples: number, rerun: Rerun): Margin {
  const counts = new Map<number, number>();
  for (const { value } of observations) counts.set(value, (counts.get(value) ?? 0) + 1);
  const once = [...counts.values()].filter((count) => count === 1).length;
  const reach = normalReach(rerun.confidence) * Math.sqrt(once * (1 - once / observations.length));
  return { ...distanceMargin({ gap: gap + 0.5, reach, samples }, { ...rerun, byInterval: false }), growth: Infinity };
}

function marginOf(statistic: Statistic, reading: Reading, limit: Limit, rerun: Rerun): Margin | undefined {
  const { value, interval, seeds, observations, samples = seeds } = reading;
  const { threshold, side, band } = limit;
  if (value === null) return undefined;
  const onRightSide = (share: number): number => (side > 0 ? share : 1 - share);

  if (observations && ['share', 'count', 'quantile'].includes(statistic.kind)) {
    if (statistic.kind === 'quantile') {
      const wrong = observations.reduce(
        (count, row) => count + Number(isBelow(row.value, band) || isAbove(row.value, band)),
        0,
      );
      const good = (observations.length - wrong) / observations.length;
      const needed = onRightSide(1 - statistic.percent / 100);
      return tallyMargin({ good, needed, samples, isQuantile: true }, rerun);
    }
    const whole = statistic.kind === 'count' ? observations.length : 1;
    const needed = onRightSide(threshold / whole);
    if (needed > 1 || needed <= 0) return { holds: Number(needed <= 0), breaks: Number(needed > 1), growth: 0 };
    return tallyMargin({ good: onRightSide(value / whole), needed, samples, isQuantile: false }, rerun);
  }

  const gap = side * (value - threshold);
  if (seeds < 2) return undefined;
  if (observations && statistic.kind === 'distinct') return distinctMargin(observations, gap, seeds, rerun);
  // A proportion at 0 or 1 has no reach on that side, so a value on its threshold looks toward the wrong one.
  const end = interval[gap >= 0 === side > 0 ? 0 : 1];
  return end === null ? undefined : distanceMargin({ gap, reach: Math.abs(end - value), samples: seeds }, rerun);
}

/** Up to two significant figures, since it is only a guide. */
function roundUp(count: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / unit - 1e-9) * unit;
}

/** How many times as many seeds would decide the gate the way that its value leans. */
function growthToDecide({ span, interval }: Measurement, band: Band, limits: Limit[], margins: Margin[][]): number {
  if (verdictOf(interval, band) !== 'inconclusive') return 0;
  if (verdictOf(span, band) === 'inconclusive') return Infinity;
  const broken = limits.findIndex((limit) => verdictOf(span, limit.band) === 'fail');
  return Math.max(1 + 1e-6, ...(broken < 0 ? margins.flat() : margins[broken]).map(({ growth }) => growth));
}

/** @param played How many seeds were played, eligible or not. */
export function outlookOf(gate: Gate, band: Band, measurement: Measurement, played: number, rerun: Rerun): Outlook {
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
