import {
  ATTACK,
  canCast,
  canUse,
  command,
  SUPPLY_RANGE,
  supplyVerb,
  tacticVerb,
  type Verb,
  WAIT,
} from '../../../sim/tactics/battle/commands.ts';
import { canStrike } from '../../../sim/tactics/battle/forecast.ts';
import { GUARD, movementLeft, Reach } from '../../../sim/tactics/battle/movement.ts';
import { type Battle, opposite, type Unit } from '../../../sim/tactics/battle/state.ts';
import type { Tactic } from '../../../sim/tactics/ruleset/ruleset.ts';
import type { Doctrine } from '../../../sim/tactics/schema/tactics-data.ts';
import { Positions } from './positions.ts';
import type { Shortlist } from './shortlist.ts';
import { blowWorth, counterCost, supplyWorth, tacticWorth } from './worth.ts';

/** Scores a unit's commands by a doctrine. Each action is offered once for each target, from its best cell. */
export class Advisor {
  readonly reach = new Reach();
  private readonly positions = new Positions(this.reach);
  private bestPosition = 0;

  advise(battle: Battle, doctrine: Doctrine, unit: Unit, list: Shortlist): void {
    list.count = 0;
    this.reach.find(battle, unit);
    this.positions.rate(battle, doctrine, unit);
    this.offerWaiting(battle, unit, list);
    this.offerAttacks(battle, doctrine, unit, list);
    for (const lesson of battle.classOf(unit).lessons) {
      if (canCast(battle, unit, lesson)) this.offerTactic(battle, doctrine, unit, lesson.tactic, list);
    }
    this.offerSupplies(battle, doctrine, unit, list);
  }

  private offerWaiting(battle: Battle, unit: Unit, list: Shortlist): void {
    const { cells, count } = this.reach;
    const { scores, dangers } = this.positions;
    let best = 0;
    let safest = 0;
    for (let index = 1; index < count; index++) {
      if (scores[index] > scores[best]) best = index;
      if ((dangers[safest] - dangers[index] || scores[index] - scores[safest]) > 0) safest = index;
    }
    this.bestPosition = scores[best];
    if (battle.orders[unit] === GUARD) {
      // A guard leaves its post only to act, and then always does.
      list.offer(command(unit, cells[0], WAIT, unit), -Number.MAX_VALUE);
      return;
    }
    list.offer(command(unit, cells[best], WAIT, unit), scores[best]);
    if (safest !== best) list.offer(command(unit, cells[safest], WAIT, unit), scores[safest]);
  }

  private offerAttacks(battle: Battle, doctrine: Doctrine, unit: Unit, list: Shortlist): void {
    const { cells, count } = this.reach;
    const { scores } = this.positions;
    const { spans, size } = battle.map;
    const { minRange, maxRange } = battle.classOf(unit);
    if (!canStrike(battle, unit, maxRange)) return;
    const side = opposite(battle.sideOf(unit));
    for (let target = battle.firstOf(side); target < battle.endOf(side); target++) {
      if (!mayReach(battle, unit, target, maxRange)) continue;
      const worth = blowWorth(battle, doctrine, unit, target);
      const row = battle.cell[target] * size;
      let best = -1;
      let bestScore = list.bar;
      for (let index = 0; index < count; index++) {
        const span = spans[row + cells[index]];
        if (span < minRange || span > maxRange || worth + scores[index] <= bestScore) continue;
        const counter = canStrike(battle, target, span) ? counterCost(battle, doctrine, unit, cells[index], target) : 0;
        if (worth + scores[index] - counter <= bestScore) continue;
        best = index;
        bestScore = worth + scores[index] - counter;
      }
      if (best >= 0) list.offer(command(unit, cells[best], ATTACK, target), bestScore);
    }
  }

  private offerTactic(battle: Battle, doctrine: Doctrine, unit: Unit, tactic: Tactic, list: Shortlist): void {
    const side = tactic.isHostile ? opposite(battle.sideOf(unit)) : battle.sideOf(unit);
    for (let target = battle.firstOf(side); target < battle.endOf(side); target++) {
      if (!mayReach(battle, unit, target, tactic.range)) continue;
      const worth = tacticWorth(battle, doctrine, unit, tactic, target);
      this.offerFromBestCell(battle, unit, tacticVerb(tactic), target, tactic.range, worth, list);
    }
  }

  private offerSupplies(battle: Battle, doctrine: Doctrine, unit: Unit, list: Shortlist): void {
    for (let target = 0; unit < battle.firstEnemy && target < battle.firstEnemy; target++) {
      if (!mayReach(battle, unit, target, SUPPLY_RANGE) || !isInNeed(battle, target)) continue;
      for (const supply of battle.rules.supplies) {
        if (!canUse(battle, unit, supply)) continue;
        const worth = supplyWorth(battle, doctrine, supply, target);
        this.offerFromBestCell(battle, unit, supplyVerb(supply), target, SUPPLY_RANGE, worth, list);
      }
    }
  }

  private offerFromBestCell(
    battle: Battle,
    unit: Unit,
    verb: Verb,
    target: Unit,
    range: number,
    worth: number,
    list: Shortlist,
  ): void {
    if (worth <= 0 || worth + this.bestPosition <= list.bar) return;
    const { cells, count } = this.reach;
    const { scores } = this.positions;
    const { spans, size } = battle.map;
    const row = battle.cell[target] * size;
    let best = -1;
    for (let index = 0; index < count; index++) {
      const isInRange = target === unit || spans[row + cells[index]] <= range;
      if (isInRange && (best < 0 || scores[index] > scores[best])) best = index;
    }
    if (best >= 0) list.offer(command(unit, cells[best], verb, target), worth + scores[best]);
  }
}

/** A quick bound, as the crow flies. */
function mayReach(battle: Battle, unit: Unit, target: Unit, range: number): boolean {
  if (!battle.isOnField(target)) return false;
  return battle.map.span(battle.cell[unit], battle.cell[target]) <= movementLeft(battle, unit) + range;
}

function isInNeed(battle: Battle, unit: Unit): boolean {
  return (
    battle.hp[unit] < battle.fullHp[unit] || 2 * battle.mp[unit] < battle.fullMp[unit] || battle.effects[unit] !== 0
  );
}
