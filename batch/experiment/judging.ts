import type { KeyPath } from '../../sim/core/schema-issues.ts';
import {
  type Band,
  type Gate,
  type Judging,
  type Measure,
  OVER_NAMES,
  rangesOverNames,
  SEAT_REDUCERS,
  type SeatMetric,
  type Statistic,
} from './experiment.ts';
import { type ParsedGate, type ParsedJudging, PERCENTILES } from './schema.ts';
import type { Source } from './source.ts';

const STATISTIC_KEYS = ['share', 'count', 'mean', 'median', 'distinct', 'ratio', ...PERCENTILES] as const;

const NOT_FOR_CONTENT = ['by', 'at_turn', 'versus', 'change'] as const;

type StatisticKey = (typeof STATISTIC_KEYS)[number];

function statisticOf(key: StatisticKey): Statistic {
  if (key === 'median') return { kind: 'quantile', percent: 50 };
  if (key.startsWith('p')) return { kind: 'quantile', percent: Number(key.slice(1)) };
  return { kind: key as Exclude<Statistic['kind'], 'quantile'> };
}

function resolveMeasure(source: Source, path: KeyPath, entry: ParsedGate): Measure {
  const keys = STATISTIC_KEYS.filter((key) => entry[key] !== undefined);
  if (keys.length !== 1) {
    const found = keys.length === 0 ? 'has no statistic' : `has both ${keys[0]} and ${keys[1]}`;
    const subject = entry.name ? `"${entry.name}"` : 'this entry';
    throw source.fault(
      path,
      `${subject} ${found}. Give one of share, count, mean, median, p1 to p99, distinct, ratio${path[0] === 'gates' ? `, ${OVER_NAMES.join(', ')}` : ''}.`,
    );
  }
  const [key] = keys;
  const expressions = [entry[key] ?? []].flat();
  return {
    name: entry.name ?? `${key} of ${expressions.join(' to ')}`,
    place: source.place(path),
    statistic: statisticOf(key),
    expression: expressions[0],
    denominator: expressions[1],
    where: entry.where,
    by: [entry.by ?? []].flat(),
    atTurn: entry.at_turn,
    variant: entry.variant,
  };
}

function bandProblem({ atLeast, atMost }: Band, { statistic, change, content }: Gate): string | undefined {
  if (atLeast !== undefined && atMost !== undefined && atLeast > atMost) {
    return `can never pass: its lower threshold ${atLeast} is above its upper one, ${atMost}. Swap them.`;
  }
  const isLift = content?.statistic === 'lift';
  const least = change || isLift ? -1 : 0;
  const outside = [atLeast, atMost].find((limit) => limit !== undefined && (limit < least || limit > 1));
  if (statistic.kind !== 'share' || change === 'relative' || outside === undefined) return undefined;
  return change || isLift
    ? `compares ${isLift ? 'a lift' : 'a change in a share'} with ${outside}. That is from -1 to 1: five points is 0.05.`
    : `compares a share with ${outside}. A share is from 0 to 1: 70% is 0.7.`;
}

/** What a gate measures: an expression, each name of a kind of event, or each value of a label. */
function resolveSubject(
  source: Source,
  path: KeyPath,
  entry: ParsedGate,
): Measure & Pick<Gate, 'content' | 'metaShare'> {
  const [statistic, ...others] = OVER_NAMES.filter((key) => entry[key] !== undefined);
  if (!statistic) return resolveMeasure(source, path, entry);
  const kind = entry[statistic] as string;
  const name = entry.name ?? `${statistic} of ${kind}`;
  const stray = [...others, ...STATISTIC_KEYS, ...NOT_FOR_CONTENT].find((key) => entry[key] !== undefined);
  if (stray) {
    throw source.fault(
      [...path, stray],
      `gate "${name}" judges each name's ${statistic}, so it cannot have ${stray}. Remove that.`,
    );
  }
  const measure = resolveMeasure(source, path, { ...entry, name, share: 'true' });
  return statistic === 'meta_share'
    ? { ...measure, metaShare: kind === 'ai' ? 'player' : kind }
    : { ...measure, content: { statistic, kind } };
}

function resolveGate(source: Source, path: KeyPath, entry: ParsedGate): Gate {
  const gate: Gate = {
    ...resolveSubject(source, path, entry),
    atLeast: entry.at_least,
    atMost: entry.at_most,
    minGames: entry.min_games ?? 1,
    bands: source
      .entries([...path, 'bands'], entry.bands)
      .map(([group, [low, high]]) => ({ group, atLeast: low ?? undefined, atMost: high ?? undefined })),
    confidence: entry.confidence,
    blocking: entry.blocking ?? true,
    versus: entry.versus,
    change: entry.change ?? (entry.versus === undefined ? undefined : 'absolute'),
  };
  const refuse = (problem: string | undefined): void => {
    if (problem) throw source.fault(path, `gate "${gate.name}" ${problem}`);
  };
  if (gate.bands.length > 0 && gate.by.length === 0 && !rangesOverNames(gate))
    refuse('has bands, but no groups. Add "by".');
  if ([gate, ...gate.bands].every(({ atLeast, atMost }) => atLeast === undefined && atMost === undefined)) {
    refuse('has no threshold. Add at_least, at_most or both.');
  }
  for (const band of [gate, ...gate.bands]) refuse(bandProblem(band, gate));
  return gate;
}

function resolveSeatMetric(source: Source, name: string, entry: Record<string, string | undefined>): SeatMetric {
  const path = ['seat_metrics', name];
  const [reducer, ...others] = SEAT_REDUCERS.filter((key) => entry[key] !== undefined);
  if (!reducer || others.length > 0) {
    throw source.fault(path, `seat metric "${name}" needs exactly one of ${SEAT_REDUCERS.join(', ')}.`);
  }
  return { name, place: source.place(path), reducer, expression: entry[reducer] as string };
}

/** Checks the shape of metrics and gates. Their expressions are checked later, against what the game records. */
export function resolveJudging(source: Source, file: ParsedJudging): Judging {
  const gates = (file.gates ?? []).map((entry, index) => resolveGate(source, ['gates', index], entry));
  gates.forEach(({ name, variant }, index) => {
    const clashes = (other: Gate): boolean =>
      other.name === name && (other.variant === variant || other.variant === undefined || variant === undefined);
    if (gates.slice(0, index).some(clashes)) {
      throw source.fault(['gates', index], `two gates are named "${name}". Rename one.`);
    }
  });
  return {
    metrics: source
      .entries(['metrics'], file.metrics)
      .map(([name, expression]) => ({ name, expression, place: source.place(['metrics', name]) })),
    seatMetrics: source
      .entries(['seat_metrics'], file.seat_metrics)
      .map(([name, entry]) => resolveSeatMetric(source, name, entry)),
    gates,
    cappedGames: file.capped_games,
    standing: file.standing === undefined ? undefined : { name: file.standing, place: source.place(['standing']) },
    matrix: file.matrix === undefined ? undefined : { name: file.matrix, place: source.place(['matrix']) },
    summary: (file.summary ?? []).map((entry, index) => resolveMeasure(source, ['summary', index], entry)),
    manualChecks: file.manual_checks && [...new Set(file.manual_checks)],
  };
}
