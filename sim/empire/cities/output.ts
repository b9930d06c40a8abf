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

function addWorkedTiles({ cities, rules }: World, city: City): void {
  const { output } = cities;
  const row = city * EFFECTS;
  let idle = cities.population[city];
  for (let rank = 0; rank < rules.terrains.length && idle > 0; rank++) {
    const { index, yields } = rules.terrainsByWorth[rank];
    const workers = Math.min(idle, cities.workable[city * rules.terrains.length + index]);
    if (workers === 0) continue;
    idle -= workers;
    for (let effect = 0; effect < YIELDS; effect++) output[row + effect] += workers * yields[effect];
  }
}

/** Works a city's output out again. Whatever changes its people, tiles, buildings or owner calls this. */
export function refreshCity(world: World, city: City): void {
  const { cities, rules } = world;
  const { output, built } = cities;
  const rule = rules.data.cities;
  const row = city * EFFECTS;
  const working = cities.stoppedTurns[city] === 0;
  for (let effect = 0; effect < EFFECTS; effect++) {
    output[row + effect] = rules.cityYields[effect] + (working ? built[row + effect] : 0);
  }
  output[row + WALLS] = rule.walls + built[row + WALLS];
  output[row + SCIENCE] += cities.population[city] * rule.science_per_citizen;
  addWorkedTiles(world, city);
  const factors = cities.owner[city] * YIELDS;
  for (let effect = 0; effect < YIELDS; effect++) {
    const factor = world.players.yieldFactors[factors + effect];
    if (factor !== ONE) output[row + effect] = scale(output[row + effect], factor);
  }
  output[row + FOOD] -= cities.population[city] * rule.food_per_citizen;
}

/** What unrest leaves of a city's production, gold or science. */
export function afterUnrest(world: World, city: City, amount: number): number {
  const unrest = world.cities.unrest[city];
  if (unrest === 0) return amount;
  return scale(amount, ONE - unrest * world.rules.factors.lossPerUnrest);
}
