import { ONE } from '../../sim/core/fixed.ts';
import type { Random } from '../../sim/core/random.ts';
import { missingChainCost } from '../../sim/empire/cities/construction.ts';
import { EFFECT_NAMES } from '../../sim/empire/effects.ts';
import type { Building } from '../../sim/empire/ruleset/building-registry.ts';
import type { Ruleset } from '../../sim/empire/ruleset/ruleset.ts';
import type { UnitClass } from '../../sim/empire/ruleset/unit-types.ts';
import { BRANCHES } from '../../sim/empire/schema/content.ts';
import { INTERESTS } from '../../sim/empire/schema/difficulty.ts';
import type { EmpireData } from '../../sim/empire/schema/empire-data.ts';

export type Personality = EmpireData['personalities'][number];
type Interest = (typeof INTERESTS)[number];

/** A build focus is one of the interests, or none of them. */
export const BALANCED: number = INTERESTS.length;
export const [, , , SCIENCE_FOCUS, DEFENCE_FOCUS, MILITARY_FOCUS] = INTERESTS.keys();
const FOCUS_FACTOR = 3;

/** What a point of each effect is worth, and the interest that it serves. */
const EFFECT_WORTH: Record<(typeof EFFECT_NAMES)[number], readonly [number, Interest]> = {
  food: [70, 'growth'],
  production: [130, 'production'],
  gold: [80, 'gold'],
  science: [100, 'science'],
  culture: [50, 'growth'],
  stone: [30, 'defence'],
  mana: [30, 'science'],
  walls: [10, 'defence'],
  defence: [100, 'defence'],
  healing: [20, 'defence'],
  order: [50, 'growth'],
  experience: [0, 'military'],
};
const STRENGTH_WORTH = 700;
/** A building with levels is also a place to invest gold. */
const LEVELS_FACTOR = 2;
const LEGENDS_FACTOR = 12;

/** What a personality thinks things are worth under one ruleset. */
export interface Outlook {
  readonly personality: Personality;
  /** By focus, then by building. */
  readonly buildingWorth: readonly Int32Array[];
  /** By focus: the most worth for its cost that any goal gives, by the building on top and by bare stack. */
  readonly ceilings: readonly { readonly above: Float64Array; readonly bare: Float64Array }[];
  /** By focus: the worth of a point of strength in the best unit that a city can train. */
  readonly strengthWorth: readonly number[];
  readonly techAppeal: readonly number[];
  /** The stacks that train settlers or specialists. */
  readonly civilianStacks: readonly number[];
}

/** One seat's character for one match. */
export interface Profile {
  readonly outlook: Outlook;
  /** By class, as a factor. It is drawn for each match, so that armies differ. */
  readonly tastes: readonly number[];
}

function interestIn({ values }: Personality, interest: Interest, focus: number): number {
  return values[interest] * (INTERESTS[focus] === interest ? FOCUS_FACTOR : 1);
}

function worthOf(rules: Ruleset, personality: Personality, building: Building, focus: number): number {
  const worth = building.effectKinds.reduce((sum, effect) => {
    const [points, interest] = EFFECT_WORTH[EFFECT_NAMES[effect]];
    return sum + Math.round(building.effects[effect] * points * interestIn(personality, interest, focus));
  }, 0);
  return building.category === 'resource' && rules.data.levels.enabled ? LEVELS_FACTOR * worth : worth;
}

/** A roster's worth changes in the course of a match, so a goal that has one has no ceiling. */
function ceilingOf(worth: Int32Array, top: Building | undefined, goals: readonly Building[]): number {
  let ceiling = -Infinity;
  for (const goal of goals) {
    if (goal.bestSoldiers.length > 0) return Infinity;
    ceiling = Math.max(ceiling, (worth[goal.index] - (top ? worth[top.index] : 0)) / (1 + missingChainCost(top, goal)));
  }
  return ceiling;
}

function formOutlook(rules: Ruleset, personality: Personality): Outlook {
  const foci = [...INTERESTS.keys(), BALANCED];
  const buildingWorth = foci.map(
    (focus) => new Int32Array(rules.buildings.map((building) => worthOf(rules, personality, building, focus))),
  );
  const legendTechs = rules.unitTypes.filter(({ legendary }) => legendary).map(({ tech }) => tech);
  return {
    personality,
    buildingWorth,
    ceilings: buildingWorth.map((worth) => ({
      above: new Float64Array(rules.buildings.map((top) => ceilingOf(worth, top, top.descendants))),
      bare: new Float64Array(rules.stacks.map(({ members }) => ceilingOf(worth, undefined, members))),
    })),
    strengthWorth: foci.map((focus) => Math.round(STRENGTH_WORTH * interestIn(personality, 'military', focus))),
    techAppeal: rules.techs.map((tech) => {
      const unlocksLegends = legendTechs.includes(tech.index);
      return Math.round(ONE * personality.research[BRANCHES[tech.branch]] * (unlocksLegends ? LEGENDS_FACTOR : 1));
    }),
    civilianStacks: rules.stacks
      .filter(({ members }) => members.some(({ roster }) => roster.some((type) => type.strength === 0)))
      .map(({ root }) => root.stack),
  };
}

const outlooks = new WeakMap<Personality, Outlook>();

/** How much a class is good for beyond its strength: ships cannot go inland, and neither they nor flyers take cities. */
function usefulness({ sails, flies, wallDamage }: UnitClass): number {
  return (sails ? 720 : flies ? 1200 : ONE) + (Math.min(wallDamage, 3 * ONE) - ONE) / 6;
}

export function drawProfile(rules: Ruleset, personality: Personality, stream: Random): Profile {
  const outlook = outlooks.get(personality) ?? formOutlook(rules, personality);
  outlooks.set(personality, outlook);
  const tastes = rules.classes.map((unitClass) => Math.round((usefulness(unitClass) * (75 + stream.int(51))) / 100));
  return { outlook, tastes };
}
