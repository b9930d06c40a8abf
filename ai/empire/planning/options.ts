import type { Seat } from '../../../sim/core/rules.ts';
import { ANSWERS, answerRefusal, LIFT_CURSE } from '../../../sim/empire/endgame/answers.ts';
import { EDICTS, edictRefusal } from '../../../sim/empire/endgame/empire-tier.ts';
import { BRANCHES } from '../../../sim/empire/schema/content.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { ANSWER, ARMY, BUILD, type Campaign, EDICT, EXPAND, HOLD, siegeOf, stormOf, targetOf } from '../campaign.ts';
import { BALANCED, DEFENCE_FOCUS } from '../profile.ts';
import { favouriteTrait, NO_EDICT } from '../scripted/court.ts';
import { easiestTarget, isOutdated } from '../scripted/strategy.ts';

export const MOST_OPTIONS = 8;

function answerOptions({ world }: Campaign, seat: Seat, out: Int32Array): number {
  let count = 0;
  for (let answer = 0; answer < ANSWERS.length; answer++) {
    if (answer !== LIFT_CURSE && answerRefusal(world, seat, answer) === undefined) out[count++] = answer;
  }
  return count;
}

function edictOptions(campaign: Campaign, seat: Seat, out: Int32Array): number {
  const trait = favouriteTrait(campaign, seat);
  let count = 0;
  for (let edict = 0; edict < EDICTS.length; edict++) {
    if (edictRefusal(campaign.world, seat, edict, trait) === undefined) out[count++] = edict;
  }
  out[count] = NO_EDICT;
  return count + 1;
}

/** Hold, besiege or storm the present target, or turn to the next easiest. */
function armyOptions({ world, stance }: Campaign, seat: Seat, out: Int32Array): number {
  const attacking = stance[seat] !== HOLD && !isOutdated(world, seat, stance[seat]);
  const target = attacking ? targetOf(stance[seat]) : easiestTarget(world, seat, NONE);
  if (target === NONE) return 0;
  out[0] = HOLD;
  out[1] = siegeOf(target);
  out[2] = stormOf(target);
  const other = easiestTarget(world, seat, target);
  out[3] = siegeOf(other);
  return other === NONE ? 3 : 4;
}

function numbered(count: number, except: number, out: Int32Array): number {
  let written = 0;
  for (let option = 0; option < count; option++) if (option !== except) out[written++] = option;
  return written;
}

/** Writes the orders that a seat could give for one decision, and returns their count. */
export function optionsFor(campaign: Campaign, seat: Seat, decision: number, out: Int32Array): number {
  switch (decision) {
    case ANSWER:
      return answerOptions(campaign, seat, out);
    case EDICT:
      return edictOptions(campaign, seat, out);
    case ARMY:
      return armyOptions(campaign, seat, out);
    case EXPAND:
      return campaign.landFull[seat] === 1 ? 0 : numbered(2, NONE, out);
    case BUILD:
      return numbered(BALANCED + 1, DEFENCE_FOCUS, out);
    default:
      return numbered(BRANCHES.length, NONE, out);
  }
}
