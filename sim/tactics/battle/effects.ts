import { scale } from '../../core/fixed.ts';
import { EFFECTS, type Effect, FIRST_MODIFIER, POISON, type Tactic } from '../ruleset/ruleset.ts';
import type { Battle, Unit } from './state.ts';
import { refreshStats } from './stats.ts';

export function isUnder(battle: Battle, unit: Unit, effect: Effect): boolean {
  return (battle.effects[unit] & (1 << effect)) !== 0;
}

function setEffect(battle: Battle, unit: Unit, effect: Effect, turns: number, amount: number): void {
  battle.effects[unit] = (battle.effects[unit] & ~(1 << effect)) | (turns > 0 ? 1 << effect : 0);
  battle.effectTurns[unit * EFFECTS + effect] = turns;
  battle.effectAmount[unit * EFFECTS + effect] = amount;
  if (effect >= FIRST_MODIFIER) refreshStats(battle, unit);
}

/** Effects never stack: a new one replaces the old, so a buff also lifts a debuff of its stat. */
export function layEffect(battle: Battle, unit: Unit, { effect, turns, amount }: Tactic): void {
  setEffect(battle, unit, effect, turns, amount);
}

/** `statuses` has one bit for each. */
export function cure(battle: Battle, unit: Unit, statuses: number): void {
  for (let status = 0; status < FIRST_MODIFIER; status++) {
    if (statuses & (1 << status)) setEffect(battle, unit, status, 0, 0);
  }
}

/** At the start of its phase. Poison never takes the last HP. */
export function sufferPoison(battle: Battle, unit: Unit): void {
  if (!isUnder(battle, unit, POISON)) return;
  battle.hp[unit] = Math.max(1, battle.hp[unit] - scale(battle.fullHp[unit], battle.rules.poisonDamage));
}

/** At the end of its phase. */
export function wearOffEffects(battle: Battle, unit: Unit): void {
  for (let effect = 0; battle.effects[unit] >> effect !== 0; effect++) {
    if (isUnder(battle, unit, effect) && --battle.effectTurns[unit * EFFECTS + effect] === 0) {
      setEffect(battle, unit, effect, 0, 0);
    }
  }
}
