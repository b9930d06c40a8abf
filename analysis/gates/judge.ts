import type { Band, Gate, Measure } from '../../batch/experiment/experiment.ts';
import type { Figure, GateResult } from '../results.ts';
import { counted } from '../wording.ts';
import { exclusionNotes, limitNotes, rowsAgainst, seedsOf } from './explain.ts';
import { type Measurement, measureSample } from './measurement.ts';
import type { Row, Sample } from './sample.ts';
import { type Verdict, verdictOf } from './verdict.ts';

/** The confidence of intervals that are only shown. */
export const SHOWN_CONFIDENCE = 0.95;

export interface JudgingContext {
  turnLimit: number | null;
  /** A partial batch's gates cannot pass. */
  partial: boolean;
}

interface Ruling {
  verdict: Verdict;
  behind: Row[];
  note?: string;
}

function statisticName({ statistic }: Measure): string {
  if (statistic.kind !== 'quantile') return statistic.kind;
  return statistic.percent === 50 ? 'median' : `p${statistic.percent}`;
}

export function figureOf(measure: Measure, sample: Sample, measurement: Measurement): Figure {
  return {
    name: measure.name,
    variant: sample.variant,
    group: sample.group,
    statistic: statisticName(measure),
    expression:
      measure.denominator === undefined ? measure.expression : `${measure.expression} : ${measure.denominator}`,
    where: measure.where,
    value: measurement.value,
    bound: measurement.bound,
    interval: measurement.interval,
    games: measurement.games,
    excluded: sample.rows.length - measurement.games,
    samples: measurement.seeds,
  };
}

function rule(gate: Gate, band: Band, sample: Sample, { value, span, interval, seeds }: Measurement): Ruling {
  const undecided = (note: string, behind: Row[] = []): Ruling => ({ verdict: 'inconclusive', note, behind });
  if (band.atLeast === undefined && band.atMost === undefined) return undecided('This group has no band. Give it one.');
  if (seeds < gate.minGames) {
    const note =
      seeds === 0
        ? 'No game is eligible.'
        : `Only ${counted(seeds, 'seed is', 'seeds are')} eligible, and the gate needs ${gate.minGames}.`;
    return undecided(
      note,
      sample.rows.filter(({ exclusion, openEnded }) => exclusion || (openEnded && sample.endless)),
    );
  }
  if (value === null) return undecided('The divisor sums to zero.', sample.rows);

  const byValue = verdictOf(span, band);
  if (byValue === 'inconclusive') {
    const capped = sample.rows.filter(({ openEnded }) => openEnded);
    const stopped = `${capped.length} of ${counted(sample.rows.length, 'game')} stopped undecided`;
    return undecided(
      `${stopped}, and the verdict depends on how long they would have run. Raise the turn limit.`,
      capped,
    );
  }
  const verdict = gate.confidence === undefined ? byValue : verdictOf(interval, band);
  const behind = verdict === 'pass' ? [] : rowsAgainst(gate, band, sample, value);
  if (verdict === 'inconclusive')
    return undecided('The interval reaches across the threshold. Play more seeds.', behind);
  return { verdict, behind };
}

function judgeSample(gate: Gate, sample: Sample, confidence: number, context: JudgingContext): GateResult {
  const band = gate.bands.find(({ group }) => group === sample.group) ?? gate;
  const measurement = measureSample(gate.statistic, sample, confidence);
  let ruling = rule(gate, band, sample, measurement);
  if (context.partial && ruling.verdict === 'pass') {
    ruling = { verdict: 'inconclusive', behind: [], note: 'The batch is partial, so this gate cannot pass.' };
  }
  return {
    ...figureOf(gate, sample, measurement),
    verdict: ruling.verdict,
    at_least: band.atLeast,
    at_most: band.atMost,
    confidence: gate.confidence,
    blocking: gate.blocking,
    seeds: seedsOf(ruling.behind),
    notes: [
      ...(ruling.note ? [ruling.note] : []),
      ...exclusionNotes(gate, sample, measurement.seeds < gate.minGames),
      ...limitNotes(gate, band, context.turnLimit),
    ],
  };
}

/** One result for each sample. A band whose group never occurs gets one too, so that a typo cannot pass unseen. */
export function judgeGate(gate: Gate, samples: readonly Sample[], context: JudgingContext): GateResult[] {
  const absent = gate.bands
    .filter(({ group }) => !samples.some((sample) => sample.group === group))
    .map(({ group }): Sample => ({ variant: samples[0].variant, group, rows: [] }));
  const all = [...samples, ...absent];
  return all.map((sample) => {
    // Bonferroni: the groups share the risk, so that all their intervals hold together.
    const groups = all.filter(({ variant }) => variant === sample.variant).length;
    const confidence = gate.confidence === undefined ? SHOWN_CONFIDENCE : 1 - (1 - gate.confidence) / groups;
    return judgeSample(gate, sample, confidence, context);
  });
}
