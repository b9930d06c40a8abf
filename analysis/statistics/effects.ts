// Many effects at once, each with its error: which of them are beyond luck, and how many games the rest would need.
import { studentCritical } from './distributions.ts';
import type { Interval } from './intervals.ts';

export interface EffectEstimate {
  value: number;
  error: number;
  /** How many samples the error is worth. */
  samples: number;
  /** How far the games with no known ending could lower it, and raise it. */
  unknown: readonly [down: number, up: number];
}

const criticals = new Map<string, number>();

/** Thousands of effects share a few sample sizes, once those are rounded down to two figures. */
export function marginAt({ error, samples }: EffectEstimate, confidence: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(samples)) - 1);
  const rounded = Math.max(2, Math.floor(samples / unit) * unit);
  const key = `${confidence} ${rounded}`;
  if (!criticals.has(key)) criticals.set(key, studentCritical(confidence, rounded));
  return error * (criticals.get(key) as number);
}

export function intervalAt(effect: EffectEstimate, confidence: number): [number, number] {
  const [{ value, unknown }, margin] = [effect, marginAt(effect, confidence)];
  return [value - margin - unknown[0], value + margin + unknown[1]];
}

/** The confidence at which each of some intervals must hold, for all of them to hold together (Bonferroni). */
export const sharedAmong = (confidence: number, count: number): number => 1 - (1 - confidence) / Math.max(1, count);

/** With no true effect, some effect is called clear this seldom. It is under 5%, since errors are only estimated. */
const RISK_OF_ANY = 0.035;

/** The confidence at which one of so many effects is clear. */
export const clearAmong = (count: number): number => sharedAmong(1 - RISK_OF_ANY, count);

/** 1 or -1 if the effect is beyond luck and unknown endings, and otherwise 0. */
export function clearSign(effect: EffectEstimate, confidence: number): number {
  const [low, high] = intervalAt(effect, confidence);
  return Number(low > 0) - Number(high < 0);
}

/** Six figures are more than any estimate has, and the last bits could differ between engines. */
export const rounded = (value: number): number => Number(Number(value.toFixed(9)).toPrecision(6));

export const roundedInterval = (interval: readonly number[]): Interval => [rounded(interval[0]), rounded(interval[1])];

/** Up to two significant figures, since it is only a guide. */
export function roundUp(count: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / unit - 1e-9) * unit;
}
