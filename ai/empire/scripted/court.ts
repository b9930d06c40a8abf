import type { Seat } from '../../../sim/core/rules.ts';
import {
  answerEvent,
  answerRefusal,
  BATTLE,
  FIGHT,
  FORTIFY,
  healthLost,
  LIFT_CURSE,
  PACT,
  PAY,
  TRIBUTE,
} from '../../../sim/empire/endgame/answers.ts';
import {
  CONQUEST,
  canGainTrait,
  edictRefusal,
  isEmperor,
  issueEdict,
  LEGACY,
  PEACE,
  PROSPERITY,
} from '../../../sim/empire/endgame/empire-tier.ts';
import { strongestUnit } from '../../../sim/empire/military/units.ts';
import { NONE, type World } from '../../../sim/empire/world.ts';
import { ANSWER, type Campaign, EDICT, HOLD, SCRIPT } from '../campaign.ts';
import type { Threat } from './threat.ts';

/** As an edict order: save the prestige. */
export const NO_EDICT = 100;

const INTEREST_OF_TRAIT = {
  food: 'growth',
  production: 'production',
  gold: 'gold',
  science: 'science',
  strength: 'military',
} as const;

const UNDER_THREAT = [FORTIFY, PACT, FIGHT, TRIBUTE, BATTLE, PAY];
const IN_PEACE = [FIGHT, PACT, BATTLE, FORTIFY, TRIBUTE, PAY];

function isSensible(world: World, seat: Seat, answer: number): boolean {
  if (answerRefusal(world, seat, answer) !== undefined) return false;
  if (answer !== FIGHT && answer !== BATTLE) return true;
  return world.units.health[strongestUnit(world, seat)] > healthLost(world, answer);
}

/** Gives the ordered answer, or else the first sensible one. With none, the event waits. */
export function answerEvents(campaign: Campaign, seat: Seat, threat: Threat): void {
  const { world } = campaign;
  if (answerRefusal(world, seat, LIFT_CURSE) === undefined) answerEvent(world, seat, LIFT_CURSE);
  if (world.players.pendingEvent[seat] === NONE) return;
  let answer = campaign.orderOf(seat, ANSWER);
  campaign.giveOrder(seat, ANSWER, SCRIPT);
  const preferences = threat.city === NONE ? IN_PEACE : UNDER_THREAT;
  for (let at = 0; at < preferences.length && answer === SCRIPT; at++) {
    if (isSensible(world, seat, preferences[at])) answer = preferences[at];
  }
  if (answer !== SCRIPT) answerEvent(world, seat, answer);
}

/** The trait that a seat lacks and values most, or NONE. */
export function favouriteTrait({ world, profiles }: Campaign, seat: Seat): number {
  const { traits } = world.rules.data;
  const { values } = profiles[seat].outlook.personality;
  let favourite = NONE;
  let best = -1;
  for (let trait = 0; trait < traits.length; trait++) {
    const worth = values[INTEREST_OF_TRAIT[traits[trait].boosts]] * traits[trait].bonus;
    if (worth <= best || !canGainTrait(world, seat, trait)) continue;
    favourite = trait;
    best = worth;
  }
  return favourite;
}

function meanUnrest(world: World, seat: Seat): number {
  let unrest = 0;
  for (let nth = 0; nth < world.players.cities[seat]; nth++) unrest += world.cities.unrest[world.cityOf(seat, nth)];
  return unrest / world.players.cities[seat];
}

function scriptedEdict(campaign: Campaign, seat: Seat): number {
  const { world } = campaign;
  const { values } = campaign.profiles[seat].outlook.personality;
  if (2 * meanUnrest(world, seat) >= world.rules.data.edicts.peace.unrest) return PEACE;
  const atWar = campaign.stance[seat] !== HOLD;
  if (atWar && world.turn >= world.players.conquestUntil[seat] && values.military >= values.gold) return CONQUEST;
  const saves = values.gold <= values.production && favouriteTrait(campaign, seat) !== NONE;
  if (saves) return LEGACY;
  return world.turn >= world.players.prosperityUntil[seat] ? PROSPERITY : NO_EDICT;
}

export function issueEdicts(campaign: Campaign, seat: Seat): void {
  const { world } = campaign;
  if (!isEmperor(world, seat)) return;
  const order = campaign.orderOf(seat, EDICT);
  const edict = order === SCRIPT ? scriptedEdict(campaign, seat) : order;
  const trait = favouriteTrait(campaign, seat);
  if (edict === NO_EDICT || edictRefusal(world, seat, edict, trait) !== undefined) return;
  issueEdict(world, seat, edict, trait);
  if (order !== SCRIPT) campaign.giveOrder(seat, EDICT, NO_EDICT);
}
