import type { Seat } from '../../core/rules.ts';
import { ANSWERS, answerRefusal } from '../endgame/answers.ts';
import { EDICTS, edictRefusal, firstOpenTrait, isEmperor } from '../endgame/empire-tier.ts';
import { canResearch } from '../research.ts';
import type { UnitType } from '../ruleset/unit-types.ts';
import { MAX_TIER } from '../schema/fields.ts';
import { NONE, type World } from '../world.ts';
import { CityOptions } from './city-options.ts';

/**
 * Counts the ways forward that a player could pay for now: techs, each city's next levels and up-to-date
 * buildings, units no older than its best, answers to an event, and edicts.
 */
export class OptionCounter {
  private readonly world: World;
  private readonly soldiersByTier: readonly UnitType[][];
  private readonly cities: CityOptions;
  private readonly techStamps: Int32Array;
  private readonly techCounts: Int32Array;

  constructor(world: World) {
    this.world = world;
    this.soldiersByTier = Array.from({ length: MAX_TIER + 1 }, (_, tier) =>
      world.rules.unitTypes.filter((type) => type.tier === tier && type.strength > 0),
    );
    this.cities = new CityOptions(world);
    this.techStamps = new Int32Array(world.seats).fill(NONE);
    this.techCounts = new Int32Array(world.seats);
  }

  count(seat: Seat): number {
    if (!this.world.isAlive(seat)) return 0;
    this.cities.refresh();
    return this.cities.count(seat) + this.techs(seat) + this.units(seat) + this.decrees(seat);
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
