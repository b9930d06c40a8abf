import type { Seat } from '../../sim/core/rules.ts';
import type { GameMap } from '../../sim/empire/map/game-map.ts';
import type { Ruleset } from '../../sim/empire/ruleset/ruleset.ts';
import { type City, NONE, World } from '../../sim/empire/world.ts';
import type { Profile } from './profile.ts';

/** The decisions of a turn, in the order that they are taken. */
export const DECISIONS = ['answer', 'edict', 'army', 'expand', 'build', 'research'] as const;
export const [ANSWER, EDICT, ARMY, EXPAND, BUILD, RESEARCH] = DECISIONS.keys();

/** As an order: the script decides. */
export const SCRIPT = NONE;

/** An army order is HOLD, or an attack on a city. A siege takes only fair trades, and a storm takes any. */
export const HOLD = 0;
export const siegeOf = (city: City): number => 1 + 2 * city;
export const stormOf = (city: City): number => 2 + 2 * city;
export const targetOf = (order: number): City => (order - 1) >> 1;
export const isStorm = (order: number): boolean => order > HOLD && order % 2 === 0;

const MEMORY_COLUMNS = 8;

/** By tile, how good the land around it is for a city. */
function appraiseSites({ grid, terrain, land }: GameMap, { terrains }: Ruleset): Int32Array {
  const worth = new Int32Array(grid.size);
  const { around } = grid;
  const ground = new Int32Array(grid.size);
  for (let tile = 0; tile < grid.size; tile++) ground[tile] = terrains[terrain[tile]].worth;
  for (const tile of land) {
    let sum = 0;
    for (let at = grid.first(tile), end = grid.end(tile, 2); at < end; at++) sum += ground[around[at]];
    worth[tile] = sum;
  }
  return worth;
}

/** A world, and what each faction's AI has in mind. It is the state that search copies and plays on. */
export class Campaign {
  declare readonly world: World;
  declare readonly profiles: readonly Profile[];
  declare readonly siteWorth: Int32Array;

  /** Faction × decision: the standing order that search gave, or SCRIPT. */
  declare readonly orders: Int32Array;
  /** The army order in force, whoever gave it. */
  declare readonly stance: Int32Array;
  /** The tile where its army gathers while it holds. */
  declare readonly rally: Int32Array;
  /** The size of the army that it faces, when it last looked. */
  declare readonly rivalSoldiers: Int32Array;
  /** The tile that its settlers head for, or NONE. */
  declare readonly site: Int32Array;
  /** 1 once it has found no land left to settle. */
  declare readonly landFull: Int32Array;
  /** The price of the soldier that it is saving for, or 0. */
  declare readonly soldierPrice: Int32Array;
  /** The gold below which it does not look for something to invest in. */
  declare readonly savingFor: Int32Array;
  /** Faction × class: its tastes, given what its rival fields. */
  declare readonly classWeights: Int32Array;
  declare readonly openStacks: Int32Array;
  /** Faction × capacity: the stacks that are worth building on, in order. */
  declare readonly openStackList: Int32Array;
  /** By city: the turn on which one that had nothing to build looks again. */
  declare readonly idleUntil: Int32Array;
  declare private readonly memory: Int32Array;

  constructor(world: World, profiles: readonly Profile[], siteWorth = appraiseSites(world.map, world.rules)) {
    this.world = world;
    this.profiles = profiles;
    this.siteWorth = siteWorth;
    const { factions, cities } = world.capacity;
    const classes = world.rules.classes.length;
    const stacks = world.rules.stacks.length;
    this.memory = new Int32Array(factions * (DECISIONS.length + MEMORY_COLUMNS + classes + stacks) + cities);
    let used = 0;
    const take = (perFaction: number): Int32Array => {
      used += factions * perFaction;
      return this.memory.subarray(used - factions * perFaction, used);
    };
    this.orders = take(DECISIONS.length).fill(SCRIPT);
    this.stance = take(1);
    this.rally = take(1).fill(NONE);
    this.rivalSoldiers = take(1);
    this.site = take(1).fill(NONE);
    this.landFull = take(1);
    this.soldierPrice = take(1);
    this.savingFor = take(1);
    this.classWeights = take(classes);
    this.openStacks = take(1).fill(stacks);
    this.openStackList = take(stacks);
    for (let at = 0; at < this.openStackList.length; at++) this.openStackList[at] = at % stacks;
    this.idleUntil = this.memory.subarray(used);
  }

  /** Another campaign on the same map, to copy into. It has no chronicle, and dice that must be set before play. */
  blank(): Campaign {
    const { rules, map, seats, dice, bans } = this.world;
    return new Campaign(new World(rules, map, seats, { ...dice }, bans), this.profiles, this.siteWorth);
  }

  copyFrom(source: Campaign): void {
    this.world.copyFrom(source.world);
    this.memory.set(source.memory);
  }

  /** Clears a seat's orders and the plans that follow from them. Its script makes new ones on its next turn. */
  forgetPlans(seat: Seat): void {
    this.orders.fill(SCRIPT, seat * DECISIONS.length, (seat + 1) * DECISIONS.length);
    this.stance[seat] = HOLD;
    this.rally[seat] = NONE;
    this.site[seat] = NONE;
    this.rivalSoldiers[seat] = 0;
    this.soldierPrice[seat] = 0;
    this.savingFor[seat] = 0;
  }

  orderOf(seat: Seat, decision: number): number {
    return this.orders[seat * DECISIONS.length + decision];
  }

  giveOrder(seat: Seat, decision: number, order: number): void {
    this.orders[seat * DECISIONS.length + decision] = order;
  }
}
