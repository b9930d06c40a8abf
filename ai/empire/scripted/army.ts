import type { Seat } from '../../../sim/core/rules.ts';
import { isDefenceless } from '../../../sim/empire/military/combat.ts';
import { armyStrength, endOfUnits, FULL_HEALTH, firstUnit, typeOf } from '../../../sim/empire/military/units.ts';
import { type City, NONE, type Unit, type World } from '../../../sim/empire/world.ts';
import { type Campaign, HOLD, isStorm, targetOf } from '../campaign.ts';
import { chase, march } from './marching.ts';
import { leadSettler } from './settling.ts';
import { strike } from './tactics.ts';
import type { Threat } from './threat.ts';

/** Below this a unit stops to heal. */
const WOUNDED = 45;
/** A defender this near to an intruder goes for it, if its side is the stronger. */
const SORTIE_RANGE = 4;

/** Takes a unit into a city of its own, or next to it when it is full. */
function manCity(world: World, unit: Unit, tile: number): boolean {
  return march(world, unit, tile, world.tiles.units[tile] < world.rules.data.army.per_tile ? 0 : 1);
}

function defend(world: World, unit: Unit, threat: Threat, stronger: boolean): boolean {
  const tile = world.units.tile[unit];
  const isLastGuard = tile === threat.city && world.tiles.units[tile] === 1;
  if (stronger && !isLastGuard && world.grid.distance(threat.intruder, tile) <= SORTIE_RANGE) {
    return chase(world, unit, threat.intruder, typeOf(world, unit).range);
  }
  return manCity(world, unit, threat.city);
}

function besiege(world: World, unit: Unit, target: City): boolean {
  return march(world, unit, world.cities.tile[target], isDefenceless(world, target) ? 1 : typeOf(world, unit).range);
}

/** Moves a unit to where its side needs it, and says whether it moved. */
function deploy(campaign: Campaign, seat: Seat, unit: Unit, threat: Threat, stronger: boolean): boolean {
  const { world } = campaign;
  const stance = campaign.stance[seat];
  if (stance === HOLD) {
    return threat.city === NONE ? manCity(world, unit, campaign.rally[seat]) : defend(world, unit, threat, stronger);
  }
  const tile = world.units.tile[unit];
  const target = targetOf(stance);
  const neededAtHome =
    threat.city !== NONE &&
    world.grid.distance(threat.city, tile) < world.grid.distance(world.cities.tile[target], tile);
  return neededAtHome ? defend(world, unit, threat, stronger) : besiege(world, unit, target);
}

/** A wounded unit leaves a full tile at the walls, where it would keep a fresh one from the fight. */
function makeRoom({ world, stance, rally }: Campaign, seat: Seat, unit: Unit): void {
  const tile = world.units.tile[unit];
  if (stance[seat] === HOLD || world.tiles.units[tile] < world.rules.data.army.per_tile) return;
  if (world.grid.distance(world.cities.tile[targetOf(stance[seat])], tile) <= 2) march(world, unit, rally[seat], 0);
}

/** With no enemy on its side's land, only a unit on campaign abroad need look around. */
function mayMeetEnemy({ world, stance }: Campaign, seat: Seat, unit: Unit, threat: Threat): boolean {
  if (threat.city !== NONE) return true;
  return stance[seat] !== HOLD && world.ownerOf(world.units.tile[unit]) !== seat;
}

function commandSoldier(campaign: Campaign, seat: Seat, unit: Unit, threat: Threat, stronger: boolean): void {
  const { world } = campaign;
  const reckless = isStorm(campaign.stance[seat]);
  if (mayMeetEnemy(campaign, seat, unit, threat) && strike(world, unit, reckless)) return;
  if (world.units.health[unit] < WOUNDED && !reckless) {
    makeRoom(campaign, seat, unit);
    return;
  }
  if (!deploy(campaign, seat, unit, threat, stronger) || world.units.moves[unit] === 0) return;
  if (mayMeetEnemy(campaign, seat, unit, threat)) strike(world, unit, reckless);
}

/** Gives each unit its turn. Ranged units go first, to soften what the others then fall on. */
export function commandUnits(campaign: Campaign, seat: Seat, threat: Threat): void {
  const { world } = campaign;
  const stronger = threat.city !== NONE && armyStrength(world, seat) * FULL_HEALTH > threat.might;
  for (let unit = endOfUnits(world, seat) - 1; unit >= firstUnit(seat); unit--) {
    if (typeOf(world, unit).range > 1) commandSoldier(campaign, seat, unit, threat, stronger);
  }
  for (let unit = endOfUnits(world, seat) - 1; unit >= firstUnit(seat); unit--) {
    const type = typeOf(world, unit);
    if (type.strength === 0) leadSettler(campaign, seat, unit);
    else if (type.range === 1) commandSoldier(campaign, seat, unit, threat, stronger);
  }
}
