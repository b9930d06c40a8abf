import type { Seat } from '../../core/rules.ts';
import { hasNextLevel, levelCost } from '../cities/levels.ts';
import { slotOf, topOf } from '../cities/stacking.ts';
import { MAX_TIER } from '../schema/fields.ts';
import { type City, NONE, type World } from '../world.ts';

const NEVER = 2_000_000_000;

/** Counts the next buildings and levels that each seat's cities could start. It looks at a city only when it changes. */
export class CityOptions {
  declare private readonly world: World;
  /** By a player's tier, the techs whose buildings are not yet out of date: those of that tier and the one below. */
  declare private readonly currentTechs: readonly Int32Array[];
  /** Laid out like `players.known`: how many next buildings need each tech. */
  declare private readonly waiting: Int32Array;
  /** City × resource stack: the price of the next level. */
  declare private readonly levelCosts: Int32Array;
  /** What each city was like when it was last counted. */
  declare private readonly revisions: Int32Array;
  declare private readonly owners: Int32Array;
  declare private readonly tops: Int32Array;

  constructor(world: World) {
    const { cities } = world.capacity;
    this.world = world;
    const techs = [{ index: NONE, tier: 1 }, ...world.rules.techs];
    this.currentTechs = Array.from(
      { length: MAX_TIER + 1 },
      (_, reached) =>
        new Int32Array(techs.filter(({ tier }) => tier === reached || tier === reached - 1).map(({ index }) => index)),
    );
    this.waiting = new Int32Array(world.players.known.length);
    this.levelCosts = new Int32Array(cities * world.rules.resourceStacks.length);
    this.revisions = new Int32Array(cities);
    this.owners = new Int32Array(cities).fill(NONE);
    this.tops = new Int32Array(world.stacks.top.length);
  }

  /** Catches up with the world. Call it before `count`. */
  refresh(): void {
    const { revisions, world } = this;
    const { revision, revisedStack } = world.cities;
    for (let city = 0, end = world.match.cities[0]; city < end; city++) {
      const missed = revision[city] - revisions[city];
      if (missed === 0) continue;
      revisions[city] = revision[city];
      if (missed === 1 && revisedStack[city] !== NONE) this.recountStack(city, revisedStack[city]);
      else this.recountCity(city);
    }
  }

  count(seat: Seat): number {
    const { world, waiting, levelCosts } = this;
    const { known, gold, cities } = world.players;
    const resources = world.rules.resourceStacks.length;
    const treasury = gold[seat];
    const row = world.knownRow(seat);
    const techs = this.currentTechs[world.players.tier[seat]];
    let options = 0;
    for (let at = 0; at < techs.length; at++) options += known[row + techs[at]] * waiting[row + techs[at]];
    for (let nth = 0; nth < cities[seat]; nth++) {
      const first = world.cityOf(seat, nth) * resources;
      for (let at = first; at < first + resources; at++) options += Number(levelCosts[at] <= treasury);
    }
    return options;
  }

  private recountCity(city: City): void {
    const { world, tops } = this;
    const { top } = world.stacks;
    const changedHands = this.owners[city] !== world.cities.owner[city];
    for (let stack = 0, slot = slotOf(world, city, 0), end = world.rules.stacks.length; stack < end; stack++, slot++) {
      if (changedHands || tops[slot] !== top[slot]) this.recountNext(city, stack);
    }
    this.owners[city] = world.cities.owner[city];
    for (let nth = 0; nth < world.rules.resourceStacks.length; nth++) this.priceLevel(city, nth);
  }

  private recountStack(city: City, stack: number): void {
    const { resourceStacks } = this.world.rules;
    this.recountNext(city, stack);
    for (let nth = 0; nth < resourceStacks.length; nth++) if (resourceStacks[nth] === stack) this.priceLevel(city, nth);
  }

  private recountNext(city: City, stack: number): void {
    const { world, tops } = this;
    const slot = slotOf(world, city, stack);
    if (this.owners[city] !== NONE) this.countNext(this.owners[city], city, stack, tops[slot], -1);
    tops[slot] = world.stacks.top[slot];
    this.countNext(world.cities.owner[city], city, stack, tops[slot], 1);
  }

  /** Wonders are left out, since one that any city could build is still only one. */
  private countNext(seat: Seat, city: City, stack: number, top: number, change: number): void {
    const { world } = this;
    const { buildings, stacks } = world.rules;
    const upgrades = top === NONE ? undefined : buildings[top].upgradesTo;
    for (let at = 0, count = upgrades ? upgrades.length : 1; at < count; at++) {
      const { category, tech, index } = upgrades ? upgrades[at] : stacks[stack].root;
      if (category === 'wonder' || (category === 'naval' && !world.map.isCoastal(world.cities.tile[city]))) continue;
      if (world.bans[seat].buildings[index] === 0) this.waiting[world.knownRow(seat) + tech] += change;
    }
  }

  private priceLevel(city: City, nth: number): void {
    const { world } = this;
    const { resourceStacks } = world.rules;
    const top = topOf(world, city, resourceStacks[nth]);
    const cost = top && hasNextLevel(world, city, top) ? levelCost(world, city, top) : NEVER;
    this.levelCosts[city * resourceStacks.length + nth] = cost;
  }
}
