import { scale, toFixed } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { EXPERIENCE, PRODUCTION } from '../effects.ts';
import { MAX_UNITS } from '../layout.ts';
import { countClass, musterUnit } from '../military/units.ts';
import { meetUnit } from '../novelty.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import type { Gifts, UnitType } from '../ruleset/unit-types.ts';
import { addMorale, addStock, addUnrestEverywhere } from '../stocks.ts';
import { type City, NONE, type World } from '../world.ts';
import { afterUnrest, outputOf } from './output.ts';
import { hasFreeQueue, queueRate, slotOf, topOf } from './stacking.ts';

/** In place of a stack: the city's own queue, which builds nothing while it trains. */
export const OWN_QUEUE = NONE;
/** A city's project while its own queue trains a unit. */
const TRAINING = -2;

/** The fighting units that a seat may have, on the map and in training together. */
export function supplyOf(world: World, seat: Seat): number {
  const { supply, supply_per_city } = world.rules.data.army;
  return Math.min(MAX_UNITS, supply + scale(world.players.cities[seat], toFixed(supply_per_city)));
}

export function productionOf(world: World, city: City): number {
  const { cities } = world;
  if (world.players.cursedCity[cities.owner[city]] === city) return 0;
  const production = afterUnrest(world, city, outputOf(world, city, PRODUCTION));
  return cities.siegeTurns[city] > 0 ? scale(production, world.rules.factors.siegeProduction) : production;
}

function queueRefusal(world: World, city: City, stack: number, type: UnitType): Refusal | undefined {
  if (stack === OWN_QUEUE) {
    if (!world.rules.cityRoster.includes(type)) return 'not_on_roster';
    return world.cities.project[city] === NONE ? undefined : 'queue_busy';
  }
  const top = topOf(world, city, stack);
  if (!top?.roster.includes(type)) return 'not_on_roster';
  return hasFreeQueue(world, city, top) ? undefined : 'queue_busy';
}

export function trainRefusal(world: World, city: City, stack: number, type: UnitType): Refusal | undefined {
  const { players } = world;
  const seat = world.cities.owner[city];
  const refusal = queueRefusal(world, city, stack, type);
  if (refusal !== undefined) return refusal;
  if (world.bans[seat].units[type.index] === 1) return 'banned';
  if (!world.knows(seat, type.tech)) return 'tech_missing';
  if (type.class.sails && !world.map.isCoastal(world.cities.tile[city])) return 'not_coastal';
  if (type.strength > 0 && players.soldiers[seat] >= supplyOf(world, seat)) return 'no_supply';
  if (players.units[seat] + players.jobs[seat] >= MAX_UNITS) return 'no_supply';
  return players.gold[seat] < type.gold ? 'cannot_afford' : undefined;
}

export function startTraining(world: World, city: City, stack: number, type: UnitType): void {
  refuseIf(trainRefusal(world, city, stack, type), type.id);
  const { players, jobs } = world;
  const seat = world.cities.owner[city];
  const job = seat * MAX_UNITS + players.jobs[seat]++;
  jobs.type[job] = type.index;
  jobs.city[job] = city;
  jobs.stack[job] = stack;
  jobs.progress[job] = 0;
  players.gold[seat] -= type.gold;
  countClass(world, seat, type, 1);
  if (stack === OWN_QUEUE) world.cities.project[city] = TRAINING;
  else world.stacks.busyQueues[slotOf(world, city, stack)]++;
}

function removeJob(world: World, seat: Seat, job: number): void {
  const { jobs } = world;
  if (jobs.stack[job] === OWN_QUEUE) world.cities.project[jobs.city[job]] = NONE;
  else world.stacks.busyQueues[slotOf(world, jobs.city[job], jobs.stack[job])]--;
  countClass(world, seat, world.rules.unitTypes[jobs.type[job]], -1);
  const last = seat * MAX_UNITS + --world.players.jobs[seat];
  jobs.type[job] = jobs.type[last];
  jobs.city[job] = jobs.city[last];
  jobs.stack[job] = jobs.stack[last];
  jobs.progress[job] = jobs.progress[last];
}

export function cancelTraining(world: World, city: City): void {
  const seat = world.cities.owner[city];
  const first = seat * MAX_UNITS;
  for (let job = first + world.players.jobs[seat] - 1; job >= first; job--) {
    if (world.jobs.city[job] === city) removeJob(world, seat, job);
  }
}

function deliver(world: World, seat: Seat, gifts: Gifts): void {
  const { players } = world;
  addStock(players.gold, seat, gifts.gold);
  addStock(players.researchProgress, seat, gifts.science);
  addStock(players.stone, seat, gifts.stone);
  addStock(players.mana, seat, gifts.mana);
  addMorale(world, seat, gifts.morale);
  if (gifts.calm) addUnrestEverywhere(world, seat, -gifts.calm);
}

function advanceJob(world: World, seat: Seat, job: number): void {
  const { jobs } = world;
  const city = jobs.city[job];
  const type = world.rules.unitTypes[jobs.type[job]];
  const top = jobs.stack[job] === OWN_QUEUE ? undefined : topOf(world, city, jobs.stack[job]);
  if (top && world.cities.stoppedTurns[city] > 0) return;
  const production = productionOf(world, city);
  const work = top ? scale(production, queueRate(world, city, top)) : production;
  jobs.progress[job] = Math.min(type.cost, jobs.progress[job] + work);
  if (jobs.progress[job] === type.cost) finishJob(world, seat, job, top ? top.effects[EXPERIENCE] : 0);
}

function finishJob(world: World, seat: Seat, job: number, experience: number): void {
  const type = world.rules.unitTypes[world.jobs.type[job]];
  const tile = world.cities.tile[world.jobs.city[job]];
  if (type.delivers) deliver(world, seat, type.delivers);
  else if (musterUnit(world, seat, type, tile, experience) === NONE) return;
  removeJob(world, seat, job);
  meetUnit(world, seat, type);
  world.chronicle?.event('trained', seat, type.id, tile);
}

/** Gives each of a seat's queues a turn's work. A finished unit with nowhere to stand waits in its queue. */
export function advanceTraining(world: World, seat: Seat): void {
  const first = seat * MAX_UNITS;
  for (let job = first + world.players.jobs[seat] - 1; job >= first; job--) advanceJob(world, seat, job);
}
