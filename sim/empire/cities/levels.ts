import { meetBuilding } from '../novelty.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import type { Building } from '../ruleset/building-registry.ts';
import type { City, World } from '../world.ts';
import { sumOutput } from './output.ts';
import { countEffects, revise, slotOf, topOf } from './stacking.ts';

export function levelOf(world: World, city: City, building: Building): number {
  return world.stacks.level[slotOf(world, city, building.stack)];
}

/** The gold that a building's next level costs. */
export function levelCost(world: World, city: City, building: Building): number {
  return building.cost * levelOf(world, city, building);
}

function hasLevels(world: World, building: Building): boolean {
  return building.category === 'resource' && world.rules.data.levels.enabled;
}

/** Whether a city's top building could rise a level, given the gold. */
export function hasNextLevel(world: World, city: City, top: Building): boolean {
  return hasLevels(world, top) && levelOf(world, city, top) < world.rules.data.levels.max;
}

export function levelRefusal(world: World, city: City, building: Building): Refusal | undefined {
  if (!hasLevels(world, building) || topOf(world, city, building.stack) !== building) return 'no_levels';
  if (!hasNextLevel(world, city, building)) return 'top_level';
  return world.players.gold[world.cities.owner[city]] < levelCost(world, city, building) ? 'cannot_afford' : undefined;
}

export function levelUp(world: World, city: City, building: Building): void {
  refuseIf(levelRefusal(world, city, building), building.id);
  const seat = world.cities.owner[city];
  world.players.gold[seat] -= levelCost(world, city, building);
  const level = ++world.stacks.level[slotOf(world, city, building.stack)];
  revise(world, city, building.stack);
  countEffects(world, city, building, 1);
  sumOutput(world, city);
  meetBuilding(world, seat, building, level);
  world.chronicle?.event('levelled', seat, building.id, world.cities.tile[city]);
}
