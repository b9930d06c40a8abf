import type { Seat } from '../../core/rules.ts';
import { outputOf } from '../cities/output.ts';
import { HEALING } from '../effects.ts';
import { MAX_UNITS, UNIT_BITS } from '../layout.ts';
import type { Tile } from '../map/hex-grid.ts';
import type { UnitType } from '../ruleset/unit-types.ts';
import { NONE, type Unit, type World } from '../world.ts';

export const FULL_HEALTH = 100;
const MUSTER_RADIUS = 2;

export function firstUnit(seat: Seat): Unit {
  return seat << UNIT_BITS;
}

/** One past a seat's last unit. Loops that may lose a unit run backward from here. */
export function endOfUnits(world: World, seat: Seat): Unit {
  return (seat << UNIT_BITS) + world.players.units[seat];
}

export function seatOf(unit: Unit): Seat {
  return unit >> UNIT_BITS;
}

export function typeOf(world: World, unit: Unit): UnitType {
  return world.rules.unitTypes[world.units.type[unit]];
}

/** A unit's strength times its hit points: a rough measure, for comparing units and armies. */
export function mightOf(world: World, unit: Unit): number {
  return typeOf(world, unit).strength * world.units.health[unit];
}

/** The sum of a seat's strengths, each by the share of health left. */
export function armyStrength(world: World, seat: Seat): number {
  const { type, health } = world.units;
  const { unitTypes } = world.rules;
  let might = 0;
  for (let unit = firstUnit(seat), end = endOfUnits(world, seat); unit < end; unit++) {
    might += unitTypes[type[unit]].strength * health[unit];
  }
  return (might / FULL_HEALTH) | 0;
}

/** A seat's mightiest fighting unit, or NONE. */
export function strongestUnit(world: World, seat: Seat): Unit {
  let strongest = NONE;
  let most = 0;
  for (let unit = firstUnit(seat); unit < endOfUnits(world, seat); unit++) {
    if (mightOf(world, unit) <= most) continue;
    most = mightOf(world, unit);
    strongest = unit;
  }
  return strongest;
}

export function canStand(world: World, seat: Seat, type: UnitType, tile: Tile): boolean {
  const { tiles } = world;
  if (type.class.moveCosts[world.map.terrain[tile]] === 0) return false;
  const holder = tiles.holder[tile];
  return holder === NONE || (holder === seat && tiles.units[tile] < world.rules.data.army.per_tile);
}

export function enterTile(world: World, unit: Unit, tile: Tile): void {
  world.units.tile[unit] = tile;
  world.tiles.units[tile]++;
  world.tiles.holder[tile] = seatOf(unit);
}

export function leaveTile(world: World, unit: Unit): void {
  const tile = world.units.tile[unit];
  if (--world.tiles.units[tile] === 0 && world.cityAt(tile) === NONE) world.tiles.holder[tile] = NONE;
}

export function countClass(world: World, seat: Seat, type: UnitType, change: number): void {
  world.players.classCounts[seat * world.rules.classes.length + type.class.index] += change;
  if (type.strength > 0) world.players.soldiers[seat] += change;
}

function freeTileNear(world: World, seat: Seat, type: UnitType, centre: Tile): Tile {
  if (canStand(world, seat, type, centre)) return centre;
  const { grid } = world;
  for (let at = grid.first(centre); at < grid.end(centre, MUSTER_RADIUS); at++) {
    if (canStand(world, seat, type, grid.around[at])) return grid.around[at];
  }
  return NONE;
}

/** Puts a new unit on or near a tile. Gives NONE when there is no room, or it is banned. */
export function musterUnit(world: World, seat: Seat, type: UnitType, near: Tile, experience = 0): Unit {
  const { players, units } = world;
  const tile = freeTileNear(world, seat, type, near);
  if (tile === NONE || players.units[seat] === MAX_UNITS || world.bans[seat].units[type.index] === 1) return NONE;
  const unit = firstUnit(seat) + players.units[seat]++;
  units.type[unit] = type.index;
  units.health[unit] = FULL_HEALTH;
  units.moves[unit] = type.moves;
  units.experience[unit] = experience;
  units.fortified[unit] = 0;
  enterTile(world, unit, tile);
  countClass(world, seat, type, 1);
  players.upkeep[seat] += type.upkeep;
  players.peakUnitTier[seat] = Math.max(players.peakUnitTier[seat], type.tier);
  if (type.legendary) players.legendaryUnits[seat]++;
  return unit;
}

/** Takes a unit off the map, whether it died, settled or was disbanded. */
export function removeUnit(world: World, unit: Unit): void {
  const { players, units } = world;
  const seat = seatOf(unit);
  const type = typeOf(world, unit);
  leaveTile(world, unit);
  countClass(world, seat, type, -1);
  players.upkeep[seat] -= type.upkeep;
  const last = firstUnit(seat) + --players.units[seat];
  units.type[unit] = units.type[last];
  units.tile[unit] = units.tile[last];
  units.health[unit] = units.health[last];
  units.moves[unit] = units.moves[last];
  units.experience[unit] = units.experience[last];
  units.fortified[unit] = units.fortified[last];
}

/** Takes hit points from a unit, and says whether it lives. */
export function wound(world: World, unit: Unit, damage: number): boolean {
  world.units.health[unit] -= damage;
  if (world.units.health[unit] > 0) return true;
  removeUnit(world, unit);
  return false;
}

export function disbandDearest(world: World, seat: Seat): void {
  let dearest = firstUnit(seat);
  for (let unit = dearest + 1; unit < endOfUnits(world, seat); unit++) {
    if (typeOf(world, unit).upkeep > typeOf(world, dearest).upkeep) dearest = unit;
  }
  removeUnit(world, dearest);
}

/** Nobody heals on the land of a city under siege, so a siege that goes on must end. */
function healingAt(world: World, seat: Seat, tile: Tile): number {
  const { home, abroad } = world.rules.data.army.healing;
  if (world.ownerOf(tile) !== seat) return abroad;
  const city = world.tiles.city[tile];
  return world.cities.siegeTurns[city] > 0 ? 0 : home + outputOf(world, city, HEALING);
}

/** Ends a seat's turn for its units: those that did nothing heal and fortify, and all get their moves back. */
export function restUnits(world: World, seat: Seat): void {
  const { moves, fortified, health, tile } = world.units;
  for (let unit = firstUnit(seat), end = endOfUnits(world, seat); unit < end; unit++) {
    const fullMoves = typeOf(world, unit).moves;
    const rested = moves[unit] === fullMoves;
    fortified[unit] = rested ? 1 : 0;
    moves[unit] = fullMoves;
    if (rested && health[unit] < FULL_HEALTH) {
      health[unit] = Math.min(FULL_HEALTH, health[unit] + healingAt(world, seat, tile[unit]));
    }
  }
}
