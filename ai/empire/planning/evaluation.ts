import type { Seat } from '../../../sim/core/rules.ts';
import { outputOf, wallsOf } from '../../../sim/empire/cities/output.ts';
import { FOOD, GOLD, PRODUCTION, SCIENCE, WALLS } from '../../../sim/empire/effects.ts';
import { isOver, winnerOf } from '../../../sim/empire/endgame/victory.ts';
import { armyStrength } from '../../../sim/empire/military/units.ts';
import type { City, World } from '../../../sim/empire/world.ts';

/** Everything is counted in turns of yield: a city is worth about what it gives in one. */
const WORTH = {
  city: 60,
  citizen: 4,
  food: 0.3,
  production: 1.3,
  gold: 0.8,
  science: 1,
  strength: 1.5,
  treasury: 0.03,
};
/** The share of a city's worth that is at stake when its walls are down. */
const BREACH = 0.2;
/** A win is worth a little less for each turn that it takes, so that search finishes what it has won. */
const DELAY = 0.00001;

function cityWorth(world: World, city: City): number {
  const worth =
    WORTH.city +
    WORTH.citizen * world.cities.population[city] +
    WORTH.food * Math.max(0, outputOf(world, city, FOOD)) +
    WORTH.production * outputOf(world, city, PRODUCTION) +
    WORTH.gold * outputOf(world, city, GOLD) +
    WORTH.science * outputOf(world, city, SCIENCE);
  return worth * (1 - BREACH + (BREACH * wallsOf(world, city)) / outputOf(world, city, WALLS));
}

function realmWorth(world: World, seat: Seat): number {
  const { players } = world;
  let worth = WORTH.strength * armyStrength(world, seat) + WORTH.treasury * players.gold[seat];
  for (let nth = 0; nth < players.cities[seat]; nth++) worth += cityWorth(world, world.cityOf(seat, nth));
  return worth;
}

/** From 0 to 1: a seat's share of all that the players have. */
export function evaluate(world: World, seat: Seat): number {
  if (isOver(world)) return winnerOf(world) === seat ? 1 - Math.min(0.005, DELAY * world.turn) : 0;
  let total = 1;
  for (let player = 0; player < world.seats; player++) total += realmWorth(world, player);
  return realmWorth(world, seat) / total;
}
