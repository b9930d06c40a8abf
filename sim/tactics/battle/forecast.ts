// The rules and the players read the same forecast. A cell is passed in, so that it can be one not yet moved to.
import { scale } from '../../core/fixed.ts';
import type { Cell } from '../map/cells.ts';
import { DISARM, type Tactic } from '../ruleset/ruleset.ts';
import { isUnder } from './effects.ts';
import type { Battle, Unit } from './state.ts';

export const CERTAIN = 100;

function hitChance(battle: Battle, actor: Unit, target: Unit, targetCell: Cell, base: number, lead: number): number {
  const { hit_per_point, least_hit } = battle.rules.data.combat;
  const dodge = battle.evasion[target] + battle.map.avoidance[targetCell];
  return Math.max(least_hit, Math.min(CERTAIN, base + hit_per_point * lead + battle.accuracy[actor] - dodge));
}

/** Equal power and guard give half the power. */
function damage(battle: Battle, power: number, guard: number, factor: number, targetCell: Cell): number {
  const inTheOpen = scale((power * power) / (power + guard), factor);
  const behindCover = ((inTheOpen * (100 - battle.map.defence[targetCell])) / 100) | 0;
  return Math.max(battle.rules.data.combat.least_damage, behindCover);
}

export function canStrike(battle: Battle, unit: Unit, span: number): boolean {
  const { minRange, maxRange } = battle.classOf(unit);
  return span >= minRange && span <= maxRange && !isUnder(battle, unit, DISARM);
}

/** In percent. */
export function blowChance(battle: Battle, actor: Unit, target: Unit, targetCell: Cell): number {
  const lead = battle.agility[actor] - battle.agility[target];
  return hitChance(battle, actor, target, targetCell, battle.rules.data.combat.base_hit, lead);
}

export function blowDamage(battle: Battle, actor: Unit, target: Unit, targetCell: Cell): number {
  const edge = battle.cast[actor].edges[battle.classOf(target).movement];
  return damage(battle, battle.attack[actor], battle.defence[target], edge, targetCell);
}

export function counterDamage(battle: Battle, defender: Unit, attacker: Unit, attackerCell: Cell): number {
  return scale(blowDamage(battle, defender, attacker, attackerCell), battle.rules.counterDamage);
}

/** In percent. A tactic never misses a friend. */
export function tacticChance(battle: Battle, actor: Unit, tactic: Tactic, target: Unit, targetCell: Cell): number {
  if (!tactic.isHostile) return CERTAIN;
  return hitChance(battle, actor, target, targetCell, tactic.hit, battle.mind[actor] - battle.mind[target]);
}

export function tacticDamage(battle: Battle, actor: Unit, tactic: Tactic, target: Unit, targetCell: Cell): number {
  return tactic.damage === 0 ? 0 : damage(battle, battle.mind[actor], battle.mind[target], tactic.damage, targetCell);
}

export function tacticHealing(battle: Battle, actor: Unit, tactic: Tactic, target: Unit): number {
  return Math.min(scale(battle.mind[actor], tactic.healing), battle.fullHp[target] - battle.hp[target]);
}
