import type { Judging, Measure } from '../../batch/experiment/experiment.ts';
import { rangesOverNames } from '../../batch/experiment/experiment.ts';
import { type ScreenStudy, signsOf } from '../../batch/experiment/studies/screen.ts';
import { listed } from '../findings/phrases.ts';
import { statisticName } from '../gates/figure.ts';
import { estimandOf, rowsFor, SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import { readSamples, type Sample } from '../gates/sample.ts';
import type { Analysis } from '../judge-batch.ts';
import type { Scope } from '../scope/scope.ts';
import { Design } from '../statistics/design.ts';
import {
  clearAmong,
  clearSign,
  type EffectEstimate,
  intervalAt,
  rounded,
  roundedInterval,
} from '../statistics/effects.ts';
import type { Direction } from '../statistics/endings.ts';
import { estimate, influences } from '../statistics/estimate.ts';
import type { Interval } from '../statistics/intervals.ts';
import { randomisedEffects } from '../statistics/randomised.ts';
import type { Rows } from '../statistics/rows.ts';
import { counted } from '../wording.ts';

// What `--json` prints. Fields are only ever added.
declare module '../results.ts' {
  interface BatchResult {
    /** Gate by gate, from the knob that moves it most surely. */
    screening?: ScreenedEffect[];
    screening_notes?: string[];
  }
}

export interface ScreenedEffect {
  knob: string;
  gate: string;
  group?: string;
  statistic: string;
  /** The change in the gate's statistic when the knob rises by `by`, or a boolean turns on. Null if it never moved. */
  value: number | null;
  /** At 95%, for this effect alone. */
  interval: Interval;
  /** Whether it is beyond luck, allowing for the number of knobs and gates. */
  clear: boolean;
}

const MOST_NAMED = 4;
/** A quantile's density is read over this share of the games on each side of it, or more if those are all alike. */
const BANDWIDTH = 0.2;

/** One gate and group, and what each knob does to it between its low value and its high one. */
export interface Response {
  measure: Measure;
  group?: string;
  /** Over all the games. */
  value: number | null;
  effects: (EffectEstimate | undefined)[];
}

/** Parzen's mid-quantile, which climbs smoothly through a run of ties, as whole numbers of turns have. */
function midQuantile(ascending: ArrayLike<number>, fraction: number): number {
  const position = fraction * (ascending.length - 1);
  const middleOfRun = (at: number): number => {
    let [first, last] = [at, at];
    while (ascending[first - 1] === ascending[at]) first--;
    while (ascending[last + 1] === ascending[at]) last++;
    return (first + last) / 2;
  };
  const own = Math.round(position);
  const [middle, step] = [middleOfRun(own), position < middleOfRun(own) ? -1 : 1];
  let next = own;
  while (ascending[next] === ascending[own]) next += step;
  if (ascending[next] === undefined) return ascending[own];
  return ascending[own] + ((ascending[next] - ascending[own]) * (position - middle)) / (middleOfRun(next) - middle);
}

/** The inverse of the density at a quantile (Tukey's sparsity), from a difference quotient. */
function sparsityAt(ascending: ArrayLike<number>, fraction: number): number {
  for (let width = Math.min(BANDWIDTH, fraction / 2, (1 - fraction) / 2); ; width *= 2) {
    const [from, to] = [Math.max(0, fraction - width), Math.min(1, fraction + width)];
    const rise = midQuantile(ascending, to) - midQuantile(ascending, from);
    if (rise > 0 || width >= 1) return rise / (to - from);
  }
}

/** By seed, the first of its mirrored matches, which are the later half. */
function firstMirrored(matches: Rows): Map<number, number> {
  const [firsts, cursor] = [new Map<number, number>(), matches.cursor()];
  for (const own = matches.bySeed(); own.next(); ) {
    for (let at = 0; at < own.denominator && cursor.next(); at++)
      if (2 * at === own.denominator) firsts.set(own.seed, cursor.match);
  }
  return firsts;
}

/** By seed, its drawn games' influence on a statistic less its mirrored games', in the statistic's own unit. */
function differencesOf(
  { statistic }: Measure,
  sample: Sample,
  direction?: Direction,
): { value: number | null; bySeed: Map<number, number> } {
  const firsts = firstMirrored(sample.matches);
  // Each half of a seed is made a sample of its own.
  const halved = (rows: Rows): Rows =>
    rows.map((row) => ({ ...row, seed: 2 * row.seed + Number(row.match >= (firsts.get(row.seed) ?? Infinity)) }));
  const games = { ...sample, rows: halved(sample.rows), matches: halved(sample.matches) };
  const [estimand, rows] = [estimandOf(statistic, games), rowsFor(statistic, games, direction)];
  const { value, whole = 1, ascending = [] } = estimate(estimand, rows);
  const bySeed = new Map<number, number>();
  if (value === null) return { value, bySeed };
  const factor =
    statistic.kind === 'quantile'
      ? sparsityAt(ascending, statistic.percent / 100) / 2
      : statistic.kind === 'count'
        ? whole
        : 1;
  for (const half = influences(estimand, rows, value); half.next(); ) {
    const seed = Math.floor(half.seed / 2);
    bySeed.set(
      seed,
      (bySeed.get(seed) ?? 0) + (half.seed % 2 ? -1 : 1) * half.numerator * factor * games.matches.seeds,
    );
  }
  return { value, bySeed };
}

/** The seeds of which every match has finished. */
function wholeSeeds(matches: Rows, rotations: number): number[] {
  const seeds: number[] = [];
  for (const own = matches.bySeed(); own.next(); ) if (own.denominator === 2 * rotations) seeds.push(own.seed);
  return seeds;
}

/** @param direction Ends the games of unknown ending as takes the statistic furthest that way. */
type Screener = (measure: Measure, sample: Sample, direction?: Direction) => Response;

/** Gives the estimator of a study's effects on any statistic of the games on these seeds. */
export function screener(study: ScreenStudy, seeds: readonly number[]): Screener {
  const design = new Design(study.knobs.length);
  for (const seed of seeds) {
    for (const [knob, sign] of signsOf(study, seed).entries()) if (sign !== 0) design.add(knob, sign);
    design.endRow(0);
    design.endStratum(seed);
  }
  const effectsOf = randomisedEffects(design);
  return (measure, sample, direction) => {
    const { value, bySeed } = differencesOf(measure, sample, direction);
    let largest = 0;
    for (const [row, seed] of seeds.entries()) {
      design.outcomes.values[row] = bySeed.get(seed) ?? 0;
      largest = Math.max(largest, Math.abs(design.outcomes.values[row]));
    }
    // Where no pair differs but by rounding, an unseen one may differ by the statistic's own size.
    const size = largest > 1e-9 * Math.abs(value ?? 0) ? largest : Math.abs(value || (sample.unit ?? 1));
    return {
      measure,
      group: sample.group,
      value,
      effects: value === null ? study.knobs.map(() => undefined) : effectsOf(size),
    };
  };
}

/** A knob that makes games stall has not been shown to change who wins, so effects must hold however those all end. */
function allowingForWinners(screen: Screener, measure: Measure, sample: Sample): Response {
  const { rows, uses } = sample;
  const recorded = screen(measure, sample);
  if (rows.uncertain === 0 || !uses?.winner || uses.length || uses.firstTurn) return recorded;
  const others = ([-1, 1] as const).map((direction) => screen(measure, sample, direction).effects);
  const effects = recorded.effects.map((effect, knob): EffectEstimate | undefined => {
    if (!effect) return undefined;
    const shifts = others.map((other) => (other[knob] ?? effect).value - effect.value);
    return { ...effect, unknown: [-Math.min(0, ...shifts), Math.max(0, ...shifts)] };
  });
  return { ...recorded, effects };
}

const canBeScreened = (measure: Measure): boolean => !rangesOverNames(measure) && measure.statistic.kind !== 'distinct';

/** The gates that a study is for, or without any the summary's figures. */
function measuresOf({ gates: wanted }: ScreenStudy, { gates, summary }: Judging): Measure[] {
  const chosen = gates.filter(({ name }) => wanted?.includes(name));
  return [chosen, gates, summary].find(({ length }) => length > 0) ?? [];
}

export async function readResponses(scope: Scope, study: ScreenStudy, judging: Judging): Promise<Response[]> {
  const { rotateSeats, variants } = scope.batch.experiment;
  const rotations = rotateSeats ? variants[0].players.length : 1;
  const responses: Response[] = [];
  let screen: Screener | undefined;
  for (const measure of measuresOf(study, judging).filter(canBeScreened)) {
    for (const sample of await readSamples(scope, await scope.check({ ...measure, variant: undefined }))) {
      screen ??= screener(study, wholeSeeds(sample.matches, rotations));
      responses.push(allowingForWinners(screen, measure, sample));
    }
  }
  return responses;
}

export function screeningOf(study: ScreenStudy, responses: readonly Response[]): ScreenedEffect[] {
  const confidence = clearAmong(responses.length * study.knobs.length);
  // A knob may have moved further than `by`, as a small whole number does, or only one way.
  const stuck = new Set(study.rounds[0]?.stuck);
  const scales = study.knobs.map(({ present, low, high }, knob) => {
    const span = Number(stuck.has(knob) ? present : high) - Number(stuck.has(~knob) ? present : low);
    return span === 0
      ? 0
      : study.by === undefined || typeof present === 'boolean'
        ? 1
        : (study.by * Math.abs(present)) / span;
  });
  return responses.flatMap(({ measure, group, effects }) => {
    const sureness = (knob: number): number =>
      effects[knob] && scales[knob] ? Math.abs(effects[knob].value) / effects[knob].error : -1;
    return [...study.knobs.keys()]
      .sort((a, b) => sureness(b) - sureness(a))
      .map((knob): ScreenedEffect => {
        const effect = scales[knob] ? effects[knob] : undefined;
        return {
          ...{ knob: study.knobs[knob].name, gate: measure.name, group, statistic: statisticName(measure) },
          value: effect ? rounded(effect.value * scales[knob]) : null,
          interval: effect
            ? roundedInterval(intervalAt(effect, SHOWN_CONFIDENCE).map((end) => end * scales[knob]))
            : [null, null],
          clear: effect !== undefined && clearSign(effect, confidence) !== 0,
        };
      });
  });
}

export const analyseScreen: Analysis = async ({ scope, judging }) => {
  const { study } = scope.batch.experiment;
  if (study?.kind !== 'screen') return undefined;
  const { unmoved, rounds, by = 0 } = study;
  const unscreened = measuresOf(study, judging).filter((measure) => !canBeScreened(measure));
  const [stuck, conflicts] = [rounds[0]?.stuck.length ?? 0, rounds.flatMap((round) => round.conflicts).length];
  const { unknownLengths } = await scope.unknowns();
  const notes = [
    `Effect = the change in the gate's statistic when the knob rises by ${rounded(100 * by)}%, or a boolean turns on.`,
    unmoved.length > 0 && `Not screened, being 0 or fixed: ${listed(unmoved, MOST_NAMED)}.`,
    unscreened.length > 0 &&
      `Gates on content, meta_share or distinct are not screened: ${listed(
        unscreened.map(({ name }) => `"${name}"`),
        MOST_NAMED,
      )}.`,
    stuck + conflicts > 0 &&
      `The game refuses ${counted(stuck, 'move')} alone, and ${counted(conflicts, 'mix', 'mixes')} of them. Only the knobs at fault were held back.`,
    unknownLengths > 0 &&
      `${counted(unknownLengths, 'capped game counts', 'capped games count')} as recorded, so an effect may lie in which games stall. One on who wins is clear only if it also holds with all of them won, or lost.`,
  ];
  return {
    screening: screeningOf(study, await readResponses(scope, study, judging)),
    screening_notes: notes.filter((note) => note !== false),
  };
};
