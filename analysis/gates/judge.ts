import type { Gate } from '../../batch/experiment/experiment.ts';
import type { GateResult } from '../results.ts';
import { countSeeds } from '../statistics/estimate.ts';
import { exclusionNotes, limitNotes, pairingNotes, seedAdvice, seedsOf } from './explain.ts';
import { figureOf } from './figure.ts';
import { type Measurement, measureChange, measureSample } from './measurement.ts';
import { outlookOf } from './outlook.ts';
import { rule, undecided } from './ruling.ts';
import type { Row } from './sample.ts';
import type { JudgedSample } from './versus.ts';

/** The confidence of intervals that are only shown. */
export const SHOWN_CONFIDENCE = 0.95;

export interface JudgingContext {
  turnLimit: number | null;
  /** A partial batch's gates cannot pass. */
  partial: boolean;
  /** Under `until_decided`, the seed counts at which the gates could have been judged. */
  looks?: readonly number[];
}

/** What the samples of one variant share. */
interface Terms extends JudgingContext {
  confidence: number;
  /** How many seeds the variant played. */
  played: number;
}

export function measureGate(gate: Gate, sample: JudgedSample, confidence: number): Measurement {
  return sample.versus
    ? measureChange(gate, sample, sample.versus, confidence)
    : measureSample(gate.statistic, sample, confidence);
}

function changeFields({ change }: Gate, { versus }: JudgedSample, measurement: Measurement): Partial<GateResult> {
  if (!versus) return {};
  const { name, paired, seedsLeft } = versus;
  const exhausted = paired && seedsLeft === 0 ? true : undefined;
  const { from, to } = measurement.change ?? {};
  return { versus: name, change, paired, from, to, baseline_exhausted: exhausted };
}

/** How many seeds a fresh run would have, for each of this one's. Under `until_decided` it could go on for longer. */
function rerunScale(gate: Gate, { versus }: JudgedSample, played: number, { looks }: Terms): number {
  const allowed = (gate.confidence !== undefined && looks?.at(-1)) || played;
  return Math.max(1, Math.min(allowed, played + (versus?.seedsLeft ?? Infinity)) / played);
}

function judgeSample(gate: Gate, sample: JudgedSample, terms: Terms): GateResult {
  const { confidence } = terms;
  const band = gate.bands.find(({ group }) => group === sample.group) ?? gate;
  const measurement = measureGate(gate, sample, confidence);
  const own = rule(gate, band, sample, measurement);
  const ruling =
    terms.partial && own.verdict === 'pass' ? undecided('The batch is partial, so this gate cannot pass.') : own;

  const played = sample.versus?.paired ? sample.versus.shared : terms.played;
  const scale = rerunScale(gate, sample, played, terms);
  const rerun = { scale, confidence, byInterval: gate.confidence !== undefined };
  const { chances, seedsNeeded } = outlookOf(gate, band, measurement, played, rerun);
  return {
    ...figureOf(gate, sample, measurement),
    verdict: ruling.verdict,
    at_least: band.atLeast,
    at_most: band.atMost,
    confidence: gate.confidence,
    blocking: gate.blocking,
    ...changeFields(gate, sample, measurement),
    // Rounded, since it is an estimate, and its last bits could differ between engines.
    flip_risk: chances && ruling === own ? Math.round(1e4 * (1 - chances[own.verdict])) / 1e4 : null,
    seeds_needed: seedsNeeded,
    seeds: seedsOf(ruling.behind),
    notes: [
      ...(ruling.note ? [ruling.note] : []),
      ...(ruling.wantsSeeds && measurement.seeds > 0 ? [seedAdvice(seedsNeeded, sample.versus)] : []),
      ...pairingNotes(sample, measurement),
      ...exclusionNotes(gate, sample, measurement.seeds < gate.minGames),
      ...(sample.versus ? [] : limitNotes(gate, band, terms.turnLimit)),
    ],
  };
}

/** A gate that is versus a baseline, in the run that makes the first one. */
function withoutBaseline(gate: Gate, sample: JudgedSample): GateResult {
  return {
    ...figureOf(
      gate,
      sample,
      measureSample(gate.statistic, { ...sample, rows: [], endless: undefined }, SHOWN_CONFIDENCE),
    ),
    verdict: 'inconclusive',
    at_least: gate.atLeast,
    at_most: gate.atMost,
    blocking: false,
    versus: gate.versus,
    change: gate.change,
    flip_risk: null,
    seeds: [],
    notes: ['There is no baseline to judge it against.'],
  };
}

/** One result for each sample. A band whose group never occurs gets one too, so that a typo cannot pass unseen. */
export function judgeGate(gate: Gate, samples: readonly JudgedSample[], context: JudgingContext): GateResult[] {
  if (gate.change && !samples[0].versus) return samples.map((sample) => withoutBaseline(gate, sample));
  const absent = gate.bands
    .filter(({ group }) => !samples.some((sample) => sample.group === group))
    .map(({ group }): JudgedSample => ({ variant: samples[0].variant, group, rows: [] }));
  const all = [...samples, ...absent];

  const termsOf = (variant: string): Terms => {
    const groups = all.filter((sample) => sample.variant === variant);
    // Bonferroni: the groups and the looks share the risk, so that all their intervals hold together.
    const shares = groups.length * (context.looks?.length ?? 1);
    const confidence = gate.confidence === undefined ? SHOWN_CONFIDENCE : 1 - (1 - gate.confidence) / shares;
    return { ...context, confidence, played: countSeeds(([] as Row[]).concat(...groups.map(({ rows }) => rows))) };
  };
  const terms = new Map([...new Set(all.map(({ variant }) => variant))].map((variant) => [variant, termsOf(variant)]));
  return all.map((sample) => judgeSample(gate, sample, terms.get(sample.variant) as Terms));
}
