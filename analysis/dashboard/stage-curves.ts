import type { Judging } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { storedTableOf } from '../../batch/store/layout.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import { STAGE_EVENT } from '../../sim/core/game.ts';
import { measure, SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import { GROUP_SEPARATOR } from '../gates/read-rows.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { freeNames, seatsAtStages } from '../scope/stages.ts';
import { tableIn, type Window } from '../scope/windows.ts';
import type { ChartedGames } from './charted-games.ts';
import type { StageCurve, StageCurves, StagePoint } from './data.ts';
import { type Omissions, urgencyOf } from './omissions.ts';
import { queryGathered, samplesOf, tally } from './queries.ts';

const MOST_STAGES = 200;
const MOST_LINES = 8;
const MOST_METRICS = 40;
/** Over all variants. */
const MOST_SEATS_SAMPLED = 10_000;

async function readResult(scope: Scope, variants: readonly string[]): Promise<StageCurve | undefined> {
  const samples = await samplesOf(scope, { statistic: { kind: 'mean' }, expression: 'stage_value', by: ['stage'] });
  if (samples.every(({ rows }) => rows.eligible === 0)) return undefined;
  const isShare = samples.every(({ rows }) => rows.filter(({ value }) => value !== 0 && value !== 1).eligible === 0);
  const lines = variants.map((name) => ({
    name,
    points: samples
      .filter(({ variant }) => variant === name)
      .map((sample): StagePoint => {
        const { value, interval } = measure(
          { statistic: { kind: isShare ? 'share' : 'mean' } },
          sample,
          SHOWN_CONFIDENCE,
        );
        return { stage: sample.group ?? '', value, interval };
      }),
  }));
  return { name: isShare ? 'Share of stages won' : 'Mean value of each stage', isShare, lines };
}

async function readMetrics(
  charted: ChartedGames,
  windows: readonly Window[],
  variants: readonly string[],
  order: readonly string[],
  omissions: Omissions,
): Promise<StageCurve[]> {
  const { scope } = charted;
  const names = omissions.limit(
    ['stages'],
    scope.queries.seatNumbers,
    MOST_METRICS,
    'metrics, those that gates use first',
    String,
    (name) => order.indexOf(name),
  );
  const columns = [...names.map(sqlName), '"#length"'];
  const quartiles = columns.map(
    (column) => `coalesce(quantile_cont(${column}::DOUBLE, [0.25, 0.5, 0.75]), [NULL, NULL, NULL])`,
  );
  const found = await queryGathered<{ variant: string; stage: string; figures: (number | null)[][] }>(
    scope,
    windows,
    (window) => `
      SELECT "#variant", "#name", ${columns.join(', ')}
      FROM (${seatsAtStages(scope.queries, { mentions: new Set(names.map(foldCase)), window })})
      JOIN (SELECT match_id, variant AS "#variant" FROM ${charted.matchesIn(window)}) USING (match_id)`,
    `SELECT "#variant" AS variant, "#name" AS stage, [${quartiles.join(', ')}] AS figures
     FROM gathered GROUP BY 1, 2 ORDER BY 2`,
  );
  return [...names, 'turns taken'].map((name, index) => ({
    name,
    isShare: false,
    lines: variants.map((line) => ({
      name: line,
      points: found
        .filter(({ variant }) => variant === line)
        .map(({ stage, figures: { [index]: figures } }): StagePoint => {
          const [low, value, high] = figures;
          return { stage, value, interval: [low, high] };
        }),
    })),
  }));
}

async function variantsWithStages(charted: ChartedGames): Promise<string[]> {
  const { scope, eventWeight, variants } = charted;
  const found = await tally<{ variant: string }>(
    scope,
    eventWeight,
    (window) => `
      SELECT variant FROM ${charted.matchesIn(window)}
      SEMI JOIN (FROM ${tableIn(scope.batch.id, 'events', window)} WHERE kind = ${sqlText(STAGE_EVENT)}) USING (match_id)`,
  );
  return variants.filter((name) => found.some(({ variant }) => variant === name));
}

const padded = (text = ''): string => GROUP_SEPARATOR + text + GROUP_SEPARATOR;
const namesStage = (group: string | undefined, stage: string): boolean => padded(group).includes(padded(stage));

function gateCurve(
  name: string,
  results: readonly GateResult[],
  stages: readonly string[],
  omissions: Omissions,
): StageCurve {
  const lines = new Map<string, StagePoint[]>();
  for (const { variant, group, value, interval, verdict, at_least, at_most } of results) {
    const stage = stages.find((other) => namesStage(group, other));
    if (stage === undefined) continue;
    const rest = padded(group).replace(padded(stage), GROUP_SEPARATOR).slice(1, -1);
    const line = [...new Set([variant, rest])].filter(Boolean).join(' · ');
    lines.set(line, [...(lines.get(line) ?? []), { stage, value, interval, gate: { verdict, at_least, at_most } }]);
  }
  const isShare = results.every(({ statistic }) => statistic === 'share');
  const kept = omissions.limit(
    ['stages'],
    [...lines].map(([line, points]) => ({ name: line, points })),
    MOST_LINES,
    `lines of “${name}”, those that fail first`,
    (line) => line.name,
    ({ points }) => urgencyOf(points.flatMap(({ gate }) => gate ?? [])),
  );
  return { name, isShare, lines: kept };
}

/**
 * Undefined for a game that reports no stages.
 * @param order The game's metrics, by interest. The file's own come before them all.
 */
export async function readStageCurves(
  charted: ChartedGames,
  { gates }: Judging,
  results: readonly GateResult[],
  order: readonly string[],
  omissions: Omissions,
): Promise<StageCurves | undefined> {
  const { scope } = charted;
  const topics = storedTableOf(scope.batch.id, 'topics');
  if ((await scope.store.all(`FROM ${topics} WHERE kind = ${sqlText(STAGE_EVENT)} LIMIT 1`)).length === 0)
    return undefined;
  const variants = omissions.limit(
    ['stages'],
    await variantsWithStages(charted),
    MOST_LINES,
    'variants with stages, those that fail a gate first',
    String,
    (name) => urgencyOf(results.filter(({ variant }) => variant === name)),
  );
  if (variants.length === 0) return undefined;
  const most = Math.ceil(MOST_SEATS_SAMPLED / scope.queries.shape.seats / variants.length);
  const windows = charted.windowsFor(['stages'], 'The charts over stages, but for gates,', most, omissions, variants);
  const played = await queryGathered<{ stage: string }>(
    scope,
    windows,
    (window) => `SELECT "#name", "#stage" FROM (${seatsAtStages(scope.queries, { mentions: new Set(), window })})`,
    'SELECT "#name" AS stage FROM gathered GROUP BY "#name" ORDER BY avg("#stage"), "#name"',
  );
  if (played.length < 2) return undefined;
  const unmet = results.filter(({ verdict }) => verdict !== 'pass');
  const stages = omissions.limit(
    ['stages'],
    played.map(({ stage }) => stage),
    MOST_STAGES,
    'stages, those that fail a gate first',
    String,
    (stage) => urgencyOf(unmet.filter(({ group }) => namesStage(group, stage))),
  );
  const isOurs = freeNames(scope.queries, ['stage']).length > 0;
  const byStage = gates.filter(({ by }) => isOurs && by.map(foldCase).includes('stage'));
  const resultsOf = (name: string): GateResult[] => results.filter((result) => result.name === name);
  return {
    stages,
    result: isOurs ? await readResult(scope.within(windows), variants) : undefined,
    metrics: await readMetrics(charted, windows, variants, order, omissions),
    gates: byStage.map(({ name }) => gateCurve(name, resultsOf(name), stages, omissions)),
  };
}
