import { fromFixed, ONE, scale, toFixed } from '../../../sim/core/fixed.ts';
import type { Seat } from '../../../sim/core/rules.ts';
import { wallsOf } from '../../../sim/empire/cities/output.ts';
import { winnerOf } from '../../../sim/empire/endgame/victory.ts';
import { cityStrength } from '../../../sim/empire/military/strength.ts';
import { armyStrength } from '../../../sim/empire/military/units.ts';
import { type City, NONE, type World } from '../../../sim/empire/world.ts';
import { ARMY, type Campaign, HOLD, SCRIPT, siegeOf, stormOf, targetOf } from '../campaign.ts';
import { reviewStacks, weighClasses } from './doctrine.ts';

/** In choosing a target, these count as much as one tile of distance. */
const WALLS_PER_TILE = 80;
const TILES_FOR_THE_KINGDOM = 3;
/** An attack that is under way goes on at this share of the odds that would start one. */
const PERSISTENCE = 600;
/** By this turn a script asks for half the odds that it began with, so that a standoff ends. */
const PATIENCE = 300;
const OVERWHELMING = 2;

/** A seat's city that is nearest to another city. */
function nearestOwnCity(world: World, seat: Seat, to: City): City {
  const { tile } = world.cities;
  let nearest = world.cityOf(seat, 0);
  for (let nth = 1; nth < world.players.cities[seat]; nth++) {
    const city = world.cityOf(seat, nth);
    if (world.grid.distance(tile[to], tile[city]) < world.grid.distance(tile[to], tile[nearest])) nearest = city;
  }
  return nearest;
}

/** The enemy city that is nearest and least walled, leaving one out. Vassals rise against the winner alone. */
export function easiestTarget(world: World, seat: Seat, except: City): City {
  const { owner, tile } = world.cities;
  const emperor = winnerOf(world);
  const onlyEmperor = emperor !== NONE && emperor !== seat && world.isAlive(emperor);
  let easiest = NONE;
  let least = 0;
  for (let city = 0; city < world.match.cities[0]; city++) {
    if (owner[city] === seat || city === except || (onlyEmperor && owner[city] !== emperor)) continue;
    const distance = world.grid.distance(tile[city], tile[nearestOwnCity(world, seat, city)]);
    const detour = owner[city] === world.seats ? TILES_FOR_THE_KINGDOM : 0;
    const effort = (distance + detour) * WALLS_PER_TILE + wallsOf(world, city);
    if (easiest !== NONE && effort >= least) continue;
    easiest = city;
    least = effort;
  }
  return easiest;
}

export function isOutdated(world: World, seat: Seat, order: number): boolean {
  return order > HOLD && world.cities.owner[targetOf(order)] === seat;
}

/** Attacks when the odds suit the personality, and storms when they are overwhelming. */
function scriptedStance(campaign: Campaign, seat: Seat, target: City): number {
  const { world } = campaign;
  const army = armyStrength(world, seat);
  const opposition = armyStrength(world, world.cities.owner[target]) + 2 * fromFixed(cityStrength(world, target));
  if (army >= OVERWHELMING * opposition) return stormOf(target);
  let odds = toFixed(campaign.profiles[seat].outlook.personality.attack_ratio);
  odds = (odds * PATIENCE) / (PATIENCE + world.turn);
  if (campaign.stance[seat] !== HOLD) odds = scale(odds, PERSISTENCE);
  return army * ONE >= opposition * odds ? siegeOf(target) : HOLD;
}

/** Settles whom to attack or where to stand, and which classes of unit answer that rival. */
export function planWar(campaign: Campaign, seat: Seat): void {
  const { world, stance } = campaign;
  if (isOutdated(world, seat, campaign.orderOf(seat, ARMY))) campaign.giveOrder(seat, ARMY, SCRIPT);
  const order = campaign.orderOf(seat, ARMY);
  const current = order === SCRIPT ? stance[seat] : order;
  const target =
    current === HOLD || isOutdated(world, seat, current) ? easiestTarget(world, seat, NONE) : targetOf(current);
  if (order !== SCRIPT) stance[seat] = order;
  else stance[seat] = target === NONE ? HOLD : scriptedStance(campaign, seat, target);
  campaign.rally[seat] =
    world.cities.tile[target === NONE ? world.cityOf(seat, 0) : nearestOwnCity(world, seat, target)];
  const rival = target === NONE ? NONE : world.cities.owner[target];
  campaign.rivalSoldiers[seat] = rival === NONE ? 0 : world.players.soldiers[rival];
  weighClasses(campaign, seat, rival);
  reviewStacks(campaign, seat);
}
