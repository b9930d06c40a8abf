import type { Measure } from '../../batch/experiment/experiment.ts';
import { statisticName } from '../gates/figure.ts';
import { SHOWN_CONFIDENCE } from '../gates/judge.ts';
import { measureChange } from '../gates/measurement.ts';
import type { Sample } from '../gates/sample.ts';
import type { Versus } from '../gates/versus.ts';
import { pValue } from '../statistics/change.ts';
import type { Movement } from './results.ts';

/** One line of a comparison: a statistic's rows on the second side, and on the first. */
export interface Pair {
  measure: Measure;
  sample: Sample;
  versus: Versus;
}

/** @param lines How many lines the comparison has. They share its risk (Bonferroni). */
export function movementOf({ measure, sample, versus }: Pair, lines: number): Movement {
  const alone = measureChange(measure, sample, versus, SHOWN_CONFIDENCE);
  const { interval } = measureChange(measure, sample, versus, 1 - (1 - SHOWN_CONFIDENCE) / lines);
  const [low, high] = interval;
  return {
    name: measure.name,
    variant: sample.variant,
    group: sample.group,
    statistic: statisticName(measure),
    from: alone.change?.from ?? null,
    to: alone.change?.to ?? null,
    change: alone.value,
    bound: alone.bound,
    interval,
    moved: (low !== null && low > 0) || (high !== null && high < 0),
    unadjusted_interval: alone.interval,
    p: pValue(alone, SHOWN_CONFIDENCE),
    samples: alone.seeds,
  };
}
