import type { Gate, Judging } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import type { Sample } from '../gates/sample.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { Rows } from '../statistics/rows.ts';
import type { Distribution } from './data.ts';
import { histogramOf, type Tally } from './histogram.ts';
import { type Omissions, urgencyOf } from './omissions.ts';
import { samplesOf } from './queries.ts';

const MOST_DISTRIBUTIONS = 12;

interface Subject {
  name: string;
  expression: string;
  gate?: Gate;
}

export type DistributionSamples = (Omit<Distribution, 'discrete' | 'bins' | 'markedAs'> & { samples: Sample[] })[];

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
  results: readonly GateResult[],
  omissions: Omissions,
): Promise<DistributionSamples> {
  const subjects = omissions.limit(
    ['distributions'],
    subjectsOf(scope, judging),
    MOST_DISTRIBUTIONS,
    'distributions, those of failed gates first',
    ({ name }) => name,
    ({ gate }) => urgencyOf(results.filter(({ name }) => name === gate?.name)),
  );
  const found: DistributionSamples = [];
  for (const { name, expression, gate } of subjects) {
    const { where, atTurn, variant } = gate ?? {};
    const meaning = gate ? expression : judging.metrics.find((metric) => metric.name === name)?.expression;
    // The limits of a change say nothing of the values themselves.
    const thresholds = (gate?.change ? [] : [gate?.atLeast, gate?.atMost]).filter((limit) => limit !== undefined);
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
    const rows = samples.find((sample) => sample.variant === variant)?.rows ?? new Rows();
    // Had such a game been played out, its value could be another.
    const undecided = new Set<number>();
    for (const row = rows.cursor(); row.next(); ) if (row.ending) undecided.add(row.match);
    const tallies: Tally[] = [];
    const marks = new Set<string>();
    rows.forEach(({ value, exclusion, match }) => {
      if (!Number.isFinite(value) || exclusion === 'ended early') return;
      const mark = exclusion ? 'left out' : undecided.has(match) && 'undecided';
      if (mark) marks.add(mark);
      tallies.push({ value, count: 1, marked: mark !== false });
    });
    const markedAs = [...marks].sort().join(' or ');
    return tallies.length > 0 ? [{ ...subject, ...histogramOf(tallies), markedAs }] : [];
  });
}
