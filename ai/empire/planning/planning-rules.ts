import type { Random } from '../../../sim/core/random.ts';
import type { Action, Rules, Seat } from '../../../sim/core/rules.ts';
import { isOver } from '../../../sim/empire/endgame/victory.ts';
import { beginTurn, endTurn, nextRound } from '../../../sim/empire/turn.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { ARMY, type Campaign } from '../campaign.ts';
import { playScript } from '../scripted/script.ts';
import { playTurns } from '../turns.ts';
import { evaluate } from './evaluation.ts';
import { MOST_OPTIONS, optionsFor } from './options.ts';

/** A campaign, paused where the planner's turn has begun and it has yet to give its commands. */
export interface Deliberation {
  readonly campaign: Campaign;
  /** NONE once the planner has no more to decide before the horizon. */
  decision: number;
  /** The turn on which a rollout stops, or NONE when play has stopped already. */
  horizon: number;
  /** The turn on which the planner next decides its army's order, or NONE. */
  review: number;
}

/**
 * The empire as generic search sees it from one seat. An action is a standing order, which the script then carries
 * out. Rivals are expected to follow their own scripts.
 */
export class PlanningRules implements Rules<Deliberation> {
  readonly seats: number;
  readonly maxActions = MOST_OPTIONS;
  private readonly campaign: Campaign;
  private readonly planner: Seat;

  constructor(campaign: Campaign, planner: Seat) {
    this.seats = campaign.world.seats;
    this.campaign = campaign;
    this.planner = planner;
  }

  create(): Deliberation {
    return { campaign: this.campaign.blank(), decision: NONE, horizon: 0, review: NONE };
  }

  copyInto(target: Deliberation, source: Deliberation): void {
    target.campaign.copyFrom(source.campaign);
    target.decision = source.decision;
    target.horizon = source.horizon;
    target.review = source.review;
  }

  /** The board is open to all, but the orders that rivals have given are not. */
  determinize({ campaign }: Deliberation, planner: Seat): void {
    for (let seat = 0; seat < this.seats; seat++) {
      if (seat !== planner) campaign.forgetPlans(seat);
    }
  }

  toMove(): Seat {
    return this.planner;
  }

  legalActions({ campaign, decision }: Deliberation, out: Int32Array): number {
    return decision === NONE ? 0 : optionsFor(campaign, this.planner, decision, out);
  }

  apply(state: Deliberation, action: Action, dice: Random): void {
    state.campaign.giveOrder(this.planner, state.decision, action);
    state.decision = NONE;
    if (state.review === NONE) return;
    if (this.playUntil(state.campaign, state.review, dice)) state.decision = ARMY;
    else state.horizon = NONE;
    state.review = NONE;
  }

  rollout({ campaign, horizon }: Deliberation, dice: Random): void {
    if (horizon !== NONE) this.playUntil(campaign, horizon, dice);
  }

  value({ campaign }: Deliberation, seat: Seat): number {
    return seat === this.planner ? evaluate(campaign.world, seat) : 0;
  }

  /** Plays by script to the planner's next pause on `turn`. Gives false if it or the game does not last that long. */
  private playUntil(campaign: Campaign, turn: number, dice: Random): boolean {
    const { world } = campaign;
    const { planner } = this;
    world.dice.combat = dice;
    world.dice.events = dice;
    while (world.turn < turn) {
      playScript(campaign, planner);
      endTurn(world, planner);
      playTurns(campaign, playScript, planner + 1, world.capacity.factions);
      nextRound(world);
      playTurns(campaign, playScript, 0, planner);
      if (isOver(world) || !world.isAlive(planner)) return false;
      beginTurn(world, planner);
    }
    return true;
  }
}
