import type { Measure } from '../../batch/experiment/experiment.ts';
import { dropoutsOf, movedDropouts } from '../gates/dropouts.ts';
import { statisticName } from '../gates/figure.ts';
import { combine, type Estimates, estimateVersus, SHOWN_CONFIDENCE, type Versus } from '../gates/measurement.ts';
import type { Sample } from '../gates/sample.ts';
import { pValue } from '../statistics/change.ts';
import { sharedAmong } from '../statistics/effects.ts';
import { type Interval, leavesOutZero } from '../statistics/intervals.ts';
import type { Movement } from './results.ts';

/** One line of a comparison. It keeps no rows, so that all the lines can be counted before any gets its interval. */
export interface Line extends Pick<Movement, 'name' | 'variant' | 'group' | 'statistic' | 'note'> {
  estimates: Estimates;
}

/** @param isGate A metric may well be missing from most games, so only a shift in that share stands against it. */
export function lineOf(measure: Measure, sample: Sample, versus: Versus, isGate = false): Line {
  const dropouts = isGate ? dropoutsOf(sample, versus) : movedDropouts(sample.rows, versus);
  return {
    name: measure.name,
    variant: sample.variant,
    group: sample.group,
    statistic: statisticName(measure),
    note: sample.vanishedFrom ? `Only ${sample.vanishedFrom} has this group.` : dropouts?.note,
    estimates: estimateVersus({ statistic: measure.statistic }, sample, versus),
  };
}

/** @param lines How many lines the comparison has. They share its risk (Bonferroni). */
export function movementOf({ estimates, note, ...names }: Line, lines: number): Movement {
  const alone = combine(estimates, SHOWN_CONFIDENCE);
  const unless = (interval: Interval): Interval => (note ? [null, null] : interval);
  const interval = unless(combine(estimates, sharedAmong(SHOWN_CONFIDENCE, lines)).interval);
  return {
    ...names,
    from: alone.change?.from ?? null,
    to: alone.change?.to ?? null,
    change: alone.value,
    bound: alone.bound,
    interval,
    moved: leavesOutZero(interval),
    unadjusted_interval: unless(alone.interval),
    p: pValue({ ...alone, interval: unless(alone.interval) }, SHOWN_CONFIDENCE),
    samples: alone.seeds,
    note,
  };
}
