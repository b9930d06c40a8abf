import { estimateChange } from '../../analysis/statistics/change.ts';
import { estimate } from '../../analysis/statistics/estimate.ts';
import { Rows } from '../../analysis/statistics/rows.ts';

/** Rows from each seed's value, or its list of values. */
export const observed = (values) =>
  Rows.of(values.flatMap((own, seed) => [own].flat().map((value) => ({ seed, match: seed, value, denominator: 1 }))));

const withInterval = (own) => ({ ...own, interval: own.intervalAt(0.95) });

export const estimateOf = (statistic, rows) => withInterval(estimate(statistic, rows));

export const changeIn = (statistic, before, after, options) =>
  withInterval(
    estimateChange(statistic, observed(before), observed(after), { change: 'absolute', paired: true, ...options }),
  );
