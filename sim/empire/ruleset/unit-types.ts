import { type Fixed, toFixed } from '../../core/fixed.ts';
import type { ClassData, UnitData } from '../schema/content.ts';
import { TERRAIN_NAMES } from '../schema/core-rules.ts';
import type { EmpireData } from '../schema/empire-data.ts';
import { indexOfId } from './techs.ts';

export interface UnitClass {
  readonly index: number;
  readonly id: string;
  readonly sails: boolean;
  readonly flies: boolean;
  readonly wallDamage: Fixed;
  /** By terrain. 0 where it cannot go. */
  readonly moveCosts: readonly number[];
  /** The classes that it counters, and those that counter it. */
  readonly prey: readonly number[];
  readonly hunters: readonly number[];
  /** By class, whether it is prey. */
  readonly counters: readonly boolean[];
}

/** What a specialist brings. */
export type Gifts = Readonly<Record<keyof NonNullable<UnitData['delivers']>, number>>;

export interface UnitType {
  readonly index: number;
  readonly id: string;
  readonly class: UnitClass;
  readonly tier: number;
  /** 0 for settlers and specialists. */
  readonly strength: number;
  readonly moves: number;
  readonly range: number;
  readonly cost: number;
  readonly gold: number;
  readonly upkeep: number;
  /** -1 when it needs none. */
  readonly tech: number;
  readonly legendary: boolean;
  readonly foundsPopulation: number;
  readonly delivers: Gifts | undefined;
}

function moveCosts({ domain, rough_ground }: ClassData, { terrains }: EmpireData): number[] {
  return TERRAIN_NAMES.map((terrain) => {
    if (domain === 'air') return 1;
    if ((domain === 'sea') !== (terrain === 'water')) return 0;
    return 1 + (terrains[terrain].move_cost - 1) * rough_ground;
  });
}

export function compileClasses(data: EmpireData): UnitClass[] {
  return data.classes.map((unitClass, index) => ({
    index,
    id: unitClass.id,
    sails: unitClass.domain === 'sea',
    flies: unitClass.domain === 'air',
    wallDamage: toFixed(unitClass.wall_damage),
    moveCosts: moveCosts(unitClass, data),
    prey: unitClass.counters.map((id) => indexOfId(data.classes, id)),
    counters: data.classes.map(({ id }) => unitClass.counters.includes(id)),
    hunters: data.classes.flatMap((other, at) => (other.counters.includes(unitClass.id) ? [at] : [])),
  }));
}

function giftsOf({ gold = 0, science = 0, stone = 0, mana = 0, morale = 0, calm = 0 }: Partial<Gifts>): Gifts {
  return { gold, science, stone, mana, morale, calm };
}

export function compileUnitTypes(data: EmpireData, classes: readonly UnitClass[]): UnitType[] {
  return data.units.map((unit, index) => ({
    index,
    id: unit.id,
    class: classes[indexOfId(classes, unit.class)],
    tier: unit.tier,
    strength: unit.strength ?? 0,
    moves: unit.moves ?? 1,
    range: unit.range ?? 1,
    cost: unit.cost,
    gold: unit.gold ?? 0,
    upkeep: unit.upkeep ?? 0,
    tech: indexOfId(data.techs, unit.tech_required),
    legendary: unit.legendary ?? false,
    foundsPopulation: unit.founds_population ?? 0,
    delivers: unit.delivers && giftsOf(unit.delivers),
  }));
}
