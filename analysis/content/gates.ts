// Gates that range over the names of a kind. Each gives a result for the names that offend, or else for the nearest one.
import type { Band, ContentStatistic, Gate } from '../../batch/experiment/experiment.ts';
import { listed } from '../findings/phrases.ts';
import { standingOf } from '../findings/snowballing.ts';
import type { JudgingContext } from '../gates/judge.ts';
import { SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import { readSamples } from '../gates/sample.ts';
import { bandOf, slackOf, UNKNOWN_ENDINGS, type Verdict, verdictOf, WORST_FIRST } from '../gates/verdict.ts';
import type { GateResult } from '../results.ts';
import { type Scope, subjectOf } from '../scope/scope.ts';
import { rounded, roundedInterval, roundUp, sharedAmong } from '../statistics/effects.ts';
import type { Rows } from '../statistics/rows.ts';
import { nominalConfidence } from '../statistics/sequential.ts';
import { counted } from '../wording.ts';
import { readCatalogue, readHoldings } from './holdings.ts';
import { chooseKinds, estimateKind, liftInterval, type NameEstimate, NO_LIFT, selectionOf } from './table.ts';

/** How many names get a result of their own, by the worst verdict among them. */
const MOST_SHOWN: Readonly<Record<Verdict, number>> = { fail: 20, inconclusive: 5, pass: 1 };
const MOST_NAMED = 5;

/** One name's statistic. */
export interface NameFigure {
  value: number;
  /** From the least to the most that unknown endings could make it. */
  span: [number, number];
  intervalAt(confidence: number): [number, number];
}

export function figureOfName(statistic: ContentStatistic, { rates, lift }: NameEstimate): NameFigure | undefined {
  if (statistic === 'lift') {
    if (!lift) return undefined;
    const { shrunk, unknown } = lift;
    return {
      value: shrunk,
      span: [shrunk - unknown[0], shrunk + unknown[1]],
      intervalAt: (confidence) => liftInterval(lift, confidence),
    };
  }
  const share = statistic === 'pick_rate' ? rates.picks : rates.points;
  if (share.rows === 0) return undefined;
  const [down, up] = rates.unknown.map((points) => (statistic === 'pick_rate' ? 0 : points / share.rows));
  const widened = ([low, high]: readonly (number | null)[]): [number, number] => [
    Math.max(0, Number(low) - down),
    Math.min(1, Number(high) + up),
  ];
  return {
    value: share.value,
    span: widened([share.value, share.value]),
    intervalAt: (confidence) => widened(share.intervalAt(confidence)),
  };
}

/** The names of a gate's kind, in one variant's eligible games. */
export interface ContentSample {
  variant: string;
  names: NameEstimate[];
  seeds: number;
}

/** Reads a gate's content, and gives the estimator of its names on the eligible games among any rows. */
export async function readNames(scope: Scope, gate: Gate): Promise<(rows: Rows) => NameEstimate[]> {
  const { statistic, kind } = gate.content as NonNullable<Gate['content']>;
  // If every match has crashed, that is the news.
  if ((await scope.unknowns()).matches === 0) return () => [];
  const { all } = await readCatalogue(scope);
  const kinds = chooseKinds(all, [kind], subjectOf('gate', gate));
  const holdings = await readHoldings(scope, kinds, standingOf(scope, scope.batch.experiment));
  const places = new Map(Array.from({ length: holdings.size }, (_, game) => [holdings.games.id.values[game], game]));
  return (rows) => {
    const games: number[] = [];
    rows.forEach(({ match, exclusion }) => {
      if (!exclusion) games.push(places.get(match) as number);
    });
    return estimateKind(holdings, selectionOf(holdings, games, kind), kind, statistic === 'lift');
  };
}

export async function readContentSamples(scope: Scope, gate: Gate): Promise<ContentSample[]> {
  const [namesIn, samples] = [await readNames(scope, gate), await readSamples(scope, await scope.check(gate))];
  return samples.map(({ variant, rows }) => ({ variant, names: namesIn(rows), seeds: rows.eligibleSeeds }));
}

interface Judged {
  own: NameEstimate;
  band: Band;
  figure?: NameFigure;
  interval: GateResult['interval'];
  verdict: Verdict;
  /** How far its value is inside the nearer threshold. It is below 0 outside. */
  slack: number;
  note?: string;
  isUndecidable?: boolean;
  /** How many times as many seeds would take its interval clear of the thresholds. */
  growth: number;
}

function judgeName(gate: Gate, own: NameEstimate, confidence: number): Judged | undefined {
  const { statistic } = gate.content as NonNullable<Gate['content']>;
  const band = bandOf(gate, own.name);
  const figure = figureOfName(statistic, own);
  if (band.atLeast === undefined && band.atMost === undefined) return undefined;
  if (!figure) {
    if (statistic !== 'lift' || (own.lack !== 'winners' && own.lack !== 'inseparable' && own.lack !== 'unstored'))
      return undefined;
    return {
      own,
      band,
      interval: [null, null],
      verdict: 'inconclusive',
      slack: 0,
      note: NO_LIFT[own.lack],
      isUndecidable: true,
      growth: 0,
    };
  }
  const [{ value, span }, interval] = [figure, figure.intervalAt(confidence)];
  const slack = slackOf(value, band);
  const isOpen = verdictOf(interval, band) === 'inconclusive';
  const growth = isOpen && slack !== 0 ? ((interval[1] - interval[0] - span[1] + span[0]) / 2 / slack) ** 2 : 0;
  const judged = { own, band, figure, interval: roundedInterval(interval), slack, growth };
  const undecided = (note: string, isUndecidable = false): Judged => ({
    ...judged,
    verdict: 'inconclusive',
    note,
    isUndecidable,
  });
  const seeds = statistic === 'pick_rate' ? own.rates.picks.seeds : own.rates.points.seeds;
  if (seeds < gate.minGames)
    return undecided(`Only ${counted(seeds, 'seed has', 'seeds have')} it, and the gate needs ${gate.minGames}.`);
  if (verdictOf(span, band) === 'inconclusive') return undecided(UNKNOWN_ENDINGS, true);
  if (gate.confidence !== undefined && isOpen) return undecided('The interval reaches across the threshold.');
  return { ...judged, verdict: verdictOf(span, band) };
}

function notesOn(gate: Gate, { names, seeds }: ContentSample, judged: readonly Judged[], shown: number): string[] {
  const count = (verdict: Verdict): number => judged.filter((own) => own.verdict === verdict).length;
  const [failing, undecided, all] = [count('fail'), count('inconclusive'), counted(judged.length, 'name')];
  const isJudged = new Set(judged.map(({ own }) => own));
  const skipped = names.filter((own) => !isJudged.has(own)).map(({ name }) => name);
  const doubtful = judged.filter(({ verdict, growth }) => verdict === 'pass' && growth > 1);
  const growths = doubtful.map(({ growth }) => growth).sort((a, b) => a - b);
  const offenders = [
    ...(failing > 0 ? [`${failing} ${failing === 1 ? 'fails' : 'fail'}`] : []),
    ...(undecided > 0 ? [`${undecided} ${undecided === 1 ? 'is' : 'are'} inconclusive`] : []),
  ];
  const more =
    failing + undecided > shown
      ? ` Only the worst ${shown === 1 ? 'is' : `${shown} are`} here: "autoplay content" lists all.`
      : '';
  return [
    offenders.length > 0 ? `Of ${all}, ${offenders.join(' and ')}.${more}` : `The nearest to failing of ${all}.`,
    ...(doubtful.length > 0 && offenders.length === 0
      ? [
          `${counted(doubtful.length, 'name has', 'names have')} too few games to be sure of. About ${counted(roundUp(seeds * growths[doubtful.length >> 1]), 'seed')} would decide half of them.`,
        ]
      : []),
    ...(skipped.length > 0
      ? [`Not judged, having no ${gate.content?.statistic} or no band: ${listed(skipped, MOST_NAMED)}.`]
      : []),
  ];
}

export function judgeContentSample(
  gate: Gate,
  sample: ContentSample,
  { partial, analyses = [] }: JudgingContext,
): GateResult[] {
  const { statistic, kind } = gate.content as NonNullable<Gate['content']>;
  const { variant, names, seeds } = sample;
  const confidence =
    gate.confidence === undefined
      ? SHOWN_CONFIDENCE
      : nominalConfidence(sharedAmong(gate.confidence, names.length), analyses, seeds);
  const judged = names
    .flatMap((own) => judgeName(gate, own, confidence) ?? [])
    .sort(
      (a, b) =>
        WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict) || a.slack - b.slack || b.growth - a.growth,
    );
  const common = {
    name: gate.name,
    variant,
    statistic,
    expression: kind,
    where: gate.where,
    excluded: 0,
    confidence: gate.confidence,
    blocking: gate.blocking,
    flip_risk: null,
  };
  const undecided = (note: string, { atLeast, atMost }: Band, group?: string): GateResult => ({
    ...{
      ...common,
      group,
      verdict: 'inconclusive',
      value: null,
      interval: [null, null],
      games: 0,
      samples: 0,
      seeds: [],
    },
    ...{ at_least: atLeast, at_most: atMost, notes: [note] },
  });
  const strays = gate.bands
    .filter(({ group }) => !names.some(({ name }) => name === group))
    .map((band) => undecided(`No event of kind "${kind}" has this name.`, band, band.group));
  if (judged.length === 0)
    return [undecided(`No name of kind "${kind}" has a ${statistic} in these games.`, gate), ...strays];

  const offenders = judged.filter(({ verdict }) => verdict !== 'pass');
  const [{ verdict: worst }] = judged;
  const shown = judged.filter(({ verdict }) => verdict === worst).slice(0, MOST_SHOWN[worst]);
  const results = shown.map(({ own, band, figure, interval, verdict, note, growth, isUndecidable }, at): GateResult => {
    const { picks, points, examples } = own.rates;
    const isHeldBack = partial && verdict === 'pass';
    const isHigh = Number(figure?.value) > (band.atMost ?? Infinity);
    const needed = verdict === 'inconclusive' && growth > 1 && !isUndecidable ? roundUp(seeds * growth) : undefined;
    return {
      ...{ ...common, group: own.name, verdict: isHeldBack ? 'inconclusive' : verdict, interval },
      ...{ value: figure ? rounded(figure.value) : null, at_least: band.atLeast, at_most: band.atMost },
      games: statistic === 'pick_rate' ? picks.rows : points.rows,
      samples: statistic === 'pick_rate' ? picks.seeds : points.seeds,
      seeds_needed: needed,
      undecidable: isUndecidable || undefined,
      offenders: at === 0 && offenders.length > 0 ? offenders.map((other) => other.own.name) : undefined,
      seeds: verdict === 'fail' && statistic !== 'pick_rate' ? examples[isHigh ? 'won' : 'lost'] : [],
      notes: [
        ...(isHeldBack ? ['The batch is partial, so this gate cannot pass.'] : []),
        ...(note ? [note] : []),
        ...(needed ? [`About ${counted(needed, 'seed')} would decide it.`] : []),
        ...(at === 0 ? notesOn(gate, sample, judged, shown.length) : []),
      ],
    };
  });
  return [...results, ...strays];
}
