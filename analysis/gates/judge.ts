import type { Gate } from '../../batch/experiment/experiment.ts';
import { groupBy } from '../group-by.ts';
import type { GateResult } from '../results.ts';
import { sharedAmong } from '../statistics/effects.ts';
import { Rows } from '../statistics/rows.ts';
import { nominalConfidence } from '../statistics/sequential.ts';
import { countNotes, exclusionNotes, leftOutNotes, limitNotes, pairingNotes, seedAdvice } from './explain.ts';
import { figureOf } from './figure.ts';
import { forecastOf } from './forecast.ts';
import { type JudgedSample, type Measurement, measure, SHOWN_CONFIDENCE } from './measurement.ts';
import { type Ruling, rule, undecided } from './ruling.ts';
import { bandOf } from './verdict.ts';

export interface JudgingContext {
  turnLimit: number | null;
  /** A partial batch's gates cannot pass. */
  partial: boolean;
  /** Under `until_decided`, the seed counts of the interim analyses. */
  analyses?: readonly number[];
  /** For a caller that needs every row behind a verdict, where a result names only a few seeds. */
  onRuling?(sample: JudgedSample, ruling: Ruling): void;
}

/** What the samples of one variant share. */
interface Terms extends JudgingContext {
  groups: number;
  isFirst: boolean;
}

function changeFields({ change }: Gate, { versus }: JudgedSample, measurement: Measurement): Partial<GateResult> {
  if (!versus) return {};
  const { name, paired, seedsLeft } = versus;
  const exhausted = paired && seedsLeft === 0 ? true : undefined;
  const { from, to } = measurement.change ?? {};
  return { versus: name, change, paired, from, to, baseline_exhausted: exhausted };
}

/** How many seeds a fresh run would have, for each of this one's. Under `until_decided` it could go on for longer. */
function rerunScale(gate: Gate, { versus }: JudgedSample, played: number, { analyses }: Terms): number {
  const allowed = (gate.confidence !== undefined && analyses?.at(-1)) || played;
  return Math.max(1, Math.min(allowed, played + (versus?.seedsLeft ?? Infinity)) / played);
}

/** The groups share a gate's risk (Bonferroni), and so do its interim analyses, so that all their intervals hold together. */
function confidenceOf({ confidence }: Gate, { groups, analyses = [] }: Terms, played: number): number {
  return confidence === undefined
    ? SHOWN_CONFIDENCE
    : nominalConfidence(sharedAmong(confidence, groups), analyses, played);
}

/** `min_games` is out of the experiment's own seeds, so it grows with those that are added. 1 only asks for a value. */
function seedsRequired({ minGames }: Gate, { perSeeds }: JudgedSample, played: number): number {
  const isShare = perSeeds !== undefined && minGames > 1 && minGames <= perSeeds;
  return isShare ? Math.max(minGames, Math.ceil((minGames * played) / perSeeds)) : minGames;
}

function judgeSample(given: Gate, sample: JudgedSample, terms: Terms): GateResult {
  const played = sample.versus?.paired ? sample.versus.shared : sample.matches.seeds;
  const gate = { ...given, minGames: seedsRequired(given, sample, played) };
  const confidence = confidenceOf(gate, terms, played);
  const band = bandOf(gate, sample.group);
  const judged = (doubtsReasons: boolean): [Measurement, Ruling] => {
    const measured = measure({ ...gate, doubtsReasons }, sample, confidence);
    return [measured, rule(gate, band, sample, measured)];
  };
  let [measurement, ruling] = judged(false);
  const hasUnreadEndings =
    measurement.readings.length === 1 && sample.rows.uncertain + (sample.versus?.rows.uncertain ?? 0) > 0;
  if (ruling.verdict === 'pass' && hasUnreadEndings) {
    const doubted = judged(true);
    if (doubted[1].verdict !== 'pass') [measurement, ruling] = doubted;
  }
  if (terms.partial && ruling.verdict === 'pass') {
    ruling = { ...undecided('The batch is partial, so this gate cannot pass.'), isOverruled: true };
  }
  terms.onRuling?.(sample, ruling);

  const rerun = {
    scale: rerunScale(gate, sample, played, terms),
    confidence,
    byInterval: gate.confidence !== undefined,
  };
  const forecast = ruling.isOverruled ? {} : forecastOf(gate, band, measurement, played, rerun);
  // More seeds do not raise a share of eligible ones.
  const canGrow = measurement.seeds >= gate.minGames || (measurement.seeds > 0 && gate.minGames === given.minGames);
  // A count is of the listed seeds, so only those that until_decided adds can narrow it.
  const isFixedCount = gate.statistic.kind === 'count' && !terms.analyses && measurement.seeds >= gate.minGames;
  const seedsNeeded = canGrow && !isFixedCount ? forecast.seedsNeeded : undefined;
  const advice = isFixedCount
    ? 'Add seeds with until_decided, which keeps its meaning.'
    : seedAdvice(seedsNeeded, sample.versus);
  return {
    ...figureOf(gate, sample, measurement),
    verdict: ruling.verdict,
    at_least: band.atLeast,
    at_most: band.atMost,
    confidence: gate.confidence,
    blocking: gate.blocking,
    ...changeFields(gate, sample, measurement),
    // Rounded, since it is an estimate, and its last bits could differ between engines.
    flip_risk: forecast.chances ? Math.round(1e4 * (1 - forecast.chances[ruling.verdict])) / 1e4 : null,
    seeds_needed: seedsNeeded,
    undecidable: ruling.isUndecidable || undefined,
    seeds: ruling.seeds,
    notes: [
      ...(ruling.note ? [ruling.note] : []),
      ...(ruling.wantsSeeds && canGrow ? [advice] : []),
      ...pairingNotes(sample, measurement),
      ...countNotes(gate, sample),
      ...(sample.vanishedFrom ? [] : exclusionNotes(gate, sample, measurement.seeds < gate.minGames)),
      ...(terms.isFirst ? leftOutNotes(sample) : []),
      ...(sample.versus ? [] : limitNotes(gate, band, terms.turnLimit)),
    ],
  };
}

/** A gate that is versus a baseline, in the run that makes the first one. */
function withoutBaseline(gate: Gate, sample: JudgedSample): GateResult {
  return {
    ...figureOf(gate, sample, measure(gate, { rows: new Rows(), matches: new Rows() }, SHOWN_CONFIDENCE)),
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
  const [{ variant, matches }] = samples;
  const absent = gate.bands
    .filter(({ group }) => !samples.some((sample) => sample.group === group || sample.emptied?.includes(group)))
    .map(({ group }): JudgedSample => ({ variant, group, matches, rows: new Rows() }));
  const all = [...samples, ...absent];
  const byVariant = groupBy(all, (sample) => sample.variant);
  return all.map((sample) => {
    const groups = byVariant.get(sample.variant) as JudgedSample[];
    return judgeSample(gate, sample, { ...context, groups: groups.length, isFirst: groups[0] === sample });
  });
}
