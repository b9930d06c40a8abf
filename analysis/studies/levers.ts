import { type Gate, rangesOverNames } from '../../batch/experiment/experiment.ts';
import type { LeverStudy } from '../../batch/experiment/studies/levers.ts';
import { analysesOf } from '../../batch/experiment/until-decided.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { listed } from '../findings/phrases.ts';
import { CLEARLY, countDropped, dropoutRows, tooManyDropouts } from '../gates/dropouts.ts';
import { statisticName } from '../gates/figure.ts';
import {
  combine,
  type Estimates,
  estimandOf,
  type Games,
  isUncertain,
  rowsFor,
  SHOWN_CONFIDENCE,
} from '../gates/measurement.ts';
import { readSamples, type Sample } from '../gates/sample.ts';
import { groupBy } from '../group-by.ts';
import type { Analysis } from '../judge-batch.ts';
import { sharedAmong } from '../statistics/effects.ts';
import type { Direction } from '../statistics/endings.ts';
import { withoutInterval } from '../statistics/estimate.ts';
import { type Interval, leavesOutZero, sum } from '../statistics/intervals.ts';
import { Rows } from '../statistics/rows.ts';
import { nominalConfidence } from '../statistics/sequential.ts';
import { contrast, type Term, termOf } from './contrast.ts';
import { judgePoints, type StudyPoint } from './points.ts';

// What `--json` prints. Fields are only ever added.
declare module '../results.ts' {
  interface BatchResult {
    /** Under `levers`: gate by gate, each lever and then each pair. */
    effects?: Effect[];
    levers?: { name: string; set: KnobValues }[];
    /** Every on/off mix of the levers, with the worst verdict of its required gates. */
    mixes?: StudyPoint[];
  }
}

export interface Effect {
  /** A lever's name, or `a*b` for an interaction. */
  lever: string;
  kind: 'main' | 'interaction';
  gate: string;
  group?: string;
  statistic: string;
  /**
   * A main effect is the value with the lever on − the value with it off. An interaction is how much more one lever
   * does when the other is on. Both are averaged over the remaining levers. Null when it cannot be known.
   */
  value: number | null;
  /** Set when unknown endings make the value only a bound. */
  bound?: 'lower' | 'upper';
  /** The intervals of a study's effects all hold together, at 95%. */
  interval: Interval;
  /** For this effect taken alone. */
  unadjusted_interval: Interval;
  /** Whether `interval` leaves out zero. */
  clear: boolean;
  /** The eligible seeds of the mix that has fewest. */
  samples: number;
  /** What a reader must know to trust it, in sentences. */
  notes: string[];
}

/** A lever that moves the share of eligible games by this much is comparing different kinds of game. */
const ELIGIBILITY_SHIFT = 0.1;
const MOST_MIXES_NAMED = 4;

interface Question extends Pick<Effect, 'lever' | 'kind'> {
  /** By mix. */
  weights: number[];
}

/** One gate's games in one mix of the levers. */
interface Mix {
  name: string;
  recorded: Term;
  /** At the least and the most that unknown endings could make it, if they matter. */
  extremes?: Record<Direction, Term>;
  rows: Rows;
}

function questionsOf({ levers }: LeverStudy): Question[] {
  const mixes = 1 << levers.length;
  const weigh = (chosen: number[]): number[] =>
    Array.from({ length: mixes }, (_, mix) =>
      chosen.reduce((weight, lever) => weight * (mix & (1 << lever) ? 2 : -2), 1 / mixes),
    );
  const pairs = levers.flatMap((first, a) =>
    levers.slice(a + 1).map(
      (second, offset): Question => ({
        lever: `${first}*${second}`,
        kind: 'interaction',
        weights: weigh([a, a + 1 + offset]),
      }),
    ),
  );
  return [...levers.map((lever, index): Question => ({ lever, kind: 'main', weights: weigh([index]) })), ...pairs];
}

function mixOf({ statistic }: Gate, name: string, games: Games): Mix {
  const term = (direction?: Direction): Term =>
    termOf(estimandOf(statistic, games), rowsFor(statistic, games, direction));
  return {
    name,
    rows: games.rows,
    recorded: term(),
    extremes: isUncertain(games) ? { [-1]: term(-1), 1: term(1) } : undefined,
  };
}

const namesOf = (mixes: readonly Mix[]): string =>
  listed(
    mixes.map(({ name }) => name),
    MOST_MIXES_NAMED,
  );

function shortageNote(gate: Gate, short: readonly Mix[]): string {
  const lack = gate.minGames > 1 ? `Fewer than ${gate.minGames} seeds are eligible` : 'The gate has no value';
  return `${lack} in ${namesOf(short)}, so there is nothing to compare.`;
}

/** Tells why the rows that are left cannot answer a question, if they cannot. */
function dropoutCheck(mixes: readonly Mix[]): (question: Question) => string | undefined {
  if (mixes.every(({ rows }) => countDropped(rows) === 0)) return () => undefined;
  const thinned = mixes.filter(({ rows }) => tooManyDropouts(rows));
  if (thinned.length > 0)
    return () => `Over a quarter of the rows drop out in ${namesOf(thinned)}, and the rest may be unlike them.`;
  const shares = mixes.map(({ rows }) => termOf({ kind: 'share' }, dropoutRows(rows)));
  return ({ lever, weights }) =>
    leavesOutZero(contrast(shares, weights).intervalAt(CLEARLY))
      ? `${lever} moves the share of rows that drop out, so the mixes count unlike games.`
      : undefined;
}

function eligibilityNotes({ lever, kind, weights }: Question, mixes: readonly Mix[]): string[] {
  const shareWhere = (sign: number): number =>
    sum(mixes.map(({ rows }, index) => (Math.max(0, sign * weights[index]) * rows.eligible) / (rows.size || 1)));
  const [off, on] = [shareWhere(-1), shareWhere(1)];
  if (kind !== 'main' || Math.abs(on - off) < ELIGIBILITY_SHIFT) return [];
  const shift = `from ${Math.round(off * 100)}% to ${Math.round(on * 100)}%`;
  return [`${lever} takes the eligible games ${shift}, so part of its effect may be a change in which games count.`];
}

/** An effect that lacks only its interval, which depends on how many there are. */
export interface PendingEffect extends Pick<Effect, 'lever' | 'kind' | 'gate' | 'group' | 'statistic' | 'notes'> {
  estimates: Estimates;
  /** Set when missing rows leave it without an interval. */
  isOpen?: boolean;
}

function answer(
  gate: Gate,
  question: Question,
  mixes: readonly Mix[],
  dropouts?: string,
): Omit<PendingEffect, keyof Question | 'gate' | 'statistic'> {
  const { weights } = question;
  const short = mixes.filter(({ rows, recorded }) => rows.eligibleSeeds < gate.minGames || recorded.value === null);
  const seeds = Math.min(...mixes.map(({ rows }) => rows.eligibleSeeds));
  const notes = eligibilityNotes(question, mixes);
  if (short.length > 0) {
    return {
      estimates: { all: [withoutInterval(null, seeds)], games: 0, seeds },
      notes: [shortageNote(gate, short), ...notes],
    };
  }
  // Two unknown endings do not cancel, so an extreme takes each mix the way that its weight leans.
  const directions = mixes.some(({ extremes }) => extremes) ? [0, -1, 1] : [0];
  const all = directions.map((direction) => {
    const leaning = (index: number): Direction => Math.sign(direction * weights[index]) as Direction;
    return contrast(
      mixes.map((mix, index) => mix.extremes?.[leaning(index)] ?? mix.recorded),
      weights,
    );
  });
  if (all.some(({ value }) => value !== all[0].value)) {
    notes.push(
      'Games with no known ending count as recorded, and the true effect depends on how they would have ended.',
    );
  }
  return {
    estimates: { all, games: 0, seeds },
    notes: dropouts ? [dropouts, ...notes] : notes,
    isOpen: dropouts !== undefined,
  };
}

/** Each lever's main effect on one gate, and each pair's interaction. `names` are the mixes, in order. */
export function leverEffects(
  study: LeverStudy,
  names: readonly string[],
  gate: Gate,
  samples: readonly Sample[],
): PendingEffect[] {
  const questions = questionsOf(study);
  const none = { rows: new Rows(), matches: new Rows() };
  return [...groupBy(samples, ({ group }) => group)].flatMap(([group, own]) => {
    const mixes = names.map((name) => mixOf(gate, name, own.find(({ variant }) => variant === name) ?? none));
    const dropoutsFor = dropoutCheck(mixes);
    return questions.map((question): PendingEffect => {
      const { lever, kind } = question;
      const found = answer(gate, question, mixes, dropoutsFor(question));
      return { lever, kind, gate: gate.name, group, statistic: statisticName(gate), ...found };
    });
  });
}

/**
 * Gives effects their intervals. They share one risk (Bonferroni), so that none looks clear by luck.
 * @param analyses The seed counts of the interim analyses, which share it too.
 */
export function finishEffects(pending: readonly PendingEffect[], analyses: readonly number[] = []): Effect[] {
  const confidence = sharedAmong(SHOWN_CONFIDENCE, pending.length);
  return pending.map(({ estimates, isOpen, notes, ...names }) => {
    const { value, bound, seeds, interval: alone } = combine(estimates, SHOWN_CONFIDENCE);
    const together = combine(estimates, nominalConfidence(confidence, analyses, seeds)).interval;
    const [interval, unadjusted] = [together, alone].map((known): Interval => (isOpen ? [null, null] : known));
    return {
      ...names,
      value,
      bound,
      interval,
      unadjusted_interval: unadjusted,
      clear: leavesOutZero(interval),
      samples: seeds,
      notes,
    };
  });
}

export const analyseLevers: Analysis = async ({ scope, judging, gates: results }) => {
  const { experiment } = scope.batch;
  const { study, variants } = experiment;
  if (study?.kind !== 'levers') return undefined;
  const names = variants.map(({ name }) => name);
  const pending: PendingEffect[][] = [];
  for (const [gate] of groupBy(
    judging.gates.filter((gate) => !rangesOverNames(gate)),
    ({ name }) => name,
  ).values()) {
    // An effect is on a gate's statistic in every mix, whichever variant the gate itself judges.
    const samples = await readSamples(scope, await scope.check({ ...gate, variant: undefined }));
    pending.push(leverEffects(study, names, gate, samples));
  }
  const { points, required } = await judgePoints(scope, judging, results);
  return {
    effects: finishEffects(pending.flat(), analysesOf(experiment)),
    levers: study.levers.map((name, index) => ({ name, set: variants[1 << index].set })),
    mixes: points,
    required_gates: required,
  };
};
