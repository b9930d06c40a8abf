import type { Action } from '../../core/rules.ts';
import type { Cell } from '../map/cells.ts';
import { SEAL, type Supply, type Tactic, type UnitClass } from '../ruleset/ruleset.ts';
import { MAX_TACTICS } from '../schema/fields.ts';
import { isUnder } from './effects.ts';
import { canStrike } from './forecast.ts';
import type { Reach } from './movement.ts';
import { type Battle, opposite, PARTY, type Unit, unitsOf } from './state.ts';

/** A unit's whole turn as one integer: who, where it moves, what it then does, and to whom. */
export type Command = Action;
/** What a unit does after its move. */
export type Verb = number;

export const WAIT: Verb = 0;
export const ATTACK: Verb = 1;
export const FIRST_TACTIC: Verb = 2;
export const FIRST_SUPPLY: Verb = FIRST_TACTIC + MAX_TACTICS;
/** A supply is used on oneself or on a neighbour. */
export const SUPPLY_RANGE = 1;

export function command(unit: Unit, cell: Cell, verb: Verb, target: Unit): Command {
  return unit | (target << 6) | (cell << 12) | (verb << 22);
}

export const actorOf = (given: Command): Unit => given & 63;
export const targetOf = (given: Command): Unit => (given >> 6) & 63;
export const cellOf = (given: Command): Cell => (given >> 12) & 1023;
export const verbOf = (given: Command): Verb => given >> 22;
export const tacticVerb = (tactic: Tactic): Verb => FIRST_TACTIC + tactic.index;
export const supplyVerb = (supply: Supply): Verb => FIRST_SUPPLY + supply.index;

export function canCast(battle: Battle, unit: Unit, { tactic, level }: UnitClass['lessons'][number]): boolean {
  if (battle.level[unit] < level || battle.mp[unit] < tactic.mp || isUnder(battle, unit, SEAL)) return false;
  return battle.sideOf(unit) !== PARTY || !battle.bannedTactics[tactic.index];
}

/** Only the party carries supplies. */
export function canUse(battle: Battle, unit: Unit, supply: Supply): boolean {
  return battle.sideOf(unit) === PARTY && battle.supplies[supply.index] > 0;
}

/** Every command that the rules allow a unit. It allocates, so it is not for search. */
export function legalCommands(battle: Battle, unit: Unit, reach: Reach): Command[] {
  const friends = unitsOf(battle, battle.sideOf(unit));
  const foes = unitsOf(battle, opposite(battle.sideOf(unit)));
  const lessons = battle.classOf(unit).lessons.filter((lesson) => canCast(battle, unit, lesson));
  const supplies = battle.rules.supplies.filter((supply) => canUse(battle, unit, supply));
  const commands: Command[] = [];
  reach.find(battle, unit);
  for (const cell of reach.cells.subarray(0, reach.count)) {
    const allow = (verb: Verb, targets: Unit[], isInRange: (span: number) => boolean): void => {
      for (const target of targets) {
        const span = target === unit ? 0 : battle.map.span(cell, battle.cell[target]);
        if (isInRange(span)) commands.push(command(unit, cell, verb, target));
      }
    };
    commands.push(command(unit, cell, WAIT, unit));
    allow(ATTACK, foes, (span) => canStrike(battle, unit, span));
    for (const { tactic } of lessons) {
      allow(tacticVerb(tactic), tactic.isHostile ? foes : friends, (span) => span <= tactic.range);
    }
    for (const supply of supplies) allow(supplyVerb(supply), friends, (span) => span <= SUPPLY_RANGE);
  }
  return commands;
}
