import { attack, type Dice, useSupply, useTactic } from './combat.ts';
import { ATTACK, actorOf, type Command, cellOf, FIRST_SUPPLY, FIRST_TACTIC, targetOf, verbOf } from './commands.ts';
import { sufferPoison, wearOffEffects } from './effects.ts';
import { fireCellEvents, fireTurnEvents } from './events.ts';
import { alertGroup, moveTo } from './movement.ts';
import { judgeArrival } from './objective.ts';
import { type Battle, ENEMY, PARTY, type Side, type Unit } from './state.ts';

export function isReady(battle: Battle, unit: Unit): boolean {
  return battle.isOnField(unit) && battle.hasActed[unit] === 0;
}

/** Carries out a legal command. A unit that walks into an ambush loses its action. */
export function perform(battle: Battle, given: Command, dice: Dice): void {
  const unit = actorOf(given);
  const verb = verbOf(given);
  const target = targetOf(given);
  moveTo(battle, unit, cellOf(given));
  battle.hasActed[unit] = 1;
  if (battle.phase === PARTY) {
    const isAmbushed = fireCellEvents(battle, unit);
    judgeArrival(battle, unit);
    if (isAmbushed || battle.ending) return;
  } else if (battle.sideOf(target) === PARTY) alertGroup(battle, unit);

  if (verb >= FIRST_SUPPLY) useSupply(battle, unit, battle.rules.supplies[verb - FIRST_SUPPLY], target);
  else if (verb >= FIRST_TACTIC) useTactic(battle, unit, battle.rules.tactics[verb - FIRST_TACTIC], target, dice);
  else if (verb === ATTACK) attack(battle, unit, target, dice);
}

function beginPhase(battle: Battle, side: Side): void {
  battle.phase = side;
  for (let unit = battle.firstOf(side); unit < battle.endOf(side); unit++) {
    battle.hasActed[unit] = 0;
    if (battle.isOnField(unit)) sufferPoison(battle, unit);
  }
}

/** The enemy's phase follows the party's, and closes the turn. The last turn allowed is played in full. */
export function endPhase(battle: Battle): void {
  const { phase } = battle;
  for (let unit = battle.firstOf(phase); unit < battle.endOf(phase); unit++) wearOffEffects(battle, unit);
  if (phase === PARTY) {
    battle.witness?.partyPhaseEnded();
    beginPhase(battle, ENEMY);
  } else if (battle.turn >= battle.plan.data.turn_limit) battle.ending = 'out of time';
}

export function nextTurn(battle: Battle): void {
  battle.turn++;
  beginPhase(battle, PARTY);
  fireTurnEvents(battle);
}
