import type { Statistic } from '../../batch/experiment/experiment.ts';
import { ENDLESS_TURNS } from '../scope/rows.ts';
import { type Estimate, estimate } from '../statistics/estimate.ts';
import type { Interval } from '../statistics/intervals.ts';
import { eligible, type Sample } from './sample.ts';

/** A statistic of a sample, allowing for games whose length is only a lower bound. */
export interface Measurement {
  /** With capped games as recorded. */
  value: number | null;
  /** Set when endless games would move the value. */
  bound?: 'lower' | 'upper';
  /** Holds the interval of both readings. */
  interval: Interval;
  /** From the lesser to the greater of the two readings. */
  span: Interval;
  games: number;
  /** The eligible seeds, in the reading that has fewer. */
  seeds: number;
}

/** A figure that only the stand-in for "endless" made so large is not known, and one made so small is 0. */
function unlessEndless(figure: number | null, recorded: number | null): number | null {
  if (figure === null || figure === recorded) return figure;
  const extreme = Math.sqrt(ENDLESS_TURNS);
  if (Math.abs(figure) > extreme) return null;
  return Math.abs(figure) < 1 / extreme ? 0 : figure;
}

function widest(pick: (a: number, b: number) => number, a: number | null, b: number | null): number | null {
  return a === null || b === null ? null : pick(a, b);
}

function combine(recorded: Estimate, endless: Estimate): Pick<Measurement, 'bound' | 'interval' | 'span'> {
  if (recorded.value === null || endless.value === null) return { interval: [null, null], span: [null, null] };
  const far = unlessEndless(endless.value, recorded.value);
  const [low, high] = recorded.interval;
  const [endlessLow, endlessHigh] = endless.interval.map((end, index) => unlessEndless(end, recorded.interval[index]));
  const both: Interval = [widest(Math.min, low, endlessLow), widest(Math.max, high, endlessHigh)];
  if (endless.value > recorded.value) return { bound: 'lower', span: [recorded.value, far], interval: [low, both[1]] };
  if (endless.value < recorded.value) return { bound: 'upper', span: [far, recorded.value], interval: [both[0], high] };
  return { span: [recorded.value, recorded.value], interval: both };
}

export function measureSample(statistic: Statistic, sample: Sample, confidence: number): Measurement {
  const rows = eligible(sample.rows);
  const recorded = estimate(statistic, rows, confidence);
  const { value, interval, seeds } = recorded;
  if (!sample.endless) return { value, interval, span: [value, value], games: rows.length, seeds };
  const endless = estimate(statistic, eligible(sample.endless), confidence);
  return { value, ...combine(recorded, endless), games: rows.length, seeds: Math.min(seeds, endless.seeds) };
}
