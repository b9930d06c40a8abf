import type { ChangeKind, Statistic } from '../../batch/experiment/experiment.ts';
import { ENDLESS_TURNS } from '../scope/rows.ts';
import { type ChangeEstimate, estimateChange } from '../statistics/change.ts';
import { type Estimate, effectiveSeeds, estimate, type Observation, sumsBySeed } from '../statistics/estimate.ts';
import type { Interval } from '../statistics/intervals.ts';
import { eligible, type Row, type Sample } from './sample.ts';
import type { Versus } from './versus.ts';

/** A statistic under one guess at how long the capped games would have run. */
export interface Reading extends Estimate {
  /** Left out for a change, which has two sets of rows. */
  observations?: readonly Observation[];
  /** The effective number of seeds among the observations. */
  samples?: number;
}

/** A statistic of a sample, allowing for games whose length is only a lower bound. */
export interface Measurement {
  /** With capped games as recorded. */
  value: number | null;
  /** Set when endless games would move the value, and only one way. */
  bound?: 'lower' | 'upper';
  /** Holds the interval of every reading. */
  interval: Interval;
  /** From the least to the greatest of the readings. */
  span: Interval;
  games: number;
  /** The eligible seeds, in the reading that has fewest. */
  seeds: number;
  /** The first takes capped games as recorded. */
  readings: Reading[];
  /** Set for a change: its first reading, in full. */
  change?: ChangeEstimate;
}

/** A figure that only the stand-in for "endless" made so large is not known, and one made so small is 0. */
function unlessEndless(figure: number | null, recorded: number | null): number | null {
  if (figure === null || figure === recorded) return figure;
  const extreme = Math.sqrt(ENDLESS_TURNS);
  if (Math.abs(figure) > extreme) return null;
  return Math.abs(figure) < 1 / extreme ? 0 : figure;
}

function furthest(pick: (...figures: number[]) => number, figures: (number | null)[]): number | null {
  const known = figures.map((figure) => unlessEndless(figure, figures[0]));
  return known.includes(null) ? null : pick(...(known as number[]));
}

/** Takes readings together. The first has capped games as recorded. */
export function combine(readings: Reading[], games: number): Measurement {
  const [{ value }] = readings;
  const facts = { value, games, readings, seeds: Math.min(...readings.map(({ seeds }) => seeds)) };
  if (value === null || readings.some((reading) => reading.value === null)) {
    return { ...facts, interval: [null, null], span: [null, null] };
  }
  // Each end comes from the readings that lie on its side, or level with the recorded one.
  const lower = readings.filter((reading) => (reading.value as number) <= value);
  const upper = readings.filter((reading) => (reading.value as number) >= value);
  const range = (endOf: (reading: Reading, end: 0 | 1) => number | null): Interval => [
    furthest(
      Math.min,
      lower.map((reading) => endOf(reading, 0)),
    ),
    furthest(
      Math.max,
      upper.map((reading) => endOf(reading, 1)),
    ),
  ];
  const [rises, falls] = [lower, upper].map((side) => side.length < readings.length);
  return {
    ...facts,
    bound: rises === falls ? undefined : rises ? 'lower' : 'upper',
    span: range((reading) => reading.value),
    interval: range((reading, end) => reading.interval[end]),
  };
}

export function measureSample(statistic: Statistic, sample: Sample, confidence: number): Measurement {
  const readings = [sample.rows, ...(sample.endless ? [sample.endless] : [])].map(eligible).map((observations) => {
    const sums = sumsBySeed(observations);
    return {
      ...estimate(statistic, observations, confidence, sums),
      observations,
      samples: effectiveSeeds(sums.bottoms),
    };
  });
  return combine(readings, readings[0].observations.length);
}

/** A sample's statistic, less that of the sample that it is judged against. */
export function measureChange(
  { statistic, change = 'absolute' }: { statistic: Statistic; change?: ChangeKind },
  sample: Sample,
  versus: Versus,
  confidence: number,
): Measurement {
  const between = (before: Row[], after: Row[]): ChangeEstimate =>
    estimateChange(statistic, eligible(before), eligible(after), { change, paired: versus.paired, confidence });
  const recorded = between(versus.rows, sample.rows);
  const { value, rows, bySeed } = recorded;
  // A match is a function of its set-up, so the same set-up changes nothing on any seed, played or not.
  if (versus.sameSetup && versus.paired && value === 0 && bySeed.every((seed) => seed.value === 0)) {
    return { ...combine([{ ...recorded, interval: [0, 0] }], rows), change: recorded };
  }
  // Two endless games do not cancel: either could be the longer. So the extremes have only one side endless.
  const extremes = [
    ...(sample.endless ? [between(versus.rows, sample.endless)] : []),
    ...(versus.endless ? [between(versus.endless, sample.rows)] : []),
  ];
  return { ...combine([recorded, ...extremes], rows), change: recorded };
}
