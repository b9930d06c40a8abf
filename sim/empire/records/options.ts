import type { Seat } from '../../core/rules.ts';
import { hasNextLevel, levelCost } from '../cities/levels.ts';
import { slotOf, topOf } from '../cities/stacking.ts';
import { ANSWERS, answerRefusal } from '../endgame/answers.ts';
import { EDICTS, edictRefusal, firstOpenTrait, isEmperor } from '../endgame/empire-tier.ts';
import { canResearch } from '../research.ts';
import type { Building } from '../ruleset/building-registry.ts';
import type { Ruleset } from '../ruleset/ruleset.ts';
import type { UnitType } from '../ruleset/unit-types.ts';
import { MAX_TIER } from '../schema/fields.ts';
import { type City, NONE, type World } from '../world.ts';

const NEVER = 2_000_000_000;

/** For each bare stack, and then for each top building: the techs of what could come next. */
type Successors = Record<'coastal' | 'inland', readonly (readonly number[])[]>;

const successorsByRules = new WeakMap<Ruleset, Successors>();

/** Wonders are left out, since one that any city could build is still only one. */
function listSuccessors({ stacks, buildings }: Ruleset): Successors {
  const next = [...stacks.map(({ root }) => [root]), ...buildings.map(({ upgradesTo }) => upgradesTo)];
  const techsWithout = (...categories: Building['category'][]): number[][] =>
    next.map((list) => list.filter(({ category }) => !categories.includes(category)).map(({ tech }) => tech));
  return { coastal: techsWithout('wonder'), inland: techsWithout('wonder', 'naval') };
}

/**
 * Counts the ways forward that a player could pay for now: techs, each city's next buildings and levels,
 * units no older than its best, answers to an event, and edicts. What rarely changes is counted only when it does.
 */
export class OptionCounter {
  private readonly world: World;
  private readonly soldiersByTier: readonly UnitType[][];
  private readonly successors: Successors;
  private readonly levelCosts: Int32Array;
  private readonly techStamps: Int32Array;
  private readonly techCounts: Int32Array;
  private readonly buildingStamps: Int32Array;
  private readonly levelStamps: Int32Array;
  private readonly cityCounts: Int32Array;

  constructor(world: World) {
    this.world = world;
    this.soldiersByTier = Array.from({ length: MAX_TIER + 1 }, (_, tier) =>
      world.rules.unitTypes.filter((type) => type.tier === tier && type.strength > 0),
    );
    this.successors = successorsByRules.get(world.rules) ?? listSuccessors(world.rules);
    successorsByRules.set(world.rules, this.successors);
    this.levelCosts = new Int32Array(world.capacity.cities * world.rules.resourceStacks.length);
    this.techStamps = new Int32Array(world.seats).fill(NONE);
    this.techCounts = new Int32Array(world.seats);
    this.buildingStamps = new Int32Array(world.capacity.cities);
    this.levelStamps = new Int32Array(world.capacity.cities);
    this.cityCounts = new Int32Array(world.capacity.cities);
  }

  count(seat: Seat): number {
    const { world, levelCosts } = this;
    if (!world.isAlive(seat)) return 0;
    const gold = world.players.gold[seat];
    const resources = world.rules.resourceStacks.length;
    let options = this.techs(seat) + this.units(seat) + this.decrees(seat);
    for (let nth = 0, count = world.players.cities[seat]; nth < count; nth++) {
      const city = world.cityOf(seat, nth);
      this.review(seat, city);
      options += this.cityCounts[city];
      for (let at = city * resources, end = at + resources; at < end; at++) if (levelCosts[at] <= gold) options++;
    }
    return options;
  }

  private techs(seat: Seat): number {
    const { world } = this;
    if (this.techStamps[seat] !== world.players.techsKnown[seat]) {
      this.techStamps[seat] = world.players.techsKnown[seat];
      this.techCounts[seat] = 0;
      for (const tech of world.rules.techs) if (canResearch(world, seat, tech)) this.techCounts[seat]++;
    }
    return this.techCounts[seat];
  }

  private review(seat: Seat, city: City): void {
    const { world, buildingStamps, levelStamps } = this;
    const revision = world.cities.revision[city];
    const buildingStamp = revision * (1 + world.rules.techs.length) + world.players.techsKnown[seat];
    const levelStamp = revision + world.cities.levelsBought[city];
    if (buildingStamps[city] !== buildingStamp) this.cityCounts[city] = this.nextBuildings(seat, city);
    if (levelStamps[city] !== levelStamp) this.priceLevels(city);
    buildingStamps[city] = buildingStamp;
    levelStamps[city] = levelStamp;
  }

  private nextBuildings(seat: Seat, city: City): number {
    const { world, successors } = this;
    const { known } = world.players;
    const { top } = world.stacks;
    const stacks = world.rules.stacks.length;
    const row = world.knownRow(seat);
    const techsOf = world.map.isCoastal(world.cities.tile[city]) ? successors.coastal : successors.inland;
    let count = 0;
    for (let stack = 0, slot = slotOf(world, city, 0); stack < stacks; stack++, slot++) {
      const techs = techsOf[top[slot] === NONE ? stack : stacks + top[slot]];
      for (let at = 0; at < techs.length; at++) count += known[row + techs[at]];
    }
    return count;
  }

  private priceLevels(city: City): void {
    const { world } = this;
    const { resourceStacks } = world.rules;
    for (let at = 0; at < resourceStacks.length; at++) {
      const top = topOf(world, city, resourceStacks[at]);
      const cost = top && hasNextLevel(world, city, top) ? levelCost(world, city, top) : NEVER;
      this.levelCosts[city * resourceStacks.length + at] = cost;
    }
  }

  private units(seat: Seat): number {
    const { world } = this;
    const { trainers, gold, peakUnitTier } = world.players;
    const row = seat * world.rules.unitTypes.length;
    let count = 0;
    for (let tier = Math.max(1, peakUnitTier[seat]); tier <= world.players.tier[seat]; tier++) {
      for (const type of this.soldiersByTier[tier]) {
        if (trainers[row + type.index] > 0 && type.gold <= gold[seat] && world.knows(seat, type.tech)) count++;
      }
    }
    return count;
  }

  private decrees(seat: Seat): number {
    const { world } = this;
    let count = 0;
    if (world.players.pendingEvent[seat] !== NONE || world.players.cursedCity[seat] !== NONE) {
      for (const answer of ANSWERS.keys()) if (answerRefusal(world, seat, answer) === undefined) count++;
    }
    if (isEmperor(world, seat)) {
      const trait = firstOpenTrait(world, seat);
      for (const edict of EDICTS.keys()) if (edictRefusal(world, seat, edict, trait) === undefined) count++;
    }
    return count;
  }
}
