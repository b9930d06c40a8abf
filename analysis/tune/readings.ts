import type { Band, Gate } from '../../batch/experiment/experiment.ts';
import { measureGate } from '../gates/judge.ts';
import type { Measurement } from '../gates/measurement.ts';
import type { Sample } from '../gates/sample.ts';
import { verdictOf } from '../gates/verdict.ts';
import { type JudgedSample, seedSet } from '../gates/versus.ts';
import { normalReach } from '../statistics/distributions.ts';
import { ratioInterval, sum } from '../statistics/intervals.ts';
import type { Allowance } from './allowance.ts';
import type { Reading, Target } from './candidate.ts';
import type { GateSamples } from './ledger.ts';

/** Standard errors are read off intervals of this confidence, which a median has from four seeds on. */
const READ_AT = 0.8;

type Figures = Pick<Measurement, 'value' | 'span' | 'interval' | 'bound' | 'seeds'>;

/** A count grows with the seeds, so it is scaled to as many as the experiment plays. */
function scaled(figures: Figures, factor: number): Figures {
  const times = (figure: number | null): number | null => (figure === null ? null : figure * factor);
  const { value, span, interval } = figures;
  return {
    ...figures,
    value: times(value),
    span: [times(span[0]), times(span[1])],
    interval: [times(interval[0]), times(interval[1])],
  };
}

/** So does the number of different values, but not in proportion. It is averaged over runs of the experiment's size. */
function overRuns(gate: Gate, sample: JudgedSample, size: number): Figures {
  const whole = measureGate(gate, sample, READ_AT);
  const seeds = [...seedSet(sample.rows)];
  const values = Array.from({ length: Math.floor(seeds.length / size) }, (_, run) => {
    const [first, last] = [seeds[run * size], seeds[(run + 1) * size - 1]];
    const rows = sample.rows.filter(({ seed }) => seed >= first && seed <= last);
    return measureGate(gate, { ...sample, rows, endless: undefined }, READ_AT).value ?? 0;
  });
  if (values.length === 0 || whole.value === null) return { ...whole, interval: [null, null] };
  const value = sum(values) / values.length;
  const interval = ratioInterval(
    values,
    values.map(() => 1),
    READ_AT,
  );
  return { ...whole, value, span: [value, value], interval };
}

function figuresOf(gate: Gate, sample: JudgedSample, seeds: number, { ownSeeds }: Allowance): Figures {
  const { kind } = gate.statistic;
  if (kind === 'distinct') return overRuns(gate, sample, ownSeeds);
  const figures = measureGate(gate, sample, READ_AT);
  return kind === 'count' && gate.change !== 'relative' ? scaled(figures, ownSeeds / seeds) : figures;
}

function gateReading(target: Target, sample: Sample, { value, span, interval, bound }: Figures): Reading {
  if (value === null) {
    const side = target.atMost === undefined ? 'below' : 'above';
    return { target, value, error: null, holds: false, shortfall: { side, size: 1 } };
  }
  const reaches = interval.flatMap((end) => (end === null ? [] : Math.abs(end - value)));
  const error = reaches.length > 0 ? sum(reaches) / reaches.length / normalReach(READ_AT) : null;
  const holds = verdictOf(span, target) === 'pass';
  if (holds || verdictOf([value, value], target) === 'fail') return { target, value, error, holds };

  // As recorded it would pass, but only because games were capped.
  const size = sample.rows.filter(({ openEnded }) => openEnded).length / sample.rows.length;
  const side = target.atMost === undefined || (bound === 'upper' && target.atLeast !== undefined) ? 'below' : 'above';
  return { target, value, error, holds, shortfall: { side, size } };
}

/** `min_games` asks that a share of the seeds be eligible, in a run of the experiment's size. */
function eligibilityReading(of: Target, needed: number, eligible: number, seeds: number): Reading {
  const { gate, variant, group } = of;
  const key = `${of.key} eligible`;
  const target: Target = { key, gate, variant, group, isEligibility: true, strictness: 0, atLeast: needed };
  const smoothed = (eligible + 1) / (seeds + 2);
  const error = Math.sqrt((smoothed * (1 - smoothed)) / seeds);
  return { target, value: eligible / seeds, error, holds: eligible / seeds >= needed };
}

function targetOf(gate: Gate, { variant, group }: Sample, samples: readonly Sample[]): Target {
  const { atLeast, atMost }: Band = gate.bands.find((band) => band.group === group) ?? gate;
  const groups = samples.filter((other) => other.variant === variant).length;
  const strictness = gate.confidence === undefined ? 0 : normalReach(1 - (1 - gate.confidence) / groups);
  const key = JSON.stringify([gate.name, variant, group]);
  return { key, gate: gate.name, variant, group, isEligibility: false, strictness, atLeast, atMost };
}

/** How a candidate stands on every target, after this many seeds. */
export function readingsOf(all: readonly GateSamples[], seeds: number, allowance: Allowance): Reading[] {
  return all.flatMap(({ gate, samples }) =>
    samples.flatMap((sample) => {
      const target = targetOf(gate, sample, samples);
      if (target.atLeast === undefined && target.atMost === undefined) return [];
      const figures = figuresOf(gate, sample, seeds, allowance);
      const reading = gateReading(target, sample, figures);
      if (gate.minGames === 1) return [reading];
      const run = gate.minGames <= allowance.ownSeeds ? allowance.ownSeeds : allowance.marginSeeds;
      return [reading, eligibilityReading(target, gate.minGames / run, figures.seeds, seeds)];
    }),
  );
}
