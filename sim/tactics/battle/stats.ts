import { scale } from '../../core/fixed.ts';
import { EFFECTS, FIRST_MODIFIER } from '../ruleset/ruleset.ts';
import { MAX_LEVEL, MODIFIED_STATS, STATS, type StatName } from '../schema/fields.ts';
import type { TacticsData } from '../schema/tactics-data.ts';
import type { Battle, Unit } from './state.ts';

const among = (...names: StatName[]): boolean[] => STATS.map((stat) => names.includes(stat));
const GROWS_WITH_STRENGTH = among('hp', 'attack', 'mind');
const MAY_BE_NEGATIVE = among('accuracy', 'evasion');
const NEVER_ZERO = among('hp', 'attack', 'mind');

/** Works out a unit's stats from its class, level, gear and modifiers. */
export function refreshStats(battle: Battle, unit: Unit): void {
  const { base, growth } = battle.classOf(unit);
  const { bonuses, strength } = battle.cast[unit];
  for (let stat = 0; stat < STATS.length; stat++) {
    let value = base[stat] + scale(battle.level[unit] - 1, growth[stat]) + bonuses[stat];
    if (GROWS_WITH_STRENGTH[stat]) value = scale(value, strength);
    if (stat < MODIFIED_STATS.length) value += battle.effectAmount[unit * EFFECTS + FIRST_MODIFIER + stat];
    battle.stats[stat][unit] = MAY_BE_NEGATIVE[stat] ? value : Math.max(value, NEVER_ZERO[stat] ? 1 : 0);
  }
}

/** The levels that some experience buys a unit of a level. */
export function levelsGained(rule: TacticsData['experience'], level: number, experience: number): number {
  return Math.min(Math.floor(experience / rule.per_level), MAX_LEVEL - level);
}

export function experienceForFelling(rule: TacticsData['experience'], level: number, enemyLevel: number): number {
  return Math.max(0, rule.fell + rule.fell_per_level * (enemyLevel - level));
}

/** Only officers learn. A new level, and any promotion with it, adds its HP and MP at once. */
export function gainExperience(battle: Battle, unit: Unit, amount: number): void {
  if (!battle.cast[unit].isOfficer) return;
  const { rules, hp, mp, fullHp, fullMp } = battle;
  const experience = battle.experience[unit] + amount;
  const levels = levelsGained(rules.data.experience, battle.level[unit], experience);
  battle.experience[unit] = experience % rules.data.experience.per_level;
  if (levels === 0) return;

  const before = battle.classOf(unit);
  battle.level[unit] += levels;
  const after = rules.classAt(before, battle.level[unit]);
  battle.classIndex[unit] = after.index;
  const wounds = fullHp[unit] - hp[unit];
  const spent = fullMp[unit] - mp[unit];
  refreshStats(battle, unit);
  hp[unit] = Math.max(1, fullHp[unit] - wounds);
  mp[unit] = Math.max(0, fullMp[unit] - spent);
  if (after !== before) battle.witness?.did(unit, 'promoted', after.id, unit);
}
