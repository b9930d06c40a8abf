import type { Random } from '../../../sim/core/random.ts';
import type { Action, Rules, Seat } from '../../../sim/core/rules.ts';
import { isOver } from '../../../sim/empire/endgame/victory.ts';
import { endTurn, nextRound } from '../../../sim/empire/turn.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { type Campaign, DECISIONS, SCRIPT } from '../campaign.ts';
import { playRound } from '../round.ts';
import { playScript } from '../scripted/script.ts';
import { evaluate } from './evaluation.ts';
import { MOST_OPTIONS, optionsFor } from './options.ts';

/** A campaign, paused at the start of the planner's turn for one decision. */
export interface Deliberation {
  readonly campaign: Campaign;
  /** NONE once the planner has no more to decide before the horizon. */
  decision: number;
  /** The last turn that a rollout plays. */
  horizon: number;
  /** Whether the planner's present turn has begun, but not been played. */
  midTurn: boolean;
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
    return { campaign: this.campaign.blank(), decision: NONE, horizon: 0, midTurn: true };
  }

  copyInto(target: Deliberation, source: Deliberation): void {
    target.campaign.copyFrom(source.campaign);
    target.decision = source.decision;
    target.horizon = source.horizon;
    target.midTurn = source.midTurn;
  }

  /** The board is open to all, but the orders that rivals have given are not. */
  determinize({ campaign }: Deliberation, planner: Seat): void {
    for (let seat = 0; seat < this.seats; seat++) {
      if (seat !== planner) campaign.orders.fill(SCRIPT, seat * DECISIONS.length, (seat + 1) * DECISIONS.length);
    }
  }

  toMove(): Seat {
    return this.planner;
  }

  legalActions({ campaign, decision }: Deliberation, out: Int32Array): number {
    return decision === NONE ? 0 : optionsFor(campaign, this.planner, decision, out);
  }

  apply(state: Deliberation, action: Action): void {
    state.campaign.giveOrder(this.planner, state.decision, action);
    state.decision = NONE;
  }

  rollout({ campaign, horizon }: Deliberation, dice: Random): void {
    const { world } = campaign;
    world.dice.combat = dice;
    world.dice.events = dice;
    playScript(campaign, this.planner);
    endTurn(world, this.planner);
    playRound(campaign, playScript, this.planner + 1);
    while (world.turn < horizon && !isOver(world)) {
      nextRound(world);
      playRound(campaign, playScript);
    }
  }

  value({ campaign }: Deliberation, seat: Seat): number {
    return seat === this.planner ? evaluate(campaign.world, seat) : 0;
  }
}
