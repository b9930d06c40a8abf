// A skill ladder: matchups over a search's budget.
import type { Finding } from '../findings/finding.ts';
import { amount, percent } from '../findings/phrases.ts';
import { SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import { clearSign, type EffectEstimate, intervalAt } from '../statistics/effects.ts';
import type { Interval } from '../statistics/intervals.ts';
import { logistic } from './bradley-terry.ts';
import type { Metagame } from './metagame.ts';
import { ELO_PER_LOG_ODDS } from './ratings.ts';

/** A word in the names of options whose larger values are meant to play better. */
const BUDGET =
  /^(iter(ation)?|depth|node|sim(ulation)?|playout|visit|budget|skill|think(ing)?|lookahead|ply|plie)s?$|^rollouts$/i;
/** Skill does not matter if each step of a ladder is surely within this of its foot: 57% of the points. */
const LEAST_ELO = 50;

export interface LadderStep {
  from: string;
  to: string;
  /** What the step gains. */
  elo: number;
  interval: Interval;
  /** Whether that is beyond luck, allowing for the number of steps. */
  clear: boolean;
}

const toElo = (logOdds: number): number => Math.round(10 * logOdds * ELO_PER_LOG_ODDS) / 10 + 0;

export function inElo(estimate: EffectEstimate): Pick<LadderStep, 'elo' | 'interval'> {
  const [low, high] = intervalAt(estimate, SHOWN_CONFIDENCE).map((end) => (Number.isFinite(end) ? toElo(end) : null));
  return { elo: toElo(estimate.value), interval: [low, high] };
}

/** The positions of a ladder's values, from its foot. Undefined for any other field. */
export function rungsOf(option: string, names: readonly string[]): number[] | undefined {
  const isBudget = option.split(/[^A-Za-z]+|(?=[A-Z][a-z])/).some((word) => BUDGET.test(word));
  if (!isBudget || !names.every((name) => name.trim() !== '' && Number.isFinite(Number(name)))) return undefined;
  return [...names.keys()].sort((a, b) => Number(names[a]) - Number(names[b]));
}

export function readLadder(
  metagame: Metagame,
  option: string,
  rungs: readonly number[],
): { steps: LadderStep[]; findings: Finding[] } {
  const { names, ratings } = metagame;
  const confidence = metagame.confidenceAmong(rungs.length - 1, 1 - SHOWN_CONFIDENCE);
  const steps = rungs.slice(1).map((upper, at): LadderStep => {
    const gain = ratings.estimate(upper, rungs[at]);
    return { from: names[rungs[at]], to: names[upper], ...inElo(gain), clear: clearSign(gain, confidence) !== 0 };
  });
  const [foot, top, last] = [rungs[0], rungs[rungs.length - 1], steps[steps.length - 1]];
  const whole = inElo(ratings.estimate(top, foot));
  const spelled = ({ elo }: Pick<LadderStep, 'elo'>): string =>
    `${amount(Math.round(elo) + 0)} Elo, which is ${percent(logistic(elo / ELO_PER_LOG_ODDS))} of the points`;
  const found = (kind: Finding['kind'], message: string): Finding => ({ kind, message, seeds: [] });
  const gainsLittle = rungs
    .slice(1)
    .every((rung) =>
      inElo(ratings.estimate(rung, foot)).interval.every((end) => Math.abs(end ?? Infinity) < LEAST_ELO),
    );
  if (gainsLittle) {
    const message = `Skill does not matter here: from ${option} ${names[foot]} to ${names[top]}, a player gains ${spelled(whole)}, and at most ${Math.ceil(whole.interval[1] as number)} Elo. Either luck decides the game, or search cannot tell its actions apart.`;
    return { steps, findings: [found('skill_irrelevant', message)] };
  }
  const [worst] = steps.filter(({ clear, elo }) => clear && elo < 0).sort((a, b) => a.elo - b.elo);
  const findings: Finding[] = [];
  if (worst) {
    const message = `More search plays worse: the step from ${option} ${worst.from} to ${worst.to} loses ${amount(Math.round(-worst.elo))} Elo. The player may seek the wrong thing, so check how it scores a position.`;
    findings.push(found('skill_hurts', message));
  }
  if (!last.clear || last.elo < 0) return { steps, findings };
  const message = `Stronger play is still changing the result: the last step, from ${option} ${last.from} to ${last.to}, gains ${spelled(last)}. A verdict at ${last.to} or less may not hold for better players, so add a higher step.`;
  return { steps, findings: [...findings, found('skill_still_gains', message)] };
}
