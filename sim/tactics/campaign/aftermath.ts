import { isPending } from '../battle/events.ts';
import { isWon } from '../battle/objective.ts';
import { type Battle, ENEMY, unitsOf } from '../battle/state.ts';
import { experienceForFelling } from '../battle/stats.ts';
import { byId } from '../ruleset/ruleset.ts';
import { isOpen, MAX_STOCK } from '../schema/fields.ts';
import type { Officer, Party } from './party.ts';

/**
 * A lost battle counts as lost, and the campaign goes on as if a later try had won it: those who fought share the
 * experience for the enemies left standing. So every battle is sampled on every seed, by a party that is not behind.
 */
function makeUpExperience(battle: Battle, party: Party, fighters: readonly Officer[]): void {
  const rule = battle.rules.data.experience;
  const standing = unitsOf(battle, ENEMY).map((unit) => battle.level[unit]);
  for (const officer of fighters) {
    const all = standing.reduce(
      (sum, level) => sum + rule.action + experienceForFelling(rule, officer.level, level),
      0,
    );
    party.train(officer, Math.floor(all / fighters.length));
  }
}

/** Carries a finished battle over to the party. Officers who fell are back for the next one. */
export function settleBattle(battle: Battle, party: Party): void {
  const { rules, plan } = battle;
  const fighters: Officer[] = [];
  for (const [unit, { name, isOfficer }] of battle.cast.entries()) {
    if (!isOfficer) continue;
    const progress = { level: battle.level[unit], experience: battle.experience[unit] };
    fighters.push(Object.assign(byId(party.officers, name), progress));
  }
  if (!isWon(battle)) makeUpExperience(battle, party, fighters);
  for (const { id, index } of rules.supplies) {
    party.store(id, battle.supplies[index] - Math.min(party.countOf(id), MAX_STOCK));
  }
  for (const event of plan.events) {
    const { pickup } = event.data;
    if (pickup && isOpen(event.data, party.flags) && !isPending(battle, event)) party.receive(pickup);
  }
  for (const officer of party.officers) party.train(officer, plan.data.reward.experience);
  party.accept(plan.data.reward);
}
