import type { Seat } from '../core/rules.ts';
import type { Building } from './ruleset/building-registry.ts';
import type { UnitType } from './ruleset/unit-types.ts';
import type { World } from './world.ts';

export function meetNovelty(world: World, seat: Seat): void {
  world.players.lastNovelty[seat] = world.turn;
}

export function meetBuilding(world: World, seat: Seat, building: Building, level: number): void {
  const at = seat * world.rules.buildings.length + building.index;
  if (world.players.buildingsMet[at] >= level) return;
  world.players.buildingsMet[at] = level;
  meetNovelty(world, seat);
}

export function meetUnit(world: World, seat: Seat, type: UnitType): void {
  const at = seat * world.rules.unitTypes.length + type.index;
  if (world.players.unitsMet[at] === 1) return;
  world.players.unitsMet[at] = 1;
  meetNovelty(world, seat);
}

/** Occasions are numbered through the events, and on through the edicts. */
export function hasMetOccasion(world: World, seat: Seat, occasion: number): boolean {
  return (world.players.occasionsMet[seat] & (1 << occasion)) !== 0;
}

export function meetOccasion(world: World, seat: Seat, occasion: number): void {
  if (hasMetOccasion(world, seat, occasion)) return;
  world.players.occasionsMet[seat] |= 1 << occasion;
  meetNovelty(world, seat);
}
