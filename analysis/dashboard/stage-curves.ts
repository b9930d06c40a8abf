import type { Judging } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { SHOWN_CONFIDENCE } from '../gates/judge.ts';
import { measureSample } from '../gates/measurement.ts';
import { eligible, GROUP_SEPARATOR } from '../gates/sample.ts';
import type { Verdict } from '../gates/verdict.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { freeNames, seatsAtStages } from '../scope/stages.ts';
import type { Interval } from '../statistics/intervals.ts';
import { chartedVariants, matchesOf, samplesOf } from './measures.ts';
import type { Sampling } from './sampling.ts';

const MOST_STAGES = 200;
const MOST_LINES = 8;
const MOST_METRICS = 20;

export interface StagePoint {
  stage: string;
  value: number | null;
  interval: Interval;
  gate?: Pick<GateResult, 'at_least' | 'at_most'> & { verdict: Verdict };
}

export interface StageCurve {
  name: string;
  isShare: boolean;
  lines: { name: string; points: StagePoint[] }[];
}

/** How things go over the stages of a campaign. */
export interface StageCurves {
  /** In the order of play. */
  stages: string[];
  /** The mean value of the stages' events, where they have one, by variant. */
  result?: StageCurve;
  /** Medians and quartiles at each stage's end, by variant. */
  metrics: StageCurve[];
  /** The gates that are grouped by stage. */
  gates: StageCurve[];
}

async function readResult(scope: Scope, variants: readonly string[]): Promise<StageCurve | undefined> {
  const samples = await samplesOf(scope, { statistic: { kind: 'mean' }, expression: 'stage_value', by: ['stage'] });
  if (samples.every(({ rows }) => eligible(rows).length === 0)) return undefined;
  const isShare = samples.every(({ rows }) => eligible(rows).every(({ value }) => value === 0 || value === 1));
  const lines = variants.map((name) => ({
    name,
    points: samples
      .filter(({ variant }) => variant === name)
      .map((sample): StagePoint => {
        const { value, interval } = measureSample({ kind: isShare ? 'share' : 'mean' }, sample, SHOWN_CONFIDENCE);
        return { stage: sample.group ?? '', value, interval };
      }),
  }));
  return { name: isShare ? 'Share of stages won' : 'Mean value of each stage', isShare, lines };
}

async function readMetrics(scope: Scope, variants: readonly string[], sampling: Sampling): Promise<StageCurve[]> {
  const names = sampling.first(scope.queries.seatNumbers, MOST_METRICS, 'metrics over stages');
  const rows = seatsAtStages(scope.queries, { mentions: new Set(names.map(foldCase)) });
  const quartiles = [...names.map(sqlName), '"#length"'].map(
    (column) => `coalesce(quantile_cont(${column}::DOUBLE, [0.25, 0.5, 0.75]), [NULL, NULL, NULL])`,
  );
  const curves = [...names, 'turns taken'].map((name): StageCurve => ({ name, isShare: false, lines: [] }));
  for (const name of variants) {
    const found = await scope.store.all<{ stage: string; figures: (number | null)[][] }>(
      `SELECT "#name" AS stage, [${quartiles.join(', ')}] AS figures
       FROM (${rows}) SEMI JOIN ${matchesOf(scope.batch, name)} USING (match_id) GROUP BY "#name" ORDER BY "#name"`,
    );
    for (const [index, { lines }] of curves.entries()) {
      const points = found.map(({ stage, figures: { [index]: figures } }): StagePoint => {
        const [low, value, high] = figures;
        return { stage, value, interval: [low, high] };
      });
      lines.push({ name, points });
    }
  }
  return curves;
}

function gateCurve(name: string, results: readonly GateResult[], stages: readonly string[]): StageCurve {
  const lines = new Map<string, StagePoint[]>();
  const padded = (text = ''): string => GROUP_SEPARATOR + text + GROUP_SEPARATOR;
  for (const { variant, group, value, interval, verdict, at_least, at_most } of results) {
    const stage = stages.find((other) => padded(group).includes(padded(other)));
    if (stage === undefined) continue;
    const rest = padded(group).replace(padded(stage), GROUP_SEPARATOR).slice(1, -1);
    const line = [...new Set([variant, rest])].filter(Boolean).join(' · ');
    lines.set(line, [...(lines.get(line) ?? []), { stage, value, interval, gate: { verdict, at_least, at_most } }]);
  }
  const isShare = results.every(({ statistic }) => statistic === 'share');
  return { name, isShare, lines: [...lines].slice(0, MOST_LINES).map(([line, points]) => ({ name: line, points })) };
}

/** Undefined for a game that reports no stages. */
export async function readStageCurves(
  scope: Scope,
  { gates }: Judging,
  results: readonly GateResult[],
  sampling: Sampling,
): Promise<StageCurves | undefined> {
  const played = await scope.store.all<{ stage: string }>(
    `SELECT "#name" AS stage FROM (${seatsAtStages(scope.queries, { mentions: new Set() })})
     GROUP BY "#name" ORDER BY avg("#stage"), "#name"`,
  );
  if (played.length < 2) return undefined;
  const stages = sampling.first(played, MOST_STAGES, 'stages').map(({ stage }) => stage);
  const variants = sampling.first(chartedVariants(scope.batch), MOST_LINES, 'variants over stages');
  const isOurs = freeNames(scope.queries, ['stage']).length > 0;
  const byStage = gates.filter(({ by }) => isOurs && by.map(foldCase).includes('stage'));
  const resultsOf = (name: string): GateResult[] => results.filter((result) => result.name === name);
  return {
    stages,
    result: isOurs ? await readResult(scope, variants) : undefined,
    metrics: await readMetrics(scope, variants, sampling),
    gates: byStage.map(({ name }) => gateCurve(name, resultsOf(name), stages)),
  };
}
