import { EFFECTS, YIELDS } from './effects.ts';
import type { Ruleset } from './ruleset/ruleset.ts';

export const UNIT_BITS = 6;
/** The most units, on the map or in training, that one player can have. */
export const MAX_UNITS: number = 1 << UNIT_BITS;

export interface Capacity {
  readonly tiles: number;
  /** The seats, and one more for the hostile kingdom. */
  readonly factions: number;
  readonly cities: number;
}

/** Hands out the next `length` cells of the state. */
type Take = (length: number) => Int32Array;

function tileColumns(take: Take, { tiles }: Capacity) {
  return {
    /** The city whose borders hold it, or NONE. */
    city: take(tiles),
    /** The faction whose units or city stand on it, or NONE. */
    holder: take(tiles),
    units: take(tiles),
    /** 1 where a city is too near to found another. */
    crowded: take(tiles),
  };
}

function playerColumns(take: Take, { factions, cities }: Capacity, rules: Ruleset) {
  return {
    cities: take(factions),
    /** Faction × capacity: its cities, in the order that it gained them. */
    cityList: take(factions * cities),
    citiesLost: take(factions),
    aliveSince: take(factions),
    /** Land tiles within its borders. */
    territory: take(factions),
    units: take(factions),
    jobs: take(factions),
    /** Its fighting units, those in training included. */
    soldiers: take(factions),
    /** Faction × class: its units, those in training included. */
    classCounts: take(factions * rules.classes.length),
    /** Faction × unit type: its stacks that have it on their roster. */
    trainers: take(factions * rules.unitTypes.length),
    upkeep: take(factions),

    gold: take(factions),
    stone: take(factions),
    mana: take(factions),
    prestige: take(factions),
    morale: take(factions),
    /** Last turn's totals. Income is net of upkeep. */
    income: take(factions),
    science: take(factions),
    production: take(factions),
    unspentGold: take(factions),
    /** Faction × yield: its handicap and traits, as a factor. */
    yieldFactors: take(factions * YIELDS),

    /** From `World.knownRow`, by tech: 1 when known. Each row is led by a 1, which stands for the tech NONE. */
    known: take(factions * (1 + rules.techs.length)),
    techsKnown: take(factions),
    openTechs: take(factions),
    /** Faction × capacity: the techs that it could research now, in order. */
    openTechList: take(factions * rules.techs.length),
    legendaryTechsKnown: take(factions),
    researching: take(factions),
    researchProgress: take(factions),
    tier: take(factions),

    peakUnitTier: take(factions),
    legendaryUnits: take(factions),
    combats: take(factions),
    lastStandTurns: take(factions),
    inLastStand: take(factions),
    /** Faction × building, and faction × unit type: the highest level that it has ever had. */
    buildingsMet: take(factions * rules.buildings.length),
    unitsMet: take(factions * rules.unitTypes.length),
    /** A bit for each event and edict that it has met. */
    occasionsMet: take(factions),
    lastNovelty: take(factions),

    /** The event that waits for its answer, or NONE, and the last turn to give it. */
    pendingEvent: take(factions),
    answerBy: take(factions),
    cursedCity: take(factions),
    turnsWithCrownLand: take(factions),
    /** The first turn on which each timed bonus no longer holds. */
    fortifiedUntil: take(factions),
    conquestUntil: take(factions),
    prosperityUntil: take(factions),
    /** A bit for each trait. */
    traits: take(factions),
    traitStrength: take(factions),
  };
}

function cityColumns(take: Take, { cities }: Capacity, rules: Ruleset) {
  return {
    owner: take(cities),
    tile: take(cities),
    population: take(cities),
    food: take(cities),
    culture: take(cities),
    tilesHeld: take(cities),
    /** City × terrain: the tiles that its citizens can work. */
    workable: take(cities * rules.terrains.length),
    /** Where in its surroundings the search for the next tile to claim goes on. */
    borderCursor: take(cities),
    wallDamage: take(cities),
    /** While above 0, the turns for which the last attack keeps it under siege. */
    siegeTurns: take(cities),
    unrest: take(cities),
    /** While above 0, the turns for which its buildings give nothing. */
    stoppedTurns: take(cities),
    /** What its own queue holds: a building, TRAINING or NONE. */
    project: take(cities),
    projectCost: take(cities),
    progress: take(cities),
    /** City × yield: what its site and its citizens give. */
    worked: take(cities * YIELDS),
    /** City × effect: what its buildings give. */
    built: take(cities * EFFECTS),
    /** City × effect: all that it gives, kept up to date by `refreshCity`. Food is net of what is eaten. */
    output: take(cities * EFFECTS),
    /** Rises whenever its stacks or its owner change. */
    revision: take(cities),
    /** The stack that the last revision changed, or NONE for a change of owner. */
    revisedStack: take(cities),
    barracks: take(cities),
    /** City × capacity: its stacks that train fighting units, in order. */
    barracksList: take(cities * rules.stacks.length),
  };
}

/** City × stack. */
function stackColumns(take: Take, { cities }: Capacity, rules: Ruleset) {
  const slots = cities * rules.stacks.length;
  return {
    /** The highest building, or NONE. */
    top: take(slots),
    /** A bit for each depth at which a building stands. */
    standing: take(slots),
    /** Further copies of the top building. */
    copies: take(slots),
    level: take(slots),
    busyQueues: take(slots),
  };
}

/** Faction × MAX_UNITS, each faction's packed at the front of its block. */
function unitColumns(take: Take, { factions }: Capacity) {
  const slots = factions * MAX_UNITS;
  return {
    type: take(slots),
    tile: take(slots),
    health: take(slots),
    moves: take(slots),
    experience: take(slots),
    fortified: take(slots),
  };
}

/** Units in training, packed like the units. */
function jobColumns(take: Take, { factions }: Capacity) {
  const slots = factions * MAX_UNITS;
  return {
    type: take(slots),
    city: take(slots),
    /** The stack whose queue it is in, or NONE for the city's own. */
    stack: take(slots),
    progress: take(slots),
  };
}

function matchColumns(take: Take) {
  return {
    turn: take(1),
    cities: take(1),
    combats: take(1),
    winner: take(1),
    victory: take(1),
    victoryTurn: take(1),
  };
}

/** Lays every column of the state end to end. */
export function layOut(take: Take, capacity: Capacity, rules: Ruleset) {
  return {
    match: matchColumns(take),
    tiles: tileColumns(take, capacity),
    players: playerColumns(take, capacity, rules),
    cities: cityColumns(take, capacity, rules),
    stacks: stackColumns(take, capacity, rules),
    units: unitColumns(take, capacity),
    jobs: jobColumns(take, capacity),
  };
}

export type Columns = ReturnType<typeof layOut>;
