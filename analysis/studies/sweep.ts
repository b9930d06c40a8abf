import type { Gate, Variant } from '../../batch/experiment/experiment.ts';
import type { SweepStudy } from '../../batch/experiment/study.ts';
import { groupBy } from '../findings/evidence.ts';
import { worstVerdict } from '../gates/verdict.ts';
import type { GateResult } from '../results.ts';
import type { PassingRange, ResponseCurve, SweepPoint, SweepResult } from './results.ts';

function curveOf(results: readonly GateResult[], variants: readonly Variant[]): ResponseCurve {
  const [{ name, group, statistic, at_least, at_most }] = results;
  const points = results.map(({ variant, verdict, value, bound, interval }) => {
    const set = variants.find((other) => other.name === variant)?.set ?? {};
    return { variant, set, verdict, value, bound, interval };
  });
  return { gate: name, group, statistic, at_least, at_most, points };
}

/** Stretches along the knob that has most values, for each setting of the others. */
function passingRanges({ knobs }: SweepStudy, points: readonly SweepPoint[]): PassingRange[] {
  const knob = knobs.reduce((longest, other) => (other.values.length >= longest.values.length ? other : longest)).name;
  const others = ({ set }: SweepPoint): PassingRange['at'] =>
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

export function describeSweep(
  study: SweepStudy,
  variants: readonly Variant[],
  gates: readonly Gate[],
  results: readonly GateResult[],
): SweepResult {
  const everywhere = gates.filter(({ variant }) => variant === undefined);
  const resultsOf = (some: readonly Gate[]): GateResult[] =>
    results.filter((result) => some.some(({ name }) => name === result.name));
  const required = resultsOf(everywhere.filter(({ blocking }) => blocking));
  const points = variants.map(({ name, set }) => ({
    variant: name,
    set,
    verdict: worstVerdict(required.filter(({ variant }) => variant === name).map(({ verdict }) => verdict)),
  }));
  const curves = groupBy(resultsOf(everywhere), ({ name, group }) => JSON.stringify([name, group]));
  return {
    knobs: study.knobs,
    points,
    curves: [...curves.values()].map((own) => curveOf(own, variants)),
    ranges: required.length > 0 ? passingRanges(study, points) : [],
  };
}
