import { scale, toFixed } from '../../core/fixed.ts';
import { CULTURE, FOOD } from '../effects.ts';
import { WATER } from '../map/game-map.ts';
import type { Tile } from '../map/hex-grid.ts';
import { type City, NONE, type World } from '../world.ts';
import { outputOf, refreshCity } from './output.ts';

export const BORDER_RADIUS = 3;

/** Stores a turn's spare food, on which the city grows, or starves when it runs out. */
export function feed(world: World, city: City): void {
  const { food, population } = world.cities;
  const rule = world.rules.data.cities;
  const needed = rule.growth_cost + rule.growth_cost_per_citizen * population[city];
  const stored = food[city] + outputOf(world, city, FOOD);
  if (stored >= needed && population[city] < rule.max_population) {
    food[city] = stored - needed;
    population[city]++;
    refreshCity(world, city);
  } else if (stored < 0 && population[city] > 1) {
    food[city] = 0;
    population[city]--;
    refreshCity(world, city);
  } else {
    food[city] = Math.max(0, Math.min(stored, needed));
  }
}

/** Takes a share of a city's people, rounded down, but never the last one. */
export function losePeople(world: World, city: City, share: number): void {
  const { population } = world.cities;
  population[city] = Math.max(1, population[city] - scale(population[city], toFixed(share)));
  refreshCity(world, city);
}

function countTile(world: World, city: City, tile: Tile, change: number): void {
  const { cities } = world;
  const terrain = world.map.terrain[tile];
  cities.tilesHeld[city] += change;
  if (tile !== cities.tile[city]) cities.workable[city * world.rules.terrains.length + terrain] += change;
  if (terrain !== WATER) world.players.territory[cities.owner[city]] += change;
}

/** Brings a tile within a city's borders, out of another's if need be. */
export function claimTile(world: World, city: City, tile: Tile): void {
  const former = world.tiles.city[tile];
  if (former !== NONE) {
    countTile(world, former, tile, -1);
    refreshCity(world, former);
  }
  world.tiles.city[tile] = city;
  countTile(world, city, tile, 1);
}

/** Stores a turn's culture, and spends it on the nearest tile that nobody holds. */
export function spreadBorders(world: World, city: City): void {
  const { cities } = world;
  if (cities.borderCursor[city] === NONE) return;
  const rule = world.rules.data.cities;
  const cost = rule.border_cost + rule.border_cost_per_tile * cities.tilesHeld[city];
  cities.culture[city] += outputOf(world, city, CULTURE);
  if (cities.culture[city] < cost) return;
  cities.culture[city] -= cost;
  claimNextTile(world, city);
}

function claimNextTile(world: World, city: City): void {
  const { cities, grid } = world;
  let cursor = cities.borderCursor[city];
  const end = grid.end(cities.tile[city], BORDER_RADIUS);
  while (cursor < end && world.tiles.city[grid.around[cursor]] !== NONE) cursor++;
  cities.borderCursor[city] = cursor < end ? cursor : NONE;
  if (cursor === end) return;
  claimTile(world, city, grid.around[cursor]);
  refreshCity(world, city);
}
