import type { Measure } from '../../batch/experiment/experiment.ts';
import type { Figure } from '../results.ts';
import type { Measurement } from './measurement.ts';
import type { Sample } from './sample.ts';

/** As a file spells it. */
export function statisticName({ statistic }: Measure): string {
  if (statistic.kind !== 'quantile') return statistic.kind;
  return statistic.percent === 50 ? 'median' : `p${statistic.percent}`;
}

export function figureOf(measure: Measure, sample: Sample, measurement: Measurement): Figure {
  return {
    name: measure.name,
    variant: sample.variant,
    group: sample.group,
    matchups: sample.matchups,
    statistic: statisticName(measure),
    expression:
      measure.denominator === undefined ? measure.expression : `${measure.expression} : ${measure.denominator}`,
    where: measure.where,
    value: measurement.value,
    bound: measurement.bound,
    interval: measurement.interval,
    games: measurement.games,
    excluded: sample.rows.size - measurement.games,
    samples: measurement.seeds,
  };
}
