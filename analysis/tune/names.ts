// A gate on content, as tune reads it: each name's figure, pooled over the rounds that a setting has played.
import type { ContentStatistic, Gate } from '../../batch/experiment/experiment.ts';
import { figureOfName } from '../content/gates.ts';
import type { NameEstimate } from '../content/table.ts';
import { bandOf, verdictOf } from '../gates/verdict.ts';
import { normalCritical } from '../statistics/distributions.ts';
import { shrink } from '../statistics/shrinkage.ts';
import type { Observation, Target } from './candidate.ts';

const READ_AT = 0.8;

/** An estimate with its standard error. */
export interface Noisy {
  value: number;
  error: number;
}

/** Weighted by the inverses of their variances. */
export function pooled(all: readonly Noisy[]): Noisy {
  const weight = all.reduce((total, { error }) => total + error ** -2, 0);
  return {
    value: all.reduce((total, { value, error }) => total + value * error ** -2, 0) / weight,
    error: weight ** -0.5,
  };
}

/** By name, with any earlier figures. A lift is as it was before shrinking. */
export function withNames(
  statistic: ContentStatistic,
  names: readonly NameEstimate[],
  earlier?: ReadonlyMap<string, Noisy>,
): Map<string, Noisy> {
  const all = new Map(earlier);
  for (const own of names) {
    const figure = figureOfName(statistic, own);
    if (!figure) continue;
    const [low, high] = figure.intervalAt(READ_AT);
    const noisy =
      statistic === 'lift' && own.lift
        ? own.lift
        : { value: figure.value, error: (high - low) / 2 / normalCritical(READ_AT) };
    all.set(own.name, pooled([noisy, ...(all.has(own.name) ? [all.get(own.name) as Noisy] : [])]));
  }
  return all;
}

/** For each side of the gate, how far the worst name is beyond its threshold. */
export function observeNames(gate: Gate, names: ReadonlyMap<string, Noisy>, target: Target): Observation[] {
  const figures = [...names.values()];
  const [raw, errors] = [figures.map(({ value }) => value), figures.map(({ error }) => error)];
  const values = gate.content?.statistic === 'lift' ? shrink(raw, errors) : raw;
  return (['atLeast', 'atMost'] as const).flatMap((side) => {
    const excesses = [...names.keys()].flatMap((name, at) => {
      const limit = bandOf(gate, name)[side];
      return limit === undefined
        ? []
        : { value: side === 'atMost' ? values[at] - limit : limit - values[at], error: errors[at] };
    });
    if (excesses.length === 0) return [];
    const worst = excesses.reduce((a, b) => (b.value > a.value ? b : a));
    return {
      target: { ...target, key: `${target.key} ${side}`, atLeast: undefined, atMost: 0 },
      ...worst,
      holds: worst.value <= 0,
      isOfMany: true,
    };
  });
}

/** Whether every name's interval lies within its thresholds. */
export function namesHold(gate: Gate, names: ReadonlyMap<string, Noisy>, confidence: number): boolean {
  const critical = normalCritical(confidence);
  return [...names].every(
    ([name, { value, error }]) =>
      verdictOf([value - critical * error, value + critical * error], bandOf(gate, name)) === 'pass',
  );
}
