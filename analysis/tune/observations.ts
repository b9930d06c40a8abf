import type { Gate } from '../../batch/experiment/experiment.ts';
import { dropoutsOf } from '../gates/dropouts.ts';
import { type JudgedSample, type Measurement, measure } from '../gates/measurement.ts';
import type { Sample } from '../gates/sample.ts';
import { bandOf, verdictOf } from '../gates/verdict.ts';
import { normalCritical } from '../statistics/distributions.ts';
import { sharedAmong } from '../statistics/effects.ts';
import { estimate } from '../statistics/estimate.ts';
import { sum } from '../statistics/intervals.ts';
import { Rows } from '../statistics/rows.ts';
import { type Allowance, CONFIRMING_CONFIDENCE } from './allowance.ts';
import { type Observation, shareError, type Target } from './candidate.ts';
import type { GateSamples, TunedSample } from './ledger.ts';
import { namesHold, observeNames } from './names.ts';

/** Standard errors are read off intervals of this confidence, which a median has from four seeds on. */
const READ_AT = 0.8;

type Figures = Pick<Measurement, 'value' | 'span' | 'interval' | 'bound' | 'seeds'> & { whole?: number };

/** The number of different values grows with the seeds, so it is averaged over runs of the experiment's size. */
function overRuns(gate: Gate, sample: JudgedSample, size: number, confidence: number): Figures {
  const runs: Rows[] = [];
  const played = sample.matches.bySeed();
  let position = -1;
  sample.rows.map((row) => {
    while ((position < 0 || played.seed < row.seed) && played.next()) position++;
    runs[Math.floor(position / size)] ??= new Rows();
    runs[Math.floor(position / size)].push(row);
    return undefined;
  });
  const values = new Rows();
  for (let run = 0; run < Math.floor(sample.matches.seeds / size); run++) {
    const { span } = measure(gate, { ...sample, rows: runs[run] ?? new Rows(), perSeeds: undefined }, confidence);
    values.push({ seed: run, match: run, value: span[gate.atLeast === undefined ? 1 : 0] ?? 0, denominator: 1 });
  }
  const all = measure(gate, { ...sample, perSeeds: undefined }, confidence);
  const { value, intervalAt } = estimate({ kind: 'mean' }, values);
  if (value === null || all.value === null) return { ...all, interval: [null, null] };
  return { ...all, value, span: [value, value], interval: intervalAt(confidence) };
}

function figuresOf(gate: Gate, sample: JudgedSample, { ownSeeds }: Allowance, confidence: number): Figures {
  if (gate.statistic.kind === 'distinct') return overRuns(gate, sample, ownSeeds, confidence);
  const measured = measure(gate, { ...sample, perSeeds: ownSeeds }, confidence);
  const isMet = verdictOf(measured.span, bandOf(gate, sample.group)) === 'pass';
  // As in a verdict, other reasons count only against a pass.
  const own =
    isMet && sample.uses?.reason
      ? measure({ ...gate, doubtsReasons: true }, { ...sample, perSeeds: ownSeeds }, confidence)
      : measured;
  return { ...own, whole: own.readings[0].whole };
}

function gateObservation(target: Target, sample: JudgedSample, { value, span, interval, bound }: Figures): Observation {
  if (value === null) {
    const side = target.atMost === undefined ? 'below' : 'above';
    return { target, value, error: null, holds: false, shortfall: { side, size: 1 } };
  }
  const margins = interval.flatMap((end, side) => (end === null ? [] : Math.abs(end - (span[side] ?? value))));
  const error = margins.length > 0 ? sum(margins) / margins.length / normalCritical(READ_AT) : null;
  const holds = verdictOf(span, target) === 'pass' && !dropoutsOf(sample, sample.versus);
  if (holds || verdictOf([value, value], target) === 'fail') return { target, value, error, holds };

  // As recorded it would pass, but only thanks to games that are unknown or missing.
  const { rows, matches } = sample;
  const size = Math.max(rows.uncertain / matches.size, 1 - rows.eligible / (rows.size - rows.excluded.ineligible));
  const side = target.atMost === undefined || (bound === 'upper' && target.atLeast !== undefined) ? 'below' : 'above';
  return { target, value, error, holds, shortfall: { side, size } };
}

/** `min_games` asks that a share of the seeds be eligible, in a run of the experiment's size. */
function eligibilityObservation(of: Target, needed: number, share: number, seeds: number): Observation {
  const { gate, variant, group } = of;
  const key = `${of.key} eligible`;
  const target: Target = { key, gate, variant, group, kind: 'eligibility', strictness: 0, atLeast: needed };
  return { target, value: share, error: shareError(share, seeds), holds: share >= needed };
}

function targetOf(gate: Gate, { variant, group }: Sample, samples: readonly Sample[], allowance: Allowance): Target {
  const { atLeast, atMost } = bandOf(gate, group);
  const groups = samples.filter((other) => other.variant === variant).length;
  const { marginSeeds, totalPlays, searchPlays } = allowance;
  const strictness = Math.max(
    gate.confidence === undefined ? 0 : normalCritical(sharedAmong(gate.confidence, groups)),
    normalCritical(CONFIRMING_CONFIDENCE) * Math.sqrt(marginSeeds / (totalPlays - searchPlays)),
  );
  const key = JSON.stringify([gate.name, variant, group]);
  return { key, gate: gate.name, variant, group, kind: 'gate', strictness, atLeast, atMost };
}

function targetsIn(all: readonly GateSamples[], allowance: Allowance): [Gate, TunedSample, Target][] {
  return all
    .flatMap(({ gate, samples }) =>
      samples.map((sample): [Gate, TunedSample, Target] => [gate, sample, targetOf(gate, sample, samples, allowance)]),
    )
    .filter(([{ content }, , { atLeast, atMost }]) => content || atLeast !== undefined || atMost !== undefined);
}

/** How a candidate stands on every gate. */
export function observationsOf(all: readonly GateSamples[], allowance: Allowance): Observation[] {
  return targetsIn(all, allowance).flatMap(([gate, sample, target]) => {
    if (sample.names) return observeNames(gate, sample.names, target);
    const figures = figuresOf(gate, sample, allowance, READ_AT);
    const observation = gateObservation(target, sample, figures);
    if (gate.minGames === 1) return [observation];
    const run = gate.minGames <= allowance.ownSeeds ? allowance.ownSeeds : allowance.marginSeeds;
    const { seeds } = sample.matches;
    return [observation, eligibilityObservation(target, gate.minGames / run, figures.seeds / seeds, seeds)];
  });
}

/**
 * The gates that fresh seeds do not show to hold beyond luck. A pass needs every one to, so each may take the whole
 * risk (Berger's intersection–union test).
 */
export function unprovenGates(fresh: readonly GateSamples[], allowance: Allowance): string[] {
  const unproven = targetsIn(fresh, allowance).filter(([gate, sample, { atLeast, atMost }]) => {
    if (sample.names) return !namesHold(gate, sample.names, CONFIRMING_CONFIDENCE);
    const { value, interval, whole } = figuresOf(gate, sample, allowance, CONFIRMING_CONFIDENCE);
    // No interval lies wholly at "every game" or "none", so such a threshold can only be met.
    const isExact = (limit?: number): boolean =>
      limit === value && (limit === 0 || limit === whole || atLeast === atMost || gate.statistic.kind === 'distinct');
    const band = { atLeast: isExact(atLeast) ? undefined : atLeast, atMost: isExact(atMost) ? undefined : atMost };
    return verdictOf(interval, band) !== 'pass';
  });
  return [...new Set(unproven.map(([{ name }]) => name))];
}
