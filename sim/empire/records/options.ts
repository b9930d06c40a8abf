import type { Seat } from '../../core/rules.ts';
import { ANSWERS, answerRefusal } from '../endgame/answers.ts';
import { EDICTS, edictRefusal, firstOpenTrait, isEmperor } from '../endgame/empire-tier.ts';
import { NONE, type World } from '../world.ts';
import { CityOptions } from './city-options.ts';

/**
 * Counts the ways forward that a player could pay for now: techs, each city's next levels and up-to-date
 * buildings, units no older than its best, answers to an event, and edicts.
 */
export class OptionCounter {
  declare private readonly world: World;
  declare private readonly cities: CityOptions;

  constructor(world: World) {
    this.world = world;
    this.cities = new CityOptions(world);
  }

  count(seat: Seat): number {
    if (!this.world.isAlive(seat)) return 0;
    this.cities.refresh();
    return this.cities.count(seat) + this.world.players.openTechs[seat] + this.units(seat) + this.decrees(seat);
  }

  private units(seat: Seat): number {
    const { world } = this;
    const { trainers, gold, peakUnitTier } = world.players;
    const row = seat * world.rules.unitTypes.length;
    const banned = world.bans[seat].units;
    let count = 0;
    for (let tier = Math.max(1, peakUnitTier[seat]); tier <= world.players.tier[seat]; tier++) {
      const soldiers = world.rules.soldiersByTier[tier];
      for (let at = 0; at < soldiers.length; at++) {
        const type = soldiers[at];
        if (trainers[row + type.index] === 0 || banned[type.index] === 1) continue;
        if (type.gold <= gold[seat] && world.knows(seat, type.tech)) count++;
      }
    }
    return count;
  }

  private decrees(seat: Seat): number {
    const { world } = this;
    let count = 0;
    if (world.players.pendingEvent[seat] !== NONE || world.players.cursedCity[seat] !== NONE) {
      for (let answer = 0; answer < ANSWERS.length; answer++)
        if (answerRefusal(world, seat, answer) === undefined) count++;
    }
    if (isEmperor(world, seat)) {
      const trait = firstOpenTrait(world, seat);
      for (let edict = 0; edict < EDICTS.length; edict++)
        if (edictRefusal(world, seat, edict, trait) === undefined) count++;
    }
    return count;
  }
}
