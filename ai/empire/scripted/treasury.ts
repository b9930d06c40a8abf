import type { Seat } from '../../../sim/core/rules.ts';
import { levelCost, levelUp } from '../../../sim/empire/cities/levels.ts';
import { slotOf, topOf } from '../../../sim/empire/cities/stacking.ts';
import { startTraining, trainRefusal } from '../../../sim/empire/cities/training.ts';
import type { Building } from '../../../sim/empire/ruleset/building-registry.ts';
import type { UnitType } from '../../../sim/empire/ruleset/unit-types.ts';
import { type City, NONE, type World } from '../../../sim/empire/world.ts';
import type { Campaign } from '../campaign.ts';
import { focusOf } from './building.ts';
import { wantsSettler } from './settling.ts';

const NOTHING_TO_BUY = 2_000_000_000;
/** Specialists are a poor return, so they are paid for only out of this many times their price. */
const SURPLUS = 6;
const GOOD_MORALE = 80;

/** Buys the level that gives the most for its gold, out of what is not kept back for the army, or else saves for it. */
export function invest(campaign: Campaign, seat: Seat, reserve: number): void {
  const { world, savingFor } = campaign;
  const { resourceStacks, buildings, data } = world.rules;
  const budget = world.players.gold[seat] - reserve;
  if (budget < savingFor[seat] || !data.levels.enabled) return;
  const worth = campaign.profiles[seat].outlook.buildingWorth[focusOf(campaign, seat)];
  const { top, level } = world.stacks;
  const topLevel = data.levels.max;
  let choice: Building | undefined;
  let where: City = NONE;
  let best = 0;
  for (let nth = 0, count = world.players.cities[seat]; nth < count; nth++) {
    const city = world.cityOf(seat, nth);
    const slots = slotOf(world, city, 0);
    for (let at = 0; at < resourceStacks.length; at++) {
      const slot = slots + resourceStacks[at];
      if (top[slot] === NONE || level[slot] >= topLevel) continue;
      const building = buildings[top[slot]];
      const bargain = worth[building.index] / (building.cost * level[slot]);
      if (bargain <= best || building.category !== 'resource') continue;
      choice = building;
      where = city;
      best = bargain;
    }
  }
  savingFor[seat] = choice ? levelCost(world, where, choice) : NOTHING_TO_BUY;
  if (choice && savingFor[seat] <= budget) levelUp(world, where, choice);
}

function needsSpecialist(world: World, seat: Seat, city: City, { delivers, gold }: UnitType): boolean {
  if (!delivers) return false;
  const { players } = world;
  const { events, victories } = world.rules.data;
  if (delivers.gold > gold) return true;
  if (delivers.mana && players.cursedCity[seat] !== NONE) return true;
  if (players.gold[seat] < SURPLUS * gold) return false;
  if (delivers.calm) return world.cities.unrest[city] >= delivers.calm;
  if (delivers.morale) return players.morale[seat] < GOOD_MORALE;
  if (delivers.stone) return players.stone[seat] < events.barbarian_horde.fortify.stone;
  if (delivers.mana) return players.mana[seat] < events.dragon_awakens.pact.mana;
  const hoarding = victories.gold.enabled && 10 * players.gold[seat] > victories.gold.amount;
  return !hoarding && players.researching[seat] !== NONE;
}

/** Puts one city's civilian stacks to work, on settlers and specialists. The cities take turns, one every other turn. */
export function commission(campaign: Campaign, seat: Seat): void {
  const { world } = campaign;
  if (world.turn % 2 === 0) return;
  const { civilianStacks } = campaign.profiles[seat].outlook;
  const city = world.cityOf(seat, (world.turn >> 1) % world.players.cities[seat]);
  for (let at = 0; at < civilianStacks.length; at++) {
    const top = topOf(world, city, civilianStacks[at]);
    if (!top) continue;
    for (let entry = 0; entry < top.roster.length; entry++) {
      const type = top.roster[entry];
      const wanted =
        type.foundsPopulation > 0 ? wantsSettler(campaign, seat) : needsSpecialist(world, seat, city, type);
      if (wanted && trainRefusal(world, city, top.stack, type) === undefined)
        startTraining(world, city, top.stack, type);
    }
  }
}
