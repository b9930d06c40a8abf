import { scale, toFixed } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { FULL_HEALTH, musterUnit, strongestUnit, wound } from '../military/units.ts';
import { meetUnit } from '../novelty.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import { addMorale, addStock } from '../stocks.ts';
import { NONE, type World } from '../world.ts';
import { CURSE, DRAGON, HORDE } from './events.ts';

export const ANSWERS = ['fight', 'pay', 'fortify', 'tribute', 'battle', 'pact', 'lift_curse'] as const;
export const [FIGHT, PAY, FORTIFY, TRIBUTE, BATTLE, PACT, LIFT_CURSE] = ANSWERS.keys();

/** By answer, the event that it answers. */
const ANSWERED = [HORDE, HORDE, HORDE, DRAGON, DRAGON, DRAGON, CURSE];

function stockPaidFrom({ players }: World, answer: number): Int32Array {
  if (answer === FORTIFY) return players.stone;
  return answer === PACT || answer === LIFT_CURSE ? players.mana : players.gold;
}

function priceOf(world: World, answer: number): number {
  const { barbarian_horde, dragon_awakens, ancient_curse } = world.rules.data.events;
  if (answer === PAY) return barbarian_horde.pay.gold;
  if (answer === FORTIFY) return barbarian_horde.fortify.stone;
  if (answer === TRIBUTE) return dragon_awakens.tribute.gold;
  if (answer === PACT) return dragon_awakens.pact.mana;
  return answer === LIFT_CURSE ? ancient_curse.mana : 0;
}

export function answerRefusal(world: World, seat: Seat, answer: number): Refusal | undefined {
  const { pendingEvent, cursedCity } = world.players;
  const waiting = answer === LIFT_CURSE ? cursedCity[seat] !== NONE : pendingEvent[seat] === ANSWERED[answer];
  if (!waiting) return 'nothing_to_answer';
  if ((answer === FIGHT || answer === BATTLE) && strongestUnit(world, seat) === NONE) return 'no_army';
  if (answer === PACT && world.bans[seat].units[world.rules.pactDragon.index] === 1) return 'banned';
  return stockPaidFrom(world, answer)[seat] < priceOf(world, answer) ? 'cannot_afford' : undefined;
}

/** The hit points that the strongest unit loses in a FIGHT or a BATTLE. */
export function healthLost(world: World, answer: number): number {
  const { barbarian_horde, dragon_awakens } = world.rules.data.events;
  return scale(FULL_HEALTH, toFixed((answer === FIGHT ? barbarian_horde.fight : dragon_awakens.battle).health_loss));
}

function applyAnswer(world: World, seat: Seat, answer: number): void {
  const { players, rules } = world;
  const { barbarian_horde: horde, dragon_awakens: dragon } = rules.data.events;
  if (answer === FIGHT || answer === BATTLE) {
    if (!wound(world, strongestUnit(world, seat), healthLost(world, answer))) return;
    addStock(players.gold, seat, answer === FIGHT ? horde.fight.gold : dragon.battle.gold);
    if (answer === FIGHT) addMorale(world, seat, horde.fight.morale);
  } else if (answer === PAY) {
    addMorale(world, seat, -horde.pay.morale);
  } else if (answer === FORTIFY) {
    players.fortifiedUntil[seat] = world.turn + horde.fortify.turns;
  } else if (answer === PACT) {
    musterUnit(world, seat, rules.pactDragon, world.cities.tile[world.cityOf(seat, 0)]);
    meetUnit(world, seat, rules.pactDragon);
  }
}

export function answerEvent(world: World, seat: Seat, answer: number): void {
  refuseIf(answerRefusal(world, seat, answer), ANSWERS[answer]);
  stockPaidFrom(world, answer)[seat] -= priceOf(world, answer);
  if (answer === LIFT_CURSE) world.players.cursedCity[seat] = NONE;
  else world.players.pendingEvent[seat] = NONE;
  applyAnswer(world, seat, answer);
  world.chronicle?.event('answered', seat, ANSWERS[answer], NONE);
}
