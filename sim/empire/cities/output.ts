import { ONE, scale } from '../../core/fixed.ts';
import { EFFECTS, FOOD, SCIENCE, WALLS, YIELDS } from '../effects.ts';
import type { City, World } from '../world.ts';

export function outputOf(world: World, city: City, effect: number): number {
  return world.cities.output[city * EFFECTS + effect];
}

/** The wall hit points that a city has left. */
export function wallsOf(world: World, city: City): number {
  return Math.max(0, outputOf(world, city, WALLS) - world.cities.wallDamage[city]);
}

function workTiles({ cities, rules }: World, city: City): void {
  const { worked, workable } = cities;
  const { terrainsByWorth, cityYields } = rules;
  const row = city * YIELDS;
  let idle = cities.population[city];
  for (let effect = 0; effect < YIELDS; effect++) worked[row + effect] = cityYields[effect];
  worked[row + SCIENCE] += idle * rules.data.cities.science_per_citizen;
  for (let rank = 0; rank < terrainsByWorth.length && idle > 0; rank++) {
    const { index, yields, yieldKinds } = terrainsByWorth[rank];
    const workers = Math.min(idle, workable[city * terrainsByWorth.length + index]);
    idle -= workers;
    for (let at = 0; at < yieldKinds.length; at++) worked[row + yieldKinds[at]] += workers * yields[yieldKinds[at]];
  }
}

/** Adds a city's output up again, which is enough when only its buildings have changed. */
export function sumOutput({ cities, rules, players }: World, city: City): void {
  const { output, built, worked } = cities;
  const { yieldFactors } = players;
  const rule = rules.data.cities;
  const row = city * EFFECTS;
  const factors = cities.owner[city] * YIELDS;
  const working = cities.stoppedTurns[city] === 0 ? 1 : 0;
  for (let effect = 0; effect < YIELDS; effect++) {
    const amount = worked[city * YIELDS + effect] + working * built[row + effect];
    const factor = yieldFactors[factors + effect];
    output[row + effect] = factor === ONE ? amount : scale(amount, factor);
  }
  for (let effect = YIELDS; effect < EFFECTS; effect++) output[row + effect] = working * built[row + effect];
  output[row + WALLS] = rule.walls + built[row + WALLS];
  output[row + FOOD] -= cities.population[city] * rule.food_per_citizen;
}

/** Works a city's output out again. Whatever changes its people, tiles or owner calls this. */
export function refreshCity(world: World, city: City): void {
  workTiles(world, city);
  sumOutput(world, city);
}

/** What unrest leaves of a city's production, gold or science. */
export function afterUnrest(world: World, city: City, amount: number): number {
  const unrest = world.cities.unrest[city];
  if (unrest === 0) return amount;
  return scale(amount, ONE - unrest * world.rules.factors.lossPerUnrest);
}
