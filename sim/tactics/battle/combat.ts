import type { Random } from '../../core/random.ts';
import { NO_EFFECT, type Supply, type Tactic } from '../ruleset/ruleset.ts';
import { cure, layEffect } from './effects.ts';
import {
  blowChance,
  blowDamage,
  CERTAIN,
  canStrike,
  counterDamage,
  tacticChance,
  tacticDamage,
  tacticHealing,
} from './forecast.ts';
import { alertGroup, moveTo } from './movement.ts';
import { judgeFall } from './objective.ts';
import { type Battle, FALLEN, type Unit } from './state.ts';
import { experienceForFelling, gainExperience } from './stats.ts';

/** Without dice, every blow does its expected damage, and an effect takes hold if that is likelier than not. */
export type Dice = Random | undefined;

/** How much of a blow lands, in percent. */
function landing(chance: number, dice: Dice): number {
  if (!dice) return chance;
  return dice.int(CERTAIN) < chance ? CERTAIN : 0;
}

/** Returns the experience earned by felling the target, if it falls. */
function wound(battle: Battle, actor: Unit, target: Unit, damage: number, means: string): number {
  const dealt = Math.min(Math.round(damage), battle.hp[target]);
  battle.hp[target] -= dealt;
  battle.witness?.struck(actor, target, dealt, means);
  alertGroup(battle, target);
  if (battle.hp[target] > 0) return 0;
  battle.witness?.fell(target);
  moveTo(battle, target, FALLEN);
  judgeFall(battle, target);
  return experienceForFelling(battle.rules.data.experience, battle.level[actor], battle.level[target]);
}

function strike(battle: Battle, actor: Unit, target: Unit, damage: number, means: string, dice: Dice): void {
  const landed = landing(blowChance(battle, actor, target, battle.cell[target]), dice);
  const earned = wound(battle, actor, target, (damage * landed) / CERTAIN, means);
  if (landed > 0) gainExperience(battle, actor, battle.rules.data.experience.action + earned);
}

/** A target that still stands strikes back, if the attacker is within its own range. */
export function attack(battle: Battle, actor: Unit, target: Unit, dice: Dice): void {
  const from = battle.cell[actor];
  const to = battle.cell[target];
  strike(battle, actor, target, blowDamage(battle, actor, target, to), 'attack', dice);
  if (battle.isOnField(target) && canStrike(battle, target, battle.map.span(from, to))) {
    strike(battle, target, actor, counterDamage(battle, target, actor, from), 'counterattack', dice);
  }
}

function workTactic(battle: Battle, actor: Unit, tactic: Tactic, target: Unit, dice: Dice): number {
  const cell = battle.cell[target];
  const landed = tactic.isHostile ? landing(tacticChance(battle, actor, tactic, target, cell), dice) : CERTAIN;
  const damage = (tacticDamage(battle, actor, tactic, target, cell) * landed) / CERTAIN;
  if (tactic.effect !== NO_EFFECT && 2 * landed >= CERTAIN) layEffect(battle, target, tactic);
  if (tactic.isHostile) return wound(battle, actor, target, damage, tactic.id);
  battle.hp[target] += tacticHealing(battle, actor, tactic, target);
  return 0;
}

/** It works on each unit of the target's side within its area, and draws no counterattack. */
export function useTactic(battle: Battle, actor: Unit, tactic: Tactic, target: Unit, dice: Dice): void {
  const centre = battle.cell[target];
  const side = battle.sideOf(target);
  battle.mp[actor] -= tactic.mp;
  battle.witness?.did(actor, 'tactic', tactic.id, target);
  let earned = battle.rules.data.experience.action;
  for (let unit = battle.firstOf(side); unit < battle.endOf(side); unit++) {
    if (battle.isOnField(unit) && battle.map.span(centre, battle.cell[unit]) <= tactic.area) {
      earned += workTactic(battle, actor, tactic, unit, dice);
    }
  }
  gainExperience(battle, actor, earned);
}

export function useSupply(battle: Battle, actor: Unit, supply: Supply, target: Unit): void {
  battle.supplies[supply.index]--;
  battle.hp[target] = Math.min(battle.fullHp[target], battle.hp[target] + supply.hp);
  battle.mp[target] = Math.min(battle.fullMp[target], battle.mp[target] + supply.mp);
  cure(battle, target, supply.cures);
  battle.witness?.did(actor, 'item', supply.id, target);
}
