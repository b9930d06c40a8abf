import type { Outcome } from './game.ts';
import { InputError } from './input-error.ts';
import type { Seat } from './rules.ts';
import { showValue } from './schema-issues.ts';

/** The metric under which each seat's payoff is recorded. */
export const PAYOFF_METRIC = 'payoff';

/** An outcome's payoffs, if it gives any. */
export function checkedPayoffs({ payoffs }: Outcome, seats: number): readonly number[] | undefined {
  if (payoffs === undefined || payoffs === null) return undefined;
  if (Array.isArray(payoffs) && payoffs.length === seats && payoffs.every(Number.isFinite)) return payoffs;
  throw new InputError(`the outcome's payoffs are ${showValue(payoffs)}. Give a list of ${seats}, one number a seat.`);
}

/** The seats with the highest payoff, or none if all have the same. */
export function winnersByPayoff(payoffs: readonly number[]): Seat[] {
  const highest = Math.max(...payoffs);
  const winners = [...payoffs.keys()].filter((seat) => payoffs[seat] === highest);
  return winners.length === payoffs.length ? [] : winners;
}
