import type { Crew } from '../../../sim/core/crew.ts';
import type { Random } from '../../../sim/core/random.ts';
import type { Seat } from '../../../sim/core/rules.ts';
import { isEmperor } from '../../../sim/empire/endgame/empire-tier.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { Mcts } from '../../search/mcts.ts';
import type { MctsSettings } from '../../search/mcts-settings.ts';
import { ANSWER, ARMY, type Campaign, DECISIONS, EDICT, SCRIPT } from '../campaign.ts';
import { isOutdated } from '../scripted/strategy.ts';
import { MOST_OPTIONS, optionsFor } from './options.ts';
import { type Deliberation, PlanningRules } from './planning-rules.ts';

export const PLANNER_DEFAULTS: Partial<MctsSettings> = { iterations: 16, exploration: 0.05 };

/** By decision, the turns between two searches, and the turns that a rollout looks ahead. */
export const SCHEDULE: Record<(typeof DECISIONS)[number], { every: number; horizon: number; review?: number }> = {
  answer: { every: 1, horizon: 8 },
  edict: { every: 5, horizon: 10 },
  army: { every: 4, horizon: 18, review: 10 },
  expand: { every: 12, horizon: 30 },
  build: { every: 12, horizon: 24 },
  research: { every: 24, horizon: 24 },
};

/** The MCTS player's mind: it searches the decisions that are due, and leaves the result as standing orders. */
export class Planner {
  private readonly campaign: Campaign;
  private readonly seat: Seat;
  private readonly stream: Random;
  private readonly search: Mcts<Deliberation>;
  private readonly options = new Int32Array(MOST_OPTIONS);

  constructor(campaign: Campaign, seat: Seat, settings: MctsSettings, stream: Random, crew?: Crew) {
    this.campaign = campaign;
    this.seat = seat;
    this.stream = stream;
    this.search = new Mcts(new PlanningRules(campaign, seat), settings, crew);
  }

  /** Call it once the seat's turn has begun. */
  deliberate(): void {
    for (let decision = 0; decision < DECISIONS.length; decision++) if (this.isDue(decision)) this.decide(decision);
  }

  decide(decision: number): void {
    const { campaign, seat } = this;
    if (optionsFor(campaign, seat, decision, this.options) === 0) return;
    const { turn } = campaign.world;
    const { horizon, review } = SCHEDULE[DECISIONS[decision]];
    const state = { campaign, decision, horizon: turn + horizon, review: review ? turn + review : NONE };
    campaign.giveOrder(seat, decision, this.search.choose(state, this.stream));
  }

  private isDue(decision: number): boolean {
    const { campaign, seat } = this;
    const { world } = campaign;
    if (decision === ANSWER) return world.players.pendingEvent[seat] !== NONE;
    if (decision === EDICT && !isEmperor(world, seat)) return false;
    const order = campaign.orderOf(seat, decision);
    if (decision === ARMY && (order === SCRIPT || isOutdated(world, seat, order))) return true;
    return (world.turn - 1) % SCHEDULE[DECISIONS[decision]].every === 0;
  }
}
