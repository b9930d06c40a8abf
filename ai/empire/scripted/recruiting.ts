import { ONE, scale, toFixed } from '../../../sim/core/fixed.ts';
import type { Seat } from '../../../sim/core/rules.ts';
import { hasFreeQueue, slotOf } from '../../../sim/empire/cities/stacking.ts';
import { productionOf, startTraining, supplyOf, trainRefusal } from '../../../sim/empire/cities/training.ts';
import { endOfUnits, firstUnit, removeUnit, typeOf } from '../../../sim/empire/military/units.ts';
import type { UnitType } from '../../../sim/empire/ruleset/unit-types.ts';
import { type City, NONE, type Unit, type World } from '../../../sim/empire/world.ts';
import { BUILD, type Campaign, HOLD, SCRIPT } from '../campaign.ts';
import { MILITARY_FOCUS } from '../profile.ts';
import { unitAppeal } from './doctrine.ts';

const ORDERS_PER_TURN = 2;
/** What is left of a class's weight after each order for it, until the next plan. */
const SATIETY = 920;
/** A unit is disbanded once a new one would be this much stronger. */
const OBSOLETE = 1500;
const MOST_REPLACED = 3;
/** Before this turn a script in peace keeps only a part of the army that it will want. */
const MUSTER_TURN = 60;
/** No unit is ordered whose upkeep would empty the treasury within this many turns. */
const RESERVE_TURNS = 30;

export function wantedSoldiers(campaign: Campaign, seat: Seat, threatened: boolean): number {
  const { world } = campaign;
  const supply = supplyOf(world, seat);
  const focus = campaign.orderOf(seat, BUILD);
  if (threatened || campaign.stance[seat] !== HOLD || focus === MILITARY_FOCUS) return supply;
  const share = toFixed(campaign.profiles[seat].outlook.personality.army);
  const wanted = scale(supply, focus === SCRIPT ? share : share >> 1);
  const inPeace = ((wanted * Math.min(world.turn, MUSTER_TURN)) / MUSTER_TURN) | 0;
  return Math.min(supply, Math.max(1, inPeace, campaign.rivalSoldiers[seat]));
}

const offer: { city: City; stack: number; type: UnitType | undefined } = { city: NONE, stack: NONE, type: undefined };

/** Finds the most appealing unit that a free queue could train, whatever it costs. */
function findOffer(campaign: Campaign, seat: Seat): UnitType | undefined {
  const { world, classWeights } = campaign;
  const { buildings, classes } = world.rules;
  const { barracks, barracksList } = world.cities;
  const tops = world.stacks.top;
  const { bestSoldiers } = world.bans[seat];
  let best = 0;
  offer.type = undefined;
  for (let nth = 0; nth < world.players.cities[seat]; nth++) {
    const city = world.cityOf(seat, nth);
    if (barracks[city] === 0) continue;
    const slots = slotOf(world, city, 0);
    const production = productionOf(world, city);
    for (let at = slots, end = slots + barracks[city]; at < end; at++) {
      const top = buildings[tops[slots + barracksList[at]]];
      if (!hasFreeQueue(world, city, top)) continue;
      const soldiers = bestSoldiers[top.index];
      for (let entry = 0; entry < soldiers.length; entry++) {
        const type = soldiers[entry];
        const fullAppeal = unitAppeal(classWeights, seat * classes.length, type);
        if (fullAppeal <= best) continue;
        // A unit that is ready in a few turns beats a slightly better one that takes long.
        const appeal = (fullAppeal * production) / (production + (type.cost >> 4) + 1);
        if (appeal <= best || !world.knows(seat, type.tech)) continue;
        best = appeal;
        offer.city = city;
        offer.stack = top.stack;
        offer.type = type;
      }
    }
  }
  return offer.type;
}

/** Orders soldiers up to the wanted number. Gives the gold to keep back for one that it cannot pay for yet. */
export function recruit(campaign: Campaign, seat: Seat, wanted: number): number {
  const { world, classWeights, soldierPrice } = campaign;
  const { soldiers, income, gold } = world.players;
  if (soldiers[seat] >= wanted) return 0;
  if (gold[seat] < soldierPrice[seat]) return soldierPrice[seat];
  const type = findOffer(campaign, seat);
  soldierPrice[seat] = 0;
  if (!type || gold[seat] + RESERVE_TURNS * (income[seat] - 2 * type.upkeep) < 0) return 0;
  if (gold[seat] < type.gold) soldierPrice[seat] = type.gold;
  for (let orders = 0; orders < ORDERS_PER_TURN && soldiers[seat] < wanted; orders++) {
    if (trainRefusal(world, offer.city, offer.stack, type) !== undefined) break;
    startTraining(world, offer.city, offer.stack, type);
    const weight = seat * world.rules.classes.length + type.class.index;
    classWeights[weight] = scale(classWeights[weight], SATIETY);
  }
  return soldierPrice[seat];
}

function weakestSoldier(world: World, seat: Seat): Unit {
  let weakest = NONE;
  for (let unit = firstUnit(seat); unit < endOfUnits(world, seat); unit++) {
    const { strength } = typeOf(world, unit);
    if (strength > 0 && (weakest === NONE || strength < typeOf(world, weakest).strength)) weakest = unit;
  }
  return weakest;
}

/** Disbands the weakest soldiers, as many as it can pay to replace with far stronger ones. */
export function modernise(campaign: Campaign, seat: Seat): void {
  const { world } = campaign;
  const type = findOffer(campaign, seat);
  for (let count = 1; type && count <= MOST_REPLACED && count * type.gold <= world.players.gold[seat]; count++) {
    const weakest = weakestSoldier(world, seat);
    if (weakest === NONE || type.strength * ONE < typeOf(world, weakest).strength * OBSOLETE) return;
    removeUnit(world, weakest);
  }
}
