import type { SweepStudy } from '../../batch/experiment/studies/sweep.ts';
import type { KnobValue, KnobValues } from '../../sim/core/knobs.ts';
import { groupBy } from '../group-by.ts';
import type { Analysis } from '../judge-batch.ts';
import type { GateResult } from '../results.ts';
import type { Interval } from '../statistics/intervals.ts';
import { judgePoints, type StudyPoint, verdictAt } from './points.ts';

// What `--json` prints. Fields are only ever added.
declare module '../results.ts' {
  interface BatchResult {
    sweep?: SweepResult;
  }
}

export interface SweepResult {
  knobs: { name: string; values: KnobValue[] }[];
  /** Every point of the grid, with the worst verdict of its required gates. */
  points: StudyPoint[];
  curves: ResponseCurve[];
  /** The unbroken stretches of the grid in which all gates hold. */
  ranges: PassingRange[];
}

/** One gate's value at every point of the grid. */
export interface ResponseCurve {
  gate: string;
  group?: string;
  statistic: string;
  at_least?: number;
  at_most?: number;
  points: (StudyPoint & { value: number | null; bound?: 'lower' | 'upper'; interval: Interval })[];
}

export interface PassingRange {
  knob: string;
  from: KnobValue;
  to: KnobValue;
  /** The values of the grid's other knobs. */
  at: KnobValues;
}

function curveOf(results: readonly GateResult[], byVariant: ReadonlyMap<string, StudyPoint>): ResponseCurve {
  const [{ name, group, statistic, at_least, at_most }] = results;
  const points = results.map(({ variant, verdict, value, bound, interval }) => {
    const point = byVariant.get(variant) as StudyPoint;
    return { ...point, verdict: verdictAt([verdict], point.errored), value, bound, interval };
  });
  return { gate: name, group, statistic, at_least, at_most, points };
}

/** Stretches along the knob that has most values, for each setting of the others. */
function passingRanges({ knobs }: SweepStudy, points: readonly StudyPoint[]): PassingRange[] {
  const knob = knobs.reduce((longest, other) => (other.values.length >= longest.values.length ? other : longest)).name;
  const others = ({ set }: StudyPoint): PassingRange['at'] =>
    Object.fromEntries(Object.entries(set).filter(([name]) => name !== knob));
  return [...groupBy(points, (point) => JSON.stringify(others(point))).values()].flatMap((line) => {
    const ranges: PassingRange[] = [];
    const ascending = line.toSorted((a, b) => Number(a.set[knob]) - Number(b.set[knob]));
    ascending.forEach((point, index) => {
      if (point.verdict !== 'pass') return;
      if (ascending[index - 1]?.verdict === 'pass') ranges[ranges.length - 1].to = point.set[knob];
      else ranges.push({ knob, from: point.set[knob], to: point.set[knob], at: others(point) });
    });
    return ranges;
  });
}

export const analyseSweep: Analysis = async ({ scope, judging, gates }) => {
  const { study } = scope.batch.experiment;
  if (study?.kind !== 'sweep') return undefined;
  const { points, required } = await judgePoints(scope, judging, gates);
  const byVariant = new Map(points.map((point) => [point.variant, point]));
  const everywhere = new Set(judging.gates.filter(({ variant }) => variant === undefined).map(({ name }) => name));
  const curves = groupBy(
    gates.filter(({ name }) => everywhere.has(name)),
    ({ name, group }) => JSON.stringify([name, group]),
  );
  return {
    sweep: {
      knobs: study.knobs,
      points,
      curves: [...curves.values()].map((own) => curveOf(own, byVariant)),
      ranges: required.length > 0 ? passingRanges(study, points) : [],
    },
    required_gates: required,
  };
};
