import { type Fixed, toFixed } from '../../core/fixed.ts';
import { effectRow, FOOD, GOLD, kindsIn, PRODUCTION } from '../effects.ts';
import { TERRAIN_NAMES } from '../schema/core-rules.ts';
import type { EmpireData } from '../schema/empire-data.ts';
import { MAX_TIER } from '../schema/fields.ts';
import { type Building, type BuildingRegistry, compileBuildings } from './building-registry.ts';
import { compileTechs, indexOfId, type Tech } from './techs.ts';
import { compileClasses, compileUnitTypes, type UnitClass, type UnitType } from './unit-types.ts';

export interface Terrain {
  readonly index: number;
  readonly defence: Fixed;
  readonly yields: readonly number[];
  readonly yieldKinds: readonly number[];
  /** How gladly a citizen works it. */
  readonly worth: number;
}

/** The fractions that every blow and every queue needs, in fixed point. */
function compileFactors({ combat, stacks, cities }: EmpireData) {
  return {
    rollSpread: toFixed(combat.roll_spread),
    fortify: toFixed(combat.fortify_bonus),
    counter: toFixed(combat.counter_bonus),
    rangedRetaliation: toFixed(combat.ranged_retaliation),
    wounded: toFixed(combat.wounded_strength),
    perPromotion: toFixed(combat.promotion_bonus),
    perMorale: toFixed(combat.strength_per_morale),
    queueRate: toFixed(stacks.queue_rate),
    amplifyPerDepth: toFixed(stacks.amplify_per_depth),
    siegeProduction: toFixed(cities.siege_production),
    lossPerUnrest: toFixed(cities.yield_loss_per_unrest),
  };
}

/** The data with its ids resolved. It never changes during a match. */
export interface Ruleset extends BuildingRegistry {
  readonly data: EmpireData;
  readonly factors: Readonly<ReturnType<typeof compileFactors>>;
  readonly terrains: readonly Terrain[];
  readonly terrainsByWorth: readonly Terrain[];
  readonly cityYields: readonly number[];
  readonly techs: readonly Tech[];
  readonly legendaryTechs: number;
  readonly classes: readonly UnitClass[];
  readonly unitTypes: readonly UnitType[];
  readonly soldiersByTier: readonly UnitType[][];
  /** What a city's own queue trains. */
  readonly cityRoster: readonly UnitType[];
  /** The stacks that hold a building with levels. */
  readonly resourceStacks: readonly number[];
  readonly escort: UnitType;
  readonly settler: UnitType;
  readonly pactDragon: UnitType;
  readonly dragonTech: number;
  readonly curseBuilding: Building;
}

function compileTerrains(data: EmpireData): Terrain[] {
  return TERRAIN_NAMES.map((name, index) => {
    const yields = effectRow(data.terrains[name].yields);
    const worth = 2 * yields[FOOD] + 3 * yields[PRODUCTION] + yields[GOLD];
    return { index, defence: toFixed(data.terrains[name].defence), yields, yieldKinds: kindsIn(yields), worth };
  });
}

/** Compiles data in which `findDataFaults` finds nothing. */
export function compileRuleset(data: EmpireData): Ruleset {
  const terrains = compileTerrains(data);
  const techs = compileTechs(data.techs);
  const classes = compileClasses(data);
  const unitTypes = compileUnitTypes(data, classes);
  const { buildings, stacks } = compileBuildings(data, unitTypes);
  const unitNamed = (id: string): UnitType => unitTypes[indexOfId(unitTypes, id)];
  return {
    data,
    factors: compileFactors(data),
    terrains,
    terrainsByWorth: terrains.toSorted((a, b) => b.worth - a.worth),
    cityYields: effectRow(data.cities.yields),
    techs,
    legendaryTechs: techs.filter((tech) => tech.legendary).length,
    classes,
    unitTypes,
    soldiersByTier: Array.from({ length: MAX_TIER + 1 }, (_, tier) =>
      unitTypes.filter((type) => type.tier === tier && type.strength > 0),
    ),
    buildings,
    stacks,
    cityRoster: data.cities.produces.map(unitNamed),
    resourceStacks: [...new Set(buildings.filter(({ category }) => category === 'resource').map(({ stack }) => stack))],
    escort: unitNamed(data.start.escort),
    settler: unitNamed(data.start.settler),
    pactDragon: unitNamed(data.events.dragon_awakens.pact.unit),
    dragonTech: indexOfId(techs, data.events.dragon_awakens.tech),
    curseBuilding: buildings[indexOfId(buildings, data.events.ancient_curse.building)],
  };
}
