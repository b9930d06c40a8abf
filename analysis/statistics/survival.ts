import { wilsonInterval } from './intervals.ts';

/** Some games of one length. */
export interface Length {
  turns: number;
  /** Whether they stopped undecided, so that `turns` is only a lower bound. */
  capped: boolean;
  /** By default, 1. */
  games?: number;
}

/** The curve from this turn until the next step. */
export interface SurvivalStep {
  turn: number;
  /** The share of games that last beyond this turn. */
  survival: number;
  interval: [number, number];
  /** The games that reached this turn. */
  running: number;
  ended: number;
  capped: number;
}

/**
 * The Kaplan–Meier curve of game length, with a step at each turn on which a game ended or was capped.
 * @param seeds How many seeds the games came from, if fewer than the games. The intervals count seeds.
 */
export function survivalCurve(lengths: readonly Length[], seeds?: number, confidence = 0.95): SurvivalStep[] {
  const byTurn = new Map<number, { ended: number; capped: number }>();
  let total = 0;
  for (const { turns, capped, games = 1 } of lengths) {
    const counts = byTurn.get(turns) ?? { ended: 0, capped: 0 };
    counts[capped ? 'capped' : 'ended'] += games;
    byTurn.set(turns, counts);
    total += games;
  }

  const steps: SurvivalStep[] = [];
  let [running, survival] = [total, 1];
  for (const [turn, { ended, capped }] of [...byTurn].sort(([a], [b]) => a - b)) {
    // Peto's count: the uncapped games that would leave as many running.
    const samples = ((running / survival) * (seeds ?? total)) / total;
    survival *= 1 - ended / running;
    steps.push({ turn, survival, interval: wilsonInterval(survival, samples, confidence), running, ended, capped });
    running -= ended + capped;
  }
  return steps;
}
