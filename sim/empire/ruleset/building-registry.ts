import { ONE, toFixed } from '../../core/fixed.ts';
import { effectRow, kindsIn } from '../effects.ts';
import type { BuildingData } from '../schema/content.ts';
import type { EmpireData } from '../schema/empire-data.ts';
import { indexOfId } from './techs.ts';
import type { UnitType } from './unit-types.ts';

export interface Building {
  readonly index: number;
  readonly id: string;
  readonly category: BuildingData['category'];
  readonly stackMode: BuildingData['stack_mode'];
  readonly tier: number;
  /** -1 when it needs none. */
  readonly tech: number;
  /** The stack that it belongs to, shared by all that descend from one first building. */
  readonly stack: number;
  /** Its place in the stack, from 1. */
  readonly depth: number;
  readonly predecessor: Building | undefined;
  readonly upgradesTo: Building[];
  /** Everything above it in the stack, lower buildings first. */
  readonly descendants: Building[];
  readonly consumesPredecessor: boolean;
  readonly directBuild: boolean;
  readonly cost: number;
  /** What it costs on top of its predecessor. */
  readonly upgradeCost: number;
  /** What it costs from bare ground, one upgrade at a time. */
  readonly chainCost: number;
  readonly effects: readonly number[];
  readonly effectKinds: readonly number[];
  /** Its own units and its ancestors'. */
  readonly roster: readonly UnitType[];
  /** The fighting units of the highest tier on its roster. */
  readonly bestSoldiers: readonly UnitType[];
}

export interface Stack {
  readonly root: Building;
  /** The root and its descendants. */
  readonly members: readonly Building[];
}

export interface BuildingRegistry {
  readonly buildings: readonly Building[];
  readonly stacks: readonly Stack[];
}

function upgradeCost(entry: BuildingData, predecessor: Building | undefined, feeShare: number): number {
  if (!predecessor) return entry.cost;
  const fee = entry.upgrade_fee ?? Math.round((entry.cost * toFixed(feeShare)) / ONE);
  return Math.max(0, entry.cost - predecessor.cost) + fee;
}

export function bestSoldiersOf(roster: readonly UnitType[]): UnitType[] {
  const soldiers = roster.filter(({ strength }) => strength > 0);
  return soldiers.filter(({ tier }) => soldiers.every((other) => other.tier <= tier));
}

export function compileBuildings(data: EmpireData, unitTypes: readonly UnitType[]): BuildingRegistry {
  const buildings: Building[] = [];
  const above = new Map<string | undefined, BuildingData[]>();
  for (const entry of data.buildings)
    above.set(entry.requires_existing, [...(above.get(entry.requires_existing) ?? []), entry]);

  const compile = (entry: BuildingData, stack: number, predecessor?: Building): Building => {
    const step = upgradeCost(entry, predecessor, data.stacks.upgrade_fee_share);
    const produces = entry.produces.map((id) => unitTypes[indexOfId(unitTypes, id)]);
    const roster = [...new Set([...(predecessor?.roster ?? []), ...produces])];
    const effects = effectRow(entry.effects);
    const building: Building = {
      index: buildings.length,
      id: entry.id,
      category: entry.category,
      stackMode: entry.stack_mode,
      tier: entry.tier,
      tech: indexOfId(data.techs, entry.tech_required),
      stack,
      depth: (predecessor?.depth ?? 0) + 1,
      predecessor,
      upgradesTo: [],
      descendants: [],
      consumesPredecessor: entry.consumes_existing ?? false,
      directBuild: entry.direct_build ?? false,
      cost: entry.cost,
      upgradeCost: step,
      chainCost: (predecessor?.chainCost ?? 0) + step,
      effects,
      effectKinds: kindsIn(effects),
      roster,
      bestSoldiers: bestSoldiersOf(roster),
    };
    buildings.push(building);
    for (const upper of above.get(entry.id) ?? []) {
      const upgrade = compile(upper, stack, building);
      building.upgradesTo.push(upgrade);
      building.descendants.push(upgrade, ...upgrade.descendants);
    }
    return building;
  };

  const roots = above.get(undefined) ?? [];
  const stacks = roots.map((entry, stack) => {
    const root = compile(entry, stack);
    return { root, members: [root, ...root.descendants] };
  });
  return { buildings, stacks };
}

/** Whether `upper` is somewhere above `lower` in a stack. Buildings are numbered depth first, which makes it a range. */
export function descendsFrom(upper: Building, lower: Building): boolean {
  return upper.index > lower.index && upper.index <= lower.index + lower.descendants.length;
}
