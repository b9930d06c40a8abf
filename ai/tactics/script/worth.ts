// What an action is worth to a doctrine, in whole foes' worth of HP. Where it is done from is positions.ts's business.
import { isUnder } from '../../../sim/tactics/battle/effects.ts';
import {
  blowChance,
  blowDamage,
  CERTAIN,
  counterDamage,
  tacticChance,
  tacticDamage,
  tacticHealing,
} from '../../../sim/tactics/battle/forecast.ts';
import { isKeyUnit } from '../../../sim/tactics/battle/objective.ts';
import { type Battle, opposite, type Unit } from '../../../sim/tactics/battle/state.ts';
import type { Cell } from '../../../sim/tactics/map/cells.ts';
import {
  DISARM,
  FIRST_MODIFIER,
  NO_EFFECT,
  POISON,
  SEAL,
  SNARE,
  type Supply,
  type Tactic,
} from '../../../sim/tactics/ruleset/ruleset.ts';
import { MODIFIED_STATS } from '../../../sim/tactics/schema/fields.ts';
import type { Doctrine } from '../../../sim/tactics/schema/tactics-data.ts';

/** Roughly what a unit does with one turn. */
const TURN_WORTH = 0.3;
/** By modified stat, the change that would double what a unit does or bears. 0 stands for the stat's own value. */
const DOUBLING = MODIFIED_STATS.map(
  (stat) => ({ attack: 0, defence: 0, movement: 12, accuracy: 100, evasion: 70 })[stat],
);
/** A foe this near may be fought next turn. */
const NEAR = 5;

export function isCaster(battle: Battle, unit: Unit): boolean {
  return battle.mind[unit] > battle.attack[unit];
}

function harmWorth(battle: Battle, doctrine: Doctrine, target: Unit, damage: number): number {
  const hp = battle.hp[target];
  const full = battle.fullHp[target];
  const worth =
    (Math.min(damage, hp) / full) * (1 + doctrine.focus * (1 - hp / full)) + (damage >= hp ? doctrine.fell : 0);
  return isKeyUnit(battle, target) ? worth * doctrine.key_target : worth;
}

export function blowWorth(battle: Battle, doctrine: Doctrine, unit: Unit, target: Unit): number {
  const cell = battle.cell[target];
  const harm = harmWorth(battle, doctrine, target, blowDamage(battle, unit, target, cell));
  return (harm * blowChance(battle, unit, target, cell)) / CERTAIN;
}

/** The cost of a counterattack on a unit that attacks from a cell, allowing for the chance that the target falls first. */
export function counterCost(battle: Battle, doctrine: Doctrine, unit: Unit, cell: Cell, target: Unit): number {
  const targetCell = battle.cell[target];
  const isLethal = blowDamage(battle, unit, target, targetCell) >= battle.hp[target];
  const stands = isLethal ? 1 - blowChance(battle, unit, target, targetCell) / CERTAIN : 1;
  const harm = harmWorth(battle, doctrine, unit, counterDamage(battle, target, unit, cell));
  return (doctrine.counter * harm * stands * blowChance(battle, target, unit, cell)) / CERTAIN;
}

function isNearFoe(battle: Battle, unit: Unit): boolean {
  const side = opposite(battle.sideOf(unit));
  for (let foe = battle.firstOf(side); foe < battle.endOf(side); foe++) {
    if (battle.isOnField(foe) && battle.map.span(battle.cell[unit], battle.cell[foe]) <= NEAR) return true;
  }
  return false;
}

/** What each turn under a status costs its bearer. */
function statusWorth(battle: Battle, status: number, bearer: Unit): number {
  if (status === POISON) return (battle.rules.data.combat.poison_damage * battle.hp[bearer]) / battle.fullHp[bearer];
  if (status === SEAL)
    return isCaster(battle, bearer) ? (TURN_WORTH * battle.mp[bearer]) / (1 + battle.fullMp[bearer]) : 0;
  if (status === DISARM) return isCaster(battle, bearer) ? 0 : TURN_WORTH;
  return status === SNARE ? TURN_WORTH / 2 : 0;
}

function effectWorth(battle: Battle, { effect, amount, turns }: Tactic, target: Unit): number {
  if (effect === NO_EFFECT || isUnder(battle, target, effect) || !isNearFoe(battle, target)) return 0;
  if (effect < FIRST_MODIFIER) return turns * statusWorth(battle, effect, target);
  const stat = effect - FIRST_MODIFIER;
  return (turns * TURN_WORTH * Math.abs(amount)) / (DOUBLING[stat] || 1 + battle.stats[stat][target]);
}

/** Healing is worth more the nearer its target is to falling. */
function healingWorth(battle: Battle, doctrine: Doctrine, target: Unit, restored: number): number {
  const full = battle.fullHp[target];
  const worth = doctrine.healing * (restored / full) * (2 - (2 * battle.hp[target]) / full);
  return isKeyUnit(battle, target) ? worth * doctrine.key_target : worth;
}

function worthOnOne(battle: Battle, doctrine: Doctrine, unit: Unit, tactic: Tactic, target: Unit): number {
  const support = doctrine.support * effectWorth(battle, tactic, target);
  if (!tactic.isHostile)
    return support + healingWorth(battle, doctrine, target, tacticHealing(battle, unit, tactic, target));
  const cell = battle.cell[target];
  const harm = harmWorth(battle, doctrine, target, tacticDamage(battle, unit, tactic, target, cell));
  return ((harm + support) * tacticChance(battle, unit, tactic, target, cell)) / CERTAIN;
}

export function tacticWorth(battle: Battle, doctrine: Doctrine, unit: Unit, tactic: Tactic, target: Unit): number {
  let worth = worthOnOne(battle, doctrine, unit, tactic, target);
  // The caster may yet move, so an area around itself is counted for itself alone, and in another's it is left out.
  if (tactic.area > 0 && target !== unit) {
    const side = battle.sideOf(target);
    for (let other = battle.firstOf(side); other < battle.endOf(side); other++) {
      if (other === target || other === unit || !battle.isOnField(other)) continue;
      if (battle.map.span(battle.cell[target], battle.cell[other]) > tactic.area) continue;
      worth += worthOnOne(battle, doctrine, unit, tactic, other);
    }
  }
  return worth - (doctrine.thrift * tactic.mp) / (1 + battle.fullMp[unit]);
}

export function supplyWorth(battle: Battle, doctrine: Doctrine, supply: Supply, target: Unit): number {
  const { hp, mp, fullHp, fullMp } = battle;
  let support = 0;
  for (let status = 0; status < FIRST_MODIFIER; status++) {
    if (supply.cures & battle.effects[target] & (1 << status)) support += 2 * statusWorth(battle, status, target);
  }
  if (supply.mp > 0 && 4 * mp[target] < fullMp[target] && isCaster(battle, target)) {
    support += Math.min(supply.mp, fullMp[target] - mp[target]) / fullMp[target];
  }
  const healing = healingWorth(battle, doctrine, target, Math.min(supply.hp, fullHp[target] - hp[target]));
  return healing + doctrine.support * support - doctrine.thrift;
}
