import type { Random } from '../../../sim/core/random.ts';
import type { Dice } from '../../../sim/tactics/battle/combat.ts';
import { type Command, legalCommands } from '../../../sim/tactics/battle/commands.ts';
import { isKeyUnit } from '../../../sim/tactics/battle/objective.ts';
import { endPhase, isReady, perform } from '../../../sim/tactics/battle/phases.ts';
import { type Battle, NOBODY, opposite, PARTY, type Unit } from '../../../sim/tactics/battle/state.ts';
import type { Doctrine } from '../../../sim/tactics/schema/tactics-data.ts';
import { Advisor } from './advisor.ts';
import { Shortlist } from './shortlist.ts';

/** Gives the command of a unit whose turn it is. */
export type Commander = (battle: Battle, unit: Unit) => Command;

/** Its memory holds nothing from one piece of advice to the next, so a thread needs only one. */
export const advisor = new Advisor();
const onlyTheBest = new Shortlist(1);
/** Further than any two cells are apart. */
const LAST = 100;

/** Follows a doctrine. Without a stream it makes no mistakes. */
export function scripted(doctrine: Doctrine, stream?: Random): Commander {
  return (battle, unit) => {
    if (stream && doctrine.mistakes > 0 && stream.float() < doctrine.mistakes) {
      const commands = legalCommands(battle, unit, advisor.reach);
      return commands[stream.int(commands.length)];
    }
    advisor.advise(battle, doctrine, unit, onlyTheBest);
    return onlyTheBest.commands[0];
  };
}

function spanToNearestFoe(battle: Battle, unit: Unit): number {
  const side = opposite(battle.sideOf(unit));
  let least = LAST;
  for (let foe = battle.firstOf(side); foe < battle.endOf(side); foe++) {
    if (battle.isOnField(foe)) least = Math.min(least, battle.map.span(battle.cell[unit], battle.cell[foe]));
  }
  return least;
}

/** The party moves its front first, which clears the way, and its wards last. The enemy moves in its listed order. */
export function nextUnit(battle: Battle): Unit {
  let next = NOBODY;
  let earliest = Infinity;
  for (let unit = battle.firstOf(battle.phase); unit < battle.endOf(battle.phase); unit++) {
    if (!isReady(battle, unit)) continue;
    if (battle.phase !== PARTY) return unit;
    const place = spanToNearestFoe(battle, unit) + (isKeyUnit(battle, unit) ? LAST : 0);
    if (place >= earliest) continue;
    next = unit;
    earliest = place;
  }
  return next;
}

function playPhase(battle: Battle, commander: Commander, dice: Dice): void {
  for (let unit = nextUnit(battle); unit !== NOBODY && !battle.ending; unit = nextUnit(battle)) {
    perform(battle, commander(battle, unit), dice);
  }
  if (!battle.ending) endPhase(battle);
}

/** Plays what is left of the party's phase, and then the enemy's. */
export function finishTurn(battle: Battle, party: Commander, enemy: Commander, dice: Dice): void {
  playPhase(battle, party, dice);
  if (!battle.ending) playPhase(battle, enemy, dice);
}
