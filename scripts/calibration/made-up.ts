import { judgeGate } from '../../analysis/gates/judge.ts';
import type { Row } from '../../analysis/gates/sample.ts';
import { type JudgedSample, pairing } from '../../analysis/gates/versus.ts';
import type { GateResult } from '../../analysis/results.ts';
import type { Gate, Statistic } from '../../batch/experiment/experiment.ts';
import type { Random } from '../../sim/core/random.ts';

// Games whose true statistics are known, in the form in which gates read them from the store.

/** One repeat of an experiment. It says whether the thing being counted happened. */
export type Trial = (dice: Random, seeds: number) => boolean;

export const SHARE: Statistic = { kind: 'share' };
export const MEAN: Statistic = { kind: 'mean' };
export const MEDIAN: Statistic = { kind: 'quantile', percent: 50 };

export const between = (dice: Random, low: number, high: number): number => low + (high - low) * dice.float();
export const happens = (dice: Random, chance: number): number => Number(dice.float() < chance);
/** Skewed, with a mean of 1 and a median of ln 2. */
export const waiting = (dice: Random): number => -Math.log(1 - dice.float());
/** A game's length: skewed, with a mean of 150. */
export const length = (dice: Random): number => 50 * (waiting(dice) + waiting(dice) + waiting(dice));

export function row(seed: number, value: number, denominator = 1): Row {
  return { match: seed, seed, rotation: 0, openEnded: false, value, denominator };
}

export function rowsOf(seeds: number, draw: () => number, firstSeed = 0): Row[] {
  return Array.from({ length: seeds }, (_, index) => row(firstSeed + index, draw()));
}

export function gateOn(statistic: Statistic, keys: Partial<Gate> = {}): Gate {
  return { name: '', place: '', statistic, expression: '', by: [], bands: [], minGames: 1, blocking: true, ...keys };
}

export function sampleOf(rows: Row[], before?: Row[]): JudgedSample {
  const versus = before && { name: 'before', rows: before, sameSetup: false, ...pairing(before, rows) };
  return { variant: 'base', rows, versus };
}

export function judge(gate: Gate, samples: JudgedSample[], looks?: number[]): GateResult[] {
  return judgeGate(gate, samples, { turnLimit: null, partial: false, looks });
}
