import type { Outcome } from '../../sim/core/game.ts';
import type { Random } from '../../sim/core/random.ts';
import type { Action, Movers, Rules, Seat } from '../../sim/core/rules.ts';
import { type BanFilter, banFilter } from './bans.ts';
import { stateKey } from './hashing.ts';
import { redealer } from './redeal.ts';
import { rollOut } from './rollout.ts';
import { firstOf, type SearchRules } from './search-rules.ts';
import {
  checkedChoice,
  type GameContext,
  inRollout,
  type Lookahead,
  playerContext,
  type TurnBased,
} from './turn-rules.ts';

export type AnyRules<State> = Rules<State, Action | readonly Action[]>;

const listOf = (actions: Int32Array, count: number): Action[] => Array.from(actions.subarray(0, count));

/** A module's fast rules, with what the module says beside them: secrets, bans, the outcome and the rollouts' player. */
export class FastSearchRules<State> implements SearchRules<State> {
  readonly seats: number;
  readonly maxActions: number;
  readonly deterministic?: boolean;
  readonly determinize: SearchRules<State>['determinize'];
  readonly rollout: SearchRules<State>['rollout'];
  readonly rolloutAction: SearchRules<State>['rolloutAction'];
  private readonly withoutBanned?: BanFilter<State, Action>;
  private readonly tried: Lookahead<State, Action>['tried'];
  private readonly rolloutLimit: number;
  private readonly scratch: Int32Array;

  constructor(
    private readonly rules: AnyRules<State>,
    private readonly game: TurnBased<State, Action>,
    private readonly context: GameContext,
    { rolloutLimit, rolloutPlayer, isStandard, tried }: Lookahead<State, Action>,
    readonly isCooperative = false,
  ) {
    this.seats = rules.seats;
    this.maxActions = rules.maxActions;
    this.deterministic = rules.deterministic;
    this.tried = tried;
    this.rolloutLimit = rolloutLimit;
    this.scratch = new Int32Array(rules.maxActions);
    this.withoutBanned = banFilter(game, context);
    const redeal = redealer(game, context);
    if (redeal || rules.determinize) {
      this.determinize = (state, seat, dice) => {
        redeal?.(state, seat, dice);
        rules.determinize?.(state, seat, dice);
      };
    }
    // The game's own rollout knows of no bans.
    if (rules.rollout && isStandard && !this.withoutBanned) this.rollout = this.ownRollout;
    else if (!this.withoutBanned && !rolloutPlayer && !tried) this.rollout = this.directRollout;
    if (rolloutPlayer) {
      this.rolloutAction = (state, seat, out, count, dice) => {
        const actions = listOf(out, count);
        return checkedChoice(rolloutPlayer(state, actions, playerContext(context, seat, dice)), actions, inRollout);
      };
    }
  }

  create(): State {
    return this.rules.create();
  }

  copyInto(target: State, source: State): void {
    this.tried?.copy(target, source);
    this.rules.copyInto(target, source);
  }

  toMove(state: State): Movers {
    return this.rules.toMove(state);
  }

  legalActions(state: State, out: Int32Array, seat: Seat): number {
    const count = this.rules.legalActions(state, out, seat);
    if (!this.withoutBanned) return count;
    const allowed = this.withoutBanned(state, seat, listOf(out, count));
    out.set(allowed);
    return allowed.length;
  }

  apply(state: State, played: Action | readonly Action[], dice: Random): void {
    this.tried?.play(state, played);
    this.rules.apply(state, played, dice);
  }

  value(state: State, seat: Seat): number {
    return this.rules.value(state, seat);
  }

  /** A game's own rollout may write no more than `value` needs, so an outcome counts only if no action is left. */
  outcome(state: State): Outcome | undefined {
    const { rules } = this;
    const outcome = this.game.outcome(state, this.context);
    return outcome && rules.legalActions(state, this.scratch, firstOf(rules.toMove(state))) === 0 ? outcome : undefined;
  }

  keyOf(state: State): number | undefined {
    return stateKey(state, false);
  }

  /** With nothing to add to the game's rules, a rollout need not pass through this class. */
  private directRollout(state: State, dice: Random): number {
    return rollOut(this.rules, state, dice, this.scratch, this.rolloutLimit);
  }

  private ownRollout(state: State, dice: Random): unknown {
    return this.rules.rollout?.(state, dice);
  }
}
