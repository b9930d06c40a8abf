import type { Gate } from '../../batch/experiment/experiment.ts';
import type { LeverStudy } from '../../batch/experiment/study.ts';
import { groupBy } from '../findings/evidence.ts';
import { statisticName } from '../gates/figure.ts';
import { SHOWN_CONFIDENCE } from '../gates/judge.ts';
import { combine } from '../gates/measurement.ts';
import { eligible, type Sample } from '../gates/sample.ts';
import { sum } from '../statistics/intervals.ts';
import { contrast, type Term, termOf } from './contrast.ts';
import type { Effect } from './results.ts';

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
  /** With capped games taken as endless. */
  endless: Term;
  eligibleShare: number;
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

function mixOf({ statistic }: Gate, name: string, { rows, endless }: Pick<Sample, 'rows' | 'endless'>): Mix {
  const counted = eligible(rows);
  const recorded = termOf(statistic, counted, SHOWN_CONFIDENCE);
  return {
    name,
    recorded,
    endless: endless ? termOf(statistic, eligible(endless), SHOWN_CONFIDENCE) : recorded,
    eligibleShare: counted.length / (rows.length || 1),
  };
}

function shortageNote(gate: Gate, short: readonly Mix[]): string {
  const more = short.length > MOST_MIXES_NAMED ? ` and ${short.length - MOST_MIXES_NAMED} more` : '';
  const names = short
    .slice(0, MOST_MIXES_NAMED)
    .map(({ name }) => name)
    .join(', ');
  const lack = gate.minGames > 1 ? `Fewer than ${gate.minGames} seeds are eligible` : 'The gate has no value';
  return `${lack} in ${names}${more}, so there is nothing to compare.`;
}

function eligibilityNotes({ lever, kind, weights }: Question, mixes: readonly Mix[]): string[] {
  const shareWhere = (sign: number): number =>
    sum(mixes.map(({ eligibleShare }, index) => Math.max(0, sign * weights[index]) * eligibleShare));
  const [off, on] = [shareWhere(-1), shareWhere(1)];
  if (kind !== 'main' || Math.abs(on - off) < ELIGIBILITY_SHIFT) return [];
  const shift = `from ${Math.round(off * 100)}% to ${Math.round(on * 100)}%`;
  return [`${lever} takes the eligible games ${shift}, so part of its effect may be a change in which games count.`];
}

type Answer = Pick<Effect, 'value' | 'bound' | 'interval' | 'samples' | 'notes'>;

function answer(gate: Gate, question: Question, mixes: readonly Mix[]): Answer {
  const { weights } = question;
  const short = mixes.filter(({ recorded }) => recorded.seeds < gate.minGames || recorded.value === null);
  const notes = eligibilityNotes(question, mixes);
  if (short.length > 0) {
    const samples = Math.min(...short.map(({ recorded }) => recorded.seeds));
    return { value: null, interval: [null, null], samples, notes: [shortageNote(gate, short), ...notes] };
  }
  // Two endless games do not cancel: either could be the longer. So each extreme has only one side endless.
  const readings = [0, 1, -1].map((side) => {
    const terms = mixes.map((mix, index) => (side * weights[index] > 0 ? mix.endless : mix.recorded));
    return contrast(terms, weights, SHOWN_CONFIDENCE);
  });
  const { value, bound, interval, span, seeds } = combine(readings, 0);
  if (span[0] !== span[1] || span[0] === null) {
    notes.push('Capped games count as recorded, and the true effect depends on how long they would have run.');
  }
  return { value, bound, interval, samples: seeds, notes };
}

/** Each lever's main effect on one gate, and each pair's interaction. `names` are the mixes, in order. */
export function leverEffects(
  study: LeverStudy,
  names: readonly string[],
  gate: Gate,
  samples: readonly Sample[],
): Effect[] {
  const questions = questionsOf(study);
  return [...groupBy(samples, ({ group }) => group)].flatMap(([group, own]) => {
    const mixes = names.map((name) => mixOf(gate, name, own.find(({ variant }) => variant === name) ?? { rows: [] }));
    return questions.map((question): Effect => {
      const { lever, kind } = question;
      const found = answer(gate, question, mixes);
      const [low, high] = found.interval;
      const clear = (low ?? -Infinity) > 0 || (high ?? Infinity) < 0;
      return { lever, kind, gate: gate.name, group, statistic: statisticName(gate), ...found, clear };
    });
  });
}
