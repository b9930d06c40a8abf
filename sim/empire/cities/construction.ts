import type { Seat } from '../../core/rules.ts';
import { meetBuilding } from '../novelty.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import { type Building, descendsFrom } from '../ruleset/building-registry.ts';
import { type City, NONE, type World } from '../world.ts';
import { addBuilding, hasReached, slotOf, topOf } from './stacking.ts';

function hasWonder(world: World, seat: Seat, wonder: Building): boolean {
  for (let nth = 0; nth < world.players.cities[seat]; nth++) {
    const city = world.cityOf(seat, nth);
    if (world.cities.project[city] === wonder.index || hasReached(world, city, wonder)) return true;
  }
  return false;
}

function stackRefusal(world: World, city: City, building: Building): Refusal | undefined {
  const top = topOf(world, city, building.stack);
  if (top === building.predecessor) return undefined;
  if (top === building) {
    if (building.stackMode === 'single') return 'already_built';
    const copies = 1 + world.stacks.copies[slotOf(world, city, building.stack)];
    return copies < world.rules.data.stacks.max_copies ? undefined : 'stack_full';
  }
  if (top && !descendsFrom(building, top)) return 'superseded';
  return building.directBuild ? undefined : 'predecessor_missing';
}

/** Why a city could not build something that its stack and its owner's techs allow. */
export function siteRefusal(world: World, city: City, building: Building): Refusal | undefined {
  if (building.category === 'naval' && !world.map.isCoastal(world.cities.tile[city])) return 'not_coastal';
  if (building.category === 'wonder' && hasWonder(world, world.cities.owner[city], building)) return 'already_built';
  return undefined;
}

/** Why a city could not build something, even with its queue free. */
export function buildRefusal(world: World, city: City, building: Building): Refusal | undefined {
  if (world.bans[world.cities.owner[city]].buildings[building.index] === 1) return 'banned';
  const refusal = stackRefusal(world, city, building);
  if (refusal !== undefined) return refusal;
  return world.knows(world.cities.owner[city], building.tech) ? siteRefusal(world, city, building) : 'tech_missing';
}

/** The production that a city pays: the upgrade's cost on top of the predecessor, and otherwise the full cost. */
export function buildCost(world: World, city: City, building: Building): number {
  return topOf(world, city, building.stack) === building.predecessor ? building.upgradeCost : building.cost;
}

/** The production that it takes to get from the top of a stack to a building above it, one upgrade at a time. */
export function missingChainCost(top: Building | undefined, goal: Building): number {
  return goal.chainCost - (top ? top.chainCost : 0);
}

export function startBuilding(world: World, city: City, building: Building): void {
  const { cities } = world;
  refuseIf(cities.project[city] === NONE ? buildRefusal(world, city, building) : 'queue_busy', building.id);
  cities.project[city] = building.index;
  cities.projectCost[city] = buildCost(world, city, building);
}

/** Puts a turn's production into the building in a city's queue. What is left over goes to the next one. */
export function advanceConstruction(world: World, city: City, production: number): void {
  const { cities } = world;
  if (cities.project[city] < 0) return;
  cities.progress[city] += production;
  if (cities.progress[city] >= cities.projectCost[city]) finishBuilding(world, city, production);
}

function finishBuilding(world: World, city: City, production: number): void {
  const { cities } = world;
  const building = world.rules.buildings[cities.project[city]];
  cities.progress[city] = Math.min(production, cities.progress[city] - cities.projectCost[city]);
  cities.project[city] = NONE;
  addBuilding(world, city, building);
  meetBuilding(world, cities.owner[city], building, 1);
  world.chronicle?.event('built', cities.owner[city], building.id, cities.tile[city]);
}
