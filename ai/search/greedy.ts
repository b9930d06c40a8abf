import { Random } from '../../sim/core/random.ts';
import type { Action, Seat } from '../../sim/core/rules.ts';
import { Mcts } from './mcts.ts';
import { Rewards, valueFor } from './rewards.ts';
import { allBest, firstOf, legalActionList, type Player, type SearchRules } from './search-rules.ts';
import type { SearchSignal } from './search-signal.ts';

/** How many times an action is tried if it draws chance, or if something is hidden. */
const SAMPLES = 8;
const ONE_JOINT_MOVE = { iterations: 300, trees: 1, exploration: 0, rolloutLimit: 0, maxDepth: 1 };

/** The mean reward after an action, in two parts, because the scale of payoffs is known only once all are tried. */
interface Estimate {
  readonly action: Action;
  payoff: number;
  value: number;
  /** The share of samples that gave a value, not a payoff. */
  valued: number;
}

/**
 * Takes the action whose next state is best, and draws lots among equals.
 * At a simultaneous move, it plays the mixed strategy that regret matching finds for the next state's values.
 */
export class Greedy<State> implements Player<State> {
  private readonly sample: State;
  private readonly dice: Random;
  private readonly start = new Random(0, 'greedy');
  private readonly rewards: Rewards;
  private readonly mixer: Mcts<State>;

  /** @param rules Their rollouts must play no action. */
  constructor(
    private readonly rules: SearchRules<State>,
    private readonly signal?: SearchSignal,
  ) {
    this.sample = rules.create();
    this.dice = rules.dice ?? new Random(0, 'sample');
    this.rewards = new Rewards(rules.seats);
    this.mixer = new Mcts(rules, ONE_JOINT_MOVE, undefined, signal);
  }

  choose(state: State, stream: Random, seat = firstOf(this.rules.toMove(state))): Action {
    const { rules, rewards } = this;
    if (typeof rules.toMove(state) !== 'number') return this.mixer.choose(state, stream, seat);
    rewards.reset();
    this.start.branchFrom(stream);
    const estimates = legalActionList(rules, state, seat).map((action) => this.estimate(state, seat, action));
    const meanOf = ({ payoff, value, valued }: Estimate): number =>
      valued === 0 ? payoff : payoff + valued * rewards.scaled(value / valued);
    const best = allBest(estimates, (a, b) => meanOf(a) - meanOf(b));
    this.signal?.count(best.length === estimates.length);
    return best[stream.int(best.length)].action;
  }

  /** Every action starts from the same point of the stream (common random numbers). */
  private estimate(state: State, seat: Seat, action: Action): Estimate {
    const { rules, sample, dice, start, rewards } = this;
    const estimate = { action, payoff: 0, value: 0, valued: 0 };
    dice.copyFrom(start);
    for (let samples = 1; samples <= SAMPLES; samples++) {
      rules.copyInto(sample, state);
      rules.determinize?.(sample, seat, dice);
      rules.apply(sample, action, dice);
      const isCertain = dice.position === start.position;
      const weight = isCertain ? 1 : 1 / SAMPLES;
      const outcome = rules.outcome?.(sample);
      if (outcome?.payoffs) {
        rewards.read(rules, sample);
        estimate.payoff += weight * rewards.bySeat[seat];
      } else {
        estimate.value += weight * valueFor(rules, sample, seat, outcome);
        estimate.valued += weight;
      }
      if (isCertain) break;
    }
    return estimate;
  }
}
