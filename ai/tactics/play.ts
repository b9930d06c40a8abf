import type { Match, Outcome, RecordTurn } from '../../sim/core/game.ts';
import { Random } from '../../sim/core/random.ts';
import { begin, deploy } from '../../sim/tactics/battle/deploy.ts';
import { isWon } from '../../sim/tactics/battle/objective.ts';
import { nextTurn } from '../../sim/tactics/battle/phases.ts';
import type { Battle } from '../../sim/tactics/battle/state.ts';
import { settleBattle } from '../../sim/tactics/campaign/aftermath.ts';
import { Party } from '../../sim/tactics/campaign/party.ts';
import { Shop } from '../../sim/tactics/campaign/shop.ts';
import { Chronicle } from '../../sim/tactics/records/chronicle.ts';
import { matchMetrics } from '../../sim/tactics/records/metrics.ts';
import type { BattlePlan } from '../../sim/tactics/ruleset/battle-plan.ts';
import { campaignOrder, type Ruleset } from '../../sim/tactics/ruleset/ruleset.ts';
import { mctsSettings } from '../search/mcts-settings.ts';
import { loneBattleOf } from './lone-battle.ts';
import { shopOnImpulse, shopWisely } from './quartermaster.ts';
import { type Commander, finishTurn, scripted } from './script/script.ts';
import { SEARCH_DEFAULTS, searching } from './search.ts';

const CAPPED: Outcome = { capped: true };

/** One match: the campaign, or one battle of it. */
class Playthrough {
  readonly chronicle: Chronicle;

  constructor(
    private readonly rules: Ruleset,
    private readonly match: Match,
    record: RecordTurn,
  ) {
    this.chronicle = new Chronicle(match, record, rules.data);
  }

  playAlone(plan: BattlePlan, party: Party): Outcome {
    const battle = this.fight(plan, party);
    return battle.ending ? { winners: isWon(battle) ? [0] : [], reason: battle.ending } : CAPPED;
  }

  playCampaign(): Outcome {
    const { rules, chronicle } = this;
    const party = Party.atOutset(rules, this.match.banned[0]);
    for (const id of campaignOrder(rules.data)) {
      if (!this.hasTurnsLeft()) return CAPPED;
      const plan = rules.plan(id);
      party.join(plan.data.joins);
      this.goShopping(plan, party);
      const battle = this.fight(plan, party);
      if (!battle.ending) return CAPPED;
      settleBattle(battle, party);
      this.makeChoice(plan, party);
    }
    const prevails = chronicle.tally.lost <= rules.data.campaign.defeats_allowed;
    return prevails ? { winners: [0], reason: 'campaign won' } : { winners: [], reason: 'too many defeats' };
  }

  /** Each battle has streams of its own, so a change to one battle shifts no dice in the next. */
  private stream(purpose: string, plan: BattlePlan): Random {
    return new Random(this.match.seed, `${purpose}/${plan.data.id}`);
  }

  private hasTurnsLeft(): boolean {
    return this.chronicle.turn < this.match.turnLimit;
  }

  private goShopping(plan: BattlePlan, party: Party): void {
    const shop = new Shop(plan.data.shop, party);
    if (this.match.players[0] === 'novice') shopOnImpulse(shop, this.stream('shop', plan));
    else shopWisely(shop);
    for (const name of shop.purchases) this.match.event({ seat: 0, kind: 'bought', name });
  }

  /** Choices are drawn from the seed, so that every branch is sampled, and all players take the same one. */
  private makeChoice(plan: BattlePlan, party: Party): void {
    const { choices } = plan.data;
    if (choices.length === 0) return;
    const choice = choices[this.stream('choice', plan).int(choices.length)];
    party.choose(choice);
    this.match.event({ turn: this.chronicle.turn, seat: 0, kind: 'chose', name: choice.id });
  }

  private commanderOf(battle: Battle): Commander {
    const { players, options } = this.match;
    const stream = this.stream('ai-0', battle.plan);
    if (players[0] === 'mcts') return searching(battle, mctsSettings(options[0], SEARCH_DEFAULTS), stream);
    return scripted(this.rules.data.doctrines[players[0] === 'novice' ? 'novice' : 'veteran'], stream);
  }

  private fight(plan: BattlePlan, party: Party): Battle {
    const battle = deploy(this.rules, plan, party);
    const commander = this.commanderOf(battle);
    const enemy = scripted(this.rules.data.doctrines.enemy, this.stream('enemy', plan));
    const dice = this.stream('combat', plan);
    begin(battle, this.chronicle.witnessOf(battle));
    this.chronicle.show(battle);
    for (; ; nextTurn(battle)) {
      finishTurn(battle, commander, enemy, dice);
      this.chronicle.closeTurn(battle, party.gold);
      if (battle.ending || !this.hasTurnsLeft()) return battle;
    }
  }
}

export function playTactics(rules: Ruleset, match: Match, record: RecordTurn): Outcome {
  const playthrough = new Playthrough(rules, match, record);
  const lone = loneBattleOf(rules.data, match.options[0]);
  const outcome = lone
    ? playthrough.playAlone(rules.plan(lone.battle), Party.stated(rules, lone.party, lone.level, match.banned[0]))
    : playthrough.playCampaign();
  return { ...outcome, metrics: matchMetrics(playthrough.chronicle.tally) };
}
