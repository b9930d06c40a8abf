import type { Outcome } from '../../sim/core/game.ts';
import { checkedPayoffs } from '../../sim/core/payoffs.ts';
import type { Seat } from '../../sim/core/rules.ts';
import type { SearchRules } from './search-rules.ts';

/** The most that a result loses by coming late, as a share of its worth. It decides only between near equals. */
const MOST_DISCOUNT = 0.01;
/** A result this many actions away loses half of that. */
const HALF_DISCOUNT_LENGTH = 100;

const discountAt = (length: number): number => (MOST_DISCOUNT * length) / (length + HALF_DISCOUNT_LENGTH);

/** From 0 to 1. Without winners, a finished game is a draw between rivals, and otherwise lost. */
export function valueFor<State>(rules: SearchRules<State>, state: State, seat: Seat, outcome?: Outcome): number {
  if (!outcome || outcome.capped) return rules.value(state, seat);
  if (outcome.winners?.length) return outcome.winners.includes(seat) ? 1 : 0;
  return rules.seats > 1 && !rules.isCooperative ? 1 / rules.seats : 0;
}

/**
 * Each seat's reward in one state, and the range in which a search's rewards lie. That is 0 to 1, until the game gives
 * payoffs; then it is the range of those seen so far (min-max normalisation, as in MuZero).
 */
export class Rewards {
  readonly bySeat: Float64Array;
  lowest = 0;
  highest = 1;
  hasPayoffs = false;

  constructor(seats: number) {
    this.bySeat = new Float64Array(seats);
  }

  get range(): number {
    return this.highest - this.lowest || 1;
  }

  reset(): void {
    this.lowest = 0;
    this.highest = 1;
    this.hasPayoffs = false;
  }

  read<State>(rules: SearchRules<State>, state: State): void {
    const { bySeat } = this;
    const outcome = rules.outcome?.(state);
    const payoffs = outcome && checkedPayoffs(outcome, bySeat.length);
    if (payoffs) this.admit(payoffs);
    else
      for (let seat = 0; seat < bySeat.length; seat++)
        bySeat[seat] = this.scaled(valueFor(rules, state, seat, outcome));
  }

  /** A value from 0 to 1, in this range. */
  scaled(value: number): number {
    return this.lowest + value * (this.highest - this.lowest);
  }

  /** Whether nothing could be better. The range of payoffs is never known for sure. */
  isWin(rewards: ArrayLike<number>, seat: Seat): boolean {
    return !this.hasPayoffs && rewards[seat] >= 1;
  }

  /** A reward that is `length` actions away. */
  discounted(reward: number, length: number): number {
    return reward - this.worthOf(reward) * discountAt(length);
  }

  /** The same for the rewards that were last read. */
  discountInto(out: Float64Array, length: number): void {
    const { bySeat } = this;
    const discount = discountAt(length);
    for (let seat = 0; seat < bySeat.length; seat++) out[seat] = bySeat[seat] - this.worthOf(bySeat[seat]) * discount;
  }

  private worthOf(reward: number): number {
    return this.highest > this.lowest ? reward - this.lowest : 1;
  }

  private admit(payoffs: ArrayLike<number>): void {
    if (!this.hasPayoffs) this.lowest = this.highest = payoffs[0];
    this.hasPayoffs = true;
    for (let seat = 0; seat < this.bySeat.length; seat++) {
      this.bySeat[seat] = payoffs[seat];
      this.lowest = Math.min(this.lowest, payoffs[seat]);
      this.highest = Math.max(this.highest, payoffs[seat]);
    }
  }
}
