import type { Random } from '../../sim/core/random.ts';
import type { Action, Rules, Seat } from '../../sim/core/rules.ts';
import { isKeyUnit, isWon } from '../../sim/tactics/battle/objective.ts';
import { perform } from '../../sim/tactics/battle/phases.ts';
import { type Battle, NOBODY, PARTY } from '../../sim/tactics/battle/state.ts';
import { Mcts } from '../search/mcts.ts';
import type { MctsSettings } from '../search/mcts-settings.ts';
import { advisor, type Commander, finishTurn, nextUnit, scripted } from './script/script.ts';
import { Shortlist } from './script/shortlist.ts';

/** How many of the veteran's best commands are searched, and how far behind its first one they may score. */
const CANDIDATES = 4;
const WIDEST_GAP = 0.5;
/** A unit is worth this for standing at all, and up to 1 more for its HP. */
const STANDING = 0.7;
const KEY_UNIT_FACTOR = 2;
const DEFEAT = -20;
const VICTORY = 200;
/** A gain of this much is worth 0.75, half-way to a certain win. */
const CLEAR_GAIN = 2;
/** With fewer iterations, the luck of a few rollouts would drown the differences between commands. */
const ENOUGH_FOR_DICE = 32;

export const SEARCH_DEFAULTS: Partial<MctsSettings> = { iterations: CANDIDATES, exploration: 0.15 };

/** The party's worth less the enemy's. */
function balance(battle: Battle): number {
  if (isWon(battle)) return VICTORY;
  let sum = battle.ending ? DEFEAT : 0;
  for (let unit = 0; unit < battle.cast.length; unit++) {
    if (!battle.isOnField(unit)) continue;
    const health = battle.hp[unit] / battle.fullHp[unit];
    const worth = (STANDING + health * (2 - health)) * (isKeyUnit(battle, unit) ? KEY_UNIT_FACTOR : 1);
    sum += battle.sideOf(unit) === PARTY ? worth : -worth;
  }
  return sum;
}

/** The rest of one turn, as a game of its own. When it is deterministic, blows do their expected damage. */
class RestOfTurn implements Rules<Battle> {
  readonly seats = 1;
  readonly maxActions = CANDIDATES;
  /** The balance before the command that is being searched. */
  par = 0;
  private readonly list = new Shortlist(CANDIDATES);
  private readonly veteran: Commander;
  private readonly enemy: Commander;

  constructor(
    private readonly real: Battle,
    readonly deterministic: boolean,
  ) {
    this.veteran = scripted(real.rules.data.doctrines.veteran);
    this.enemy = scripted(real.rules.data.doctrines.enemy);
  }

  create(): Battle {
    return this.real.blankCopy();
  }

  /** A copy has no events, so that search cannot foresee an ambush. */
  copyInto(target: Battle, source: Battle): void {
    target.copyFrom(source);
    target.pendingEvents = 0;
  }

  toMove(): Seat {
    return 0;
  }

  legalActions(battle: Battle, out: Int32Array): number {
    const unit = battle.ending ? NOBODY : nextUnit(battle);
    if (unit === NOBODY) return 0;
    const { list } = this;
    advisor.advise(battle, battle.rules.data.doctrines.veteran, unit, list);
    let count = 0;
    for (; count < list.count && list.scores[0] - list.scores[count] <= WIDEST_GAP; count++) {
      out[count] = list.commands[count];
    }
    return count;
  }

  apply(battle: Battle, action: Action, dice: Random): void {
    perform(battle, action, this.deterministic ? undefined : dice);
  }

  rollout(battle: Battle, dice: Random): void {
    finishTurn(battle, this.veteran, this.enemy, this.deterministic ? undefined : dice);
  }

  value(battle: Battle): number {
    const gain = balance(battle) - this.par;
    return 0.5 + gain / (2 * (CLEAR_GAIN + Math.abs(gain)));
  }
}

/** Commands each unit by a tree search over the commands that are left in the party's phase. */
export function searching(battle: Battle, settings: MctsSettings, stream: Random): Commander {
  const rules = new RestOfTurn(battle, settings.iterations < ENOUGH_FOR_DICE);
  const search = new Mcts(rules, settings);
  const known = rules.create();
  return () => {
    rules.copyInto(known, battle);
    rules.par = balance(known);
    return search.choose(known, stream);
  };
}
