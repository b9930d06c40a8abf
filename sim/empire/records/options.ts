import type { Seat } from '../../core/rules.ts';
import { buildRefusal } from '../cities/construction.ts';
import { levelRefusal } from '../cities/levels.ts';
import { topOf } from '../cities/stacking.ts';
import { ANSWERS, answerRefusal } from '../endgame/answers.ts';
import { EDICTS, edictRefusal, firstOpenTrait, isEmperor } from '../endgame/empire-tier.ts';
import { canResearch } from '../research.ts';
import type { UnitType } from '../ruleset/unit-types.ts';
import { type City, NONE, type World } from '../world.ts';

/**
 * Counts the ways forward that a player could pay for now: techs, each city's next buildings and levels,
 * units no older than its best, answers to an event, and edicts. What rarely changes is counted only when it does.
 */
export class OptionCounter {
  private readonly world: World;
  private readonly soldiersByTier: readonly UnitType[];
  private readonly techStamps: Int32Array;
  private readonly techCounts: Int32Array;
  private readonly cityStamps: Int32Array;
  private readonly cityCounts: Int32Array;

  constructor(world: World) {
    this.world = world;
    this.soldiersByTier = world.rules.unitTypes.filter((type) => type.strength > 0).sort((a, b) => b.tier - a.tier);
    this.techStamps = new Int32Array(world.seats).fill(NONE);
    this.techCounts = new Int32Array(world.seats);
    this.cityStamps = new Int32Array(2 * world.capacity.cities).fill(NONE);
    this.cityCounts = new Int32Array(world.capacity.cities);
  }

  count(seat: Seat): number {
    const { world } = this;
    if (!world.isAlive(seat)) return 0;
    let options = this.techs(seat) + this.units(seat) + this.decrees(seat);
    for (let nth = 0; nth < world.players.cities[seat]; nth++) {
      const city = world.cityOf(seat, nth);
      options += this.buildings(seat, city) + this.levels(city);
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

  private buildings(seat: Seat, city: City): number {
    const { world, cityStamps } = this;
    const revision = world.cities.revision[city];
    const techsKnown = world.players.techsKnown[seat];
    if (cityStamps[2 * city] !== revision || cityStamps[2 * city + 1] !== techsKnown) {
      cityStamps[2 * city] = revision;
      cityStamps[2 * city + 1] = techsKnown;
      this.cityCounts[city] = this.growingStacks(city);
    }
    return this.cityCounts[city];
  }

  /** Wonders are left out: one that any city could build is still a single option. */
  private growingStacks(city: City): number {
    const { world } = this;
    const { stacks } = world.rules;
    let count = 0;
    for (let stack = 0; stack < stacks.length; stack++) {
      const top = topOf(world, city, stack);
      const { root } = stacks[stack];
      if (root.category === 'wonder') continue;
      if (!top) count += buildRefusal(world, city, root) === undefined ? 1 : 0;
      else for (const next of top.upgradesTo) count += buildRefusal(world, city, next) === undefined ? 1 : 0;
    }
    return count;
  }

  private levels(city: City): number {
    const { world } = this;
    let count = 0;
    for (const stack of world.rules.resourceStacks) {
      const top = topOf(world, city, stack);
      if (top && levelRefusal(world, city, top) === undefined) count++;
    }
    return count;
  }

  private units(seat: Seat): number {
    const { world } = this;
    const { trainers, gold, peakUnitTier } = world.players;
    const row = seat * world.rules.unitTypes.length;
    let count = 0;
    for (const type of this.soldiersByTier) {
      if (type.tier < peakUnitTier[seat]) break;
      if (trainers[row + type.index] > 0 && type.gold <= gold[seat] && world.knows(seat, type.tech)) count++;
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
