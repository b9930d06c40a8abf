import type { Readings, RecordedNames } from '../../core/game.ts';
import type { Seat } from '../../core/rules.ts';
import { winnerOf } from '../endgame/victory.ts';
import { armyStrength } from '../military/units.ts';
import { NONE, type World } from '../world.ts';
import { OptionCounter } from './options.ts';

const POINTS = { city: 20, citizen: 4, tile: 1, tech: 10, prestigePerPoint: 50, strengthPerPoint: 4 };

function blankRow(personality: string) {
  return {
    alive: 0,
    cities: 0,
    cities_lost_total: 0,
    population: 0,
    territory: 0,
    gold: 0,
    income: 0,
    science: 0,
    production: 0,
    stone: 0,
    mana: 0,
    morale: 0,
    prestige: 0,
    techs: 0,
    units: 0,
    army_strength: 0,
    tier_peak: 0,
    peak_unit_tier: 0,
    legendary_units: 0,
    combats: 0,
    last_stand_turns: 0,
    affordable_options: 0,
    unspent_gold: 0,
    turns_since_novelty: 0,
    score: 0,
    personality,
  };
}

type Row = ReturnType<typeof blankRow>;

export const RECORDED_NAMES: RecordedNames = {
  metrics: Object.keys(blankRow('')).filter((name) => name !== 'personality'),
  labels: ['personality'],
  matchMetrics: ['total_combats', 'victory_turn'],
};

export function matchMetrics(world: World): Readings {
  const { combats, victoryTurn } = world.match;
  return { total_combats: combats[0], victory_turn: winnerOf(world) === NONE ? null : victoryTurn[0] };
}

export function populationOf(world: World, seat: Seat): number {
  let population = 0;
  for (let nth = 0; nth < world.players.cities[seat]; nth++)
    population += world.cities.population[world.cityOf(seat, nth)];
  return population;
}

function scoreOf(row: Row): number {
  const realm = POINTS.city * row.cities + POINTS.citizen * row.population + POINTS.tile * row.territory;
  const renown = Math.floor(row.prestige / POINTS.prestigePerPoint + row.army_strength / POINTS.strengthPerPoint);
  return row.alive * (realm + renown + POINTS.tech * row.techs);
}

/** Reads every seat's metrics into rows that it reuses. */
export class MetricReader {
  declare private readonly world: World;
  declare private readonly rows: Row[];
  declare private readonly options: OptionCounter;

  constructor(world: World, personalities: readonly string[]) {
    this.world = world;
    this.rows = personalities.map(blankRow);
    this.options = new OptionCounter(world);
  }

  read(): readonly Row[] {
    for (let seat = 0; seat < this.rows.length; seat++) this.readSeat(seat, this.rows[seat]);
    return this.rows;
  }

  private readSeat(seat: Seat, row: Row): void {
    const { world } = this;
    const { players } = world;
    row.alive = world.isAlive(seat) ? 1 : 0;
    row.cities = players.cities[seat];
    row.cities_lost_total = players.citiesLost[seat];
    row.population = populationOf(world, seat);
    row.territory = players.territory[seat];
    row.gold = players.gold[seat];
    row.income = players.income[seat];
    row.science = players.science[seat];
    row.production = players.production[seat];
    row.stone = players.stone[seat];
    row.mana = players.mana[seat];
    row.morale = players.morale[seat];
    row.prestige = players.prestige[seat];
    row.techs = players.techsKnown[seat];
    row.units = players.units[seat];
    row.army_strength = armyStrength(world, seat);
    row.tier_peak = players.tier[seat];
    row.peak_unit_tier = players.peakUnitTier[seat];
    row.legendary_units = players.legendaryUnits[seat];
    row.combats = players.combats[seat];
    row.last_stand_turns = players.lastStandTurns[seat];
    row.affordable_options = this.options.count(seat);
    row.unspent_gold = players.unspentGold[seat];
    row.turns_since_novelty = row.alive * (world.turn - players.lastNovelty[seat]);
    row.score = scoreOf(row);
  }
}
