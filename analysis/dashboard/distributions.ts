import type { Gate, Judging } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import type { Sample } from '../gates/sample.ts';
import type { Scope } from '../scope/scope.ts';
import type { Distribution } from './data.ts';
import { histogramOf } from './histogram.ts';
import { samplesOf } from './measures.ts';
import type { Sampling } from './sampling.ts';

const MOST_DISTRIBUTIONS = 12;

interface Subject {
  name: string;
  expression: string;
  gate?: Gate;
}

export type DistributionSamples = (Omit<Distribution, 'discrete' | 'bins'> & { samples: Sample[] })[];

/** What gates measure, then the file's metrics, then the game's. Game length has charts of its own. */
function subjectsOf(scope: Scope, { gates, metrics }: Judging): Subject[] {
  const gated = gates
    .filter(({ statistic, by }) => (statistic.kind === 'mean' || statistic.kind === 'quantile') && by.length === 0)
    .map((gate): Subject => ({ name: gate.name, expression: gate.expression, gate }));
  const others = [...metrics, ...scope.queries.shape.perMatch.metrics]
    .filter(({ name }) => !gated.some(({ expression }) => foldCase(expression.trim()) === foldCase(name)))
    .map(({ name }): Subject => ({ name, expression: sqlName(name) }));
  return [...gated.filter(({ expression }) => foldCase(expression.trim()) !== 'turns'), ...others];
}

export async function readDistributionSamples(
  scope: Scope,
  judging: Judging,
  sampling: Sampling,
): Promise<DistributionSamples> {
  const found: DistributionSamples = [];
  for (const { name, expression, gate } of sampling.first(
    subjectsOf(scope, judging),
    MOST_DISTRIBUTIONS,
    'distributions',
  )) {
    const { where, atTurn, variant } = gate ?? {};
    const meaning = gate ? expression : judging.metrics.find((metric) => metric.name === name)?.expression;
    const thresholds = [gate?.atLeast, gate?.atMost].filter((limit) => limit !== undefined);
    found.push({
      name,
      detail: [meaning, atTurn === undefined ? '' : `at turn ${atTurn}`, where && `where ${where}`]
        .filter(Boolean)
        .join(' '),
      thresholds,
      samples: await samplesOf(scope, { statistic: { kind: 'mean' }, expression, where, atTurn, variant }),
    });
  }
  return found;
}

export function distributionsOf(all: DistributionSamples, variant: string): Distribution[] {
  return all.flatMap(({ samples, ...subject }) => {
    const tallies = (samples.find((sample) => sample.variant === variant)?.rows ?? [])
      .filter(({ value, exclusion }) => Number.isFinite(value) && exclusion !== 'ended early')
      .map(({ value, exclusion }) => ({ value, count: 1, marked: exclusion !== undefined }));
    return tallies.length > 0 ? [{ ...subject, ...histogramOf(tallies) }] : [];
  });
}
