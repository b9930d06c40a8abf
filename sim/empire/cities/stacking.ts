import { type Fixed, ONE, scale } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { EFFECTS } from '../effects.ts';
import { type Building, descendsFrom } from '../ruleset/building-registry.ts';
import { addSorted, removeSorted } from '../sorted-list.ts';
import { type City, NONE, type World } from '../world.ts';
import { sumOutput } from './output.ts';

/** The place of a city's stack in the stack columns. */
export function slotOf(world: World, city: City, stack: number): number {
  return city * world.rules.stacks.length + stack;
}

export function topOf(world: World, city: City, stack: number): Building | undefined {
  const top = world.stacks.top[slotOf(world, city, stack)];
  return top === NONE ? undefined : world.rules.buildings[top];
}

/** Whether a city's stack has come as far as a building, which may since have been consumed or skipped. */
export function hasReached(world: World, city: City, building: Building): boolean {
  const top = topOf(world, city, building.stack);
  return top !== undefined && (top === building || descendsFrom(top, building));
}

export function isStanding(world: World, city: City, building: Building): boolean {
  const standing = world.stacks.standing[slotOf(world, city, building.stack)];
  return hasReached(world, city, building) && (standing & (1 << building.depth)) !== 0;
}

function depthOf(world: World, city: City, top: Building): number {
  return top.depth + world.stacks.copies[slotOf(world, city, top.stack)];
}

/** How many units a stack can train at once. */
export function queueCount(world: World, city: City, top: Building): number {
  return top.stackMode === 'parallel' ? depthOf(world, city, top) : 1;
}

export function hasFreeQueue(world: World, city: City, top: Building): boolean {
  const busy = world.stacks.busyQueues[slotOf(world, city, top.stack)];
  return busy === 0 || busy < queueCount(world, city, top);
}

/** The share of its city's production at which each of a stack's queues works. */
export function queueRate(world: World, city: City, top: Building): Fixed {
  const { queueRate: rate, amplifyPerDepth } = world.rules.factors;
  return top.stackMode === 'amplify' ? scale(rate, ONE + amplifyPerDepth * (depthOf(world, city, top) - 1)) : rate;
}

/** Adds a building's effects to a city `times` over, or takes them away. */
export function countEffects(world: World, city: City, { effects, effectKinds }: Building, times: number): void {
  const { built } = world.cities;
  const row = city * EFFECTS;
  for (let at = 0; at < effectKinds.length; at++) built[row + effectKinds[at]] += times * effects[effectKinds[at]];
}

/** Counts a roster among a seat's trainers, or takes it away, leaving out the `first` few. */
export function countRoster(world: World, seat: Seat, { roster }: Building, change: number, first = 0): void {
  const row = seat * world.rules.unitTypes.length;
  const { trainers } = world.players;
  for (let at = first; at < roster.length; at++) trainers[row + roster[at].index] += change;
}

/** Notes a change to one of a city's stacks or, with NONE, to its owner. */
export function revise({ cities }: World, city: City, stack: number): void {
  cities.revision[city]++;
  cities.revisedStack[city] = stack;
}

/** Leaves bare ground where a stack was. */
export function clearStack(world: World, city: City, top: Building): void {
  const { stacks } = world;
  const { barracks, barracksList } = world.cities;
  const slot = slotOf(world, city, top.stack);
  countEffects(world, city, top, -stacks.level[slot]);
  countRoster(world, world.cities.owner[city], top, -1);
  barracks[city] = removeSorted(barracksList, slotOf(world, city, 0), barracks[city], top.stack);
  stacks.top[slot] = NONE;
  stacks.standing[slot] = 0;
  stacks.copies[slot] = 0;
  stacks.level[slot] = 0;
}

/** Puts a finished building on its stack. Only the top's effects count, since they include the rest. */
export function addBuilding(world: World, city: City, building: Building): void {
  const { stacks } = world;
  const slot = slotOf(world, city, building.stack);
  const top = topOf(world, city, building.stack);
  revise(world, city, building.stack);
  if (top === building) {
    stacks.copies[slot]++;
    return;
  }
  const consumed = building.consumesPredecessor ? 1 << (building.depth - 1) : 0;
  const standing = (stacks.standing[slot] & ~consumed) | (1 << building.depth);
  const level = building.category === 'resource' ? Math.max(1, stacks.level[slot]) : 1;
  if (top) countEffects(world, city, top, -stacks.level[slot]);
  if (building.bestSoldiers.length > 0) {
    const { barracks, barracksList } = world.cities;
    barracks[city] = addSorted(barracksList, slotOf(world, city, 0), barracks[city], building.stack);
  }
  stacks.top[slot] = building.index;
  stacks.standing[slot] = standing;
  stacks.copies[slot] = 0;
  stacks.level[slot] = level;
  countEffects(world, city, building, level);
  // A roster begins with that of the building below, which is counted already.
  countRoster(world, world.cities.owner[city], building, 1, top ? top.roster.length : 0);
  sumOutput(world, city);
}
