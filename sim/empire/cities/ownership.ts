import type { Seat } from '../../core/rules.ts';
import { WALLS } from '../effects.ts';
import { WATER } from '../map/game-map.ts';
import type { Tile } from '../map/hex-grid.ts';
import { endOfUnits, firstUnit, removeUnit, seatOf, typeOf } from '../military/units.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import { type City, NONE, type Unit, type World } from '../world.ts';
import { BORDER_RADIUS, claimTile, losePeople } from './growth.ts';
import { outputOf, refreshCity } from './output.ts';
import { clearStack, countRoster, revise, topOf } from './stacking.ts';
import { cancelTraining } from './training.ts';

export function hasRoomForCity(world: World): boolean {
  return world.match.cities[0] < world.capacity.cities;
}

export function isCitySite(world: World, seat: Seat, tile: Tile): boolean {
  if (world.tiles.crowded[tile] === 1 || world.map.terrain[tile] === WATER) return false;
  const owner = world.ownerOf(tile);
  return (owner === NONE || owner === seat) && hasRoomForCity(world);
}

function giveCity(world: World, city: City, seat: Seat): void {
  const { players, cities } = world;
  cities.owner[city] = seat;
  cities.project[city] = NONE;
  cities.progress[city] = 0;
  revise(world, city, NONE);
  players.cityList[seat * world.capacity.cities + players.cities[seat]++] = city;
  world.tiles.holder[cities.tile[city]] = seat;
}

/** Puts a new city on the map, with the tiles around it that nobody holds. */
export function placeCity(world: World, seat: Seat, tile: Tile, population: number): City {
  const { cities, grid, tiles } = world;
  const rule = world.rules.data.cities;
  const city = world.match.cities[0]++;
  cities.tile[city] = tile;
  cities.population[city] = Math.min(population, rule.max_population);
  cities.borderCursor[city] = grid.first(tile);
  giveCity(world, city, seat);
  claimTile(world, city, tile);
  for (let at = grid.first(tile); at < grid.end(tile, 1); at++) {
    if (tiles.city[grid.around[at]] === NONE) claimTile(world, city, grid.around[at]);
  }
  tiles.crowded[tile] = 1;
  for (let at = grid.first(tile); at < grid.end(tile, rule.spacing - 1); at++) tiles.crowded[grid.around[at]] = 1;
  refreshCity(world, city);
  world.chronicle?.event('founded', seat, undefined, tile);
  return city;
}

export function foundRefusal(world: World, unit: Unit): Refusal | undefined {
  if (typeOf(world, unit).foundsPopulation === 0) return 'not_a_settler';
  return isCitySite(world, seatOf(unit), world.units.tile[unit]) ? undefined : 'bad_site';
}

export function foundCity(world: World, settler: Unit): City {
  const type = typeOf(world, settler);
  refuseIf(foundRefusal(world, settler), type.id);
  const tile = world.units.tile[settler];
  removeUnit(world, settler);
  return placeCity(world, seatOf(settler), tile, type.foundsPopulation);
}

function landHeldBy(world: World, city: City): number {
  const { grid } = world;
  const centre = world.cities.tile[city];
  let land = 1;
  for (let at = grid.first(centre); at < grid.end(centre, BORDER_RADIUS); at++) {
    const tile = grid.around[at];
    if (world.tiles.city[tile] === city && world.map.terrain[tile] !== WATER) land++;
  }
  return land;
}

/** Hands a city without a garrison to another seat. Its queues are emptied, and its wonders and banned stacks are lost. */
export function transferCity(world: World, city: City, seat: Seat): void {
  const { players } = world;
  const former = world.cities.owner[city];
  cancelTraining(world, city);
  for (let stack = 0; stack < world.rules.stacks.length; stack++) {
    const top = topOf(world, city, stack);
    if (!top) continue;
    if (top.category === 'wonder' || world.bans[seat].buildings[top.index] === 1) clearStack(world, city, top);
    else {
      countRoster(world, former, top, -1);
      countRoster(world, seat, top, 1);
    }
  }
  const list = former * world.capacity.cities;
  const place = players.cityList.indexOf(city, list);
  players.cityList.copyWithin(place, place + 1, list + players.cities[former]--);
  if (players.cursedCity[former] === city) players.cursedCity[former] = NONE;
  const land = landHeldBy(world, city);
  players.territory[former] -= land;
  players.territory[seat] += land;
  giveCity(world, city, seat);
  refreshCity(world, city);
}

function eliminate(world: World, seat: Seat, lastTile: Tile): void {
  const { players } = world;
  for (let unit = endOfUnits(world, seat) - 1; unit >= firstUnit(seat); unit--) removeUnit(world, unit);
  for (const column of [players.gold, players.unspentGold, players.income, players.science, players.production]) {
    column[seat] = 0;
  }
  players.pendingEvent[seat] = NONE;
  players.inLastStand[seat] = 0;
  world.chronicle?.event('eliminated', seat, undefined, lastTile);
}

export function captureCity(world: World, city: City, seat: Seat): void {
  const { cities } = world;
  const rule = world.rules.data.cities;
  const loser = cities.owner[city];
  transferCity(world, city, seat);
  losePeople(world, city, rule.capture_population_loss);
  cities.siegeTurns[city] = 0;
  cities.unrest[city] = rule.capture_unrest;
  // The victors man what is left, or the city would change hands with every passing unit.
  cities.wallDamage[city] = outputOf(world, city, WALLS) >> 1;
  world.players.citiesLost[loser]++;
  world.chronicle?.event('captured', seat, undefined, cities.tile[city]);
  if (!world.isAlive(loser)) eliminate(world, loser, cities.tile[city]);
}
