import { type Fixed, ONE, ratio, scale } from '../../core/fixed.ts';
import { wallsOf } from '../cities/output.ts';
import { captureCity } from '../cities/ownership.ts';
import { checkDomination } from '../endgame/victory.ts';
import type { Tile } from '../map/hex-grid.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import { addStock } from '../stocks.ts';
import { type City, NONE, type Unit, type World } from '../world.ts';
import { lastStandMultiplier } from './last-stand.ts';
import { cityStrength, unitStrength } from './strength.ts';
import { enterTile, firstUnit, leaveTile, mightOf, seatOf, typeOf, wound } from './units.ts';

const MAX_BLOW = 100_000;
/** How far a city with walls left hits back. */
const CITY_RANGE = 2;

/** What an attack does. The caller owns it, so that forecasts allocate nothing. */
export class Clash {
  /** NONE while the blow falls on walls. */
  defender: Unit = NONE;
  city: City = NONE;
  /** The blow that lands on the walls or, once they are down, on the defender. */
  damage = 0;
  retaliation = 0;
  /** The wall hit points that the attacker faces, a last stand included. */
  effectiveWalls = 0;
  /** What the blow takes from the city's stored walls. */
  wallLoss = 0;

  /** What the two sides bring to it, whatever the dice say. */
  attack: Fixed = 0;
  defence: Fixed = 0;
  walls = 0;
  lastStand: Fixed = ONE;
  retaliationShare: Fixed = 0;
}

/** The mightiest unit on a tile, or NONE. */
function defenderAt(world: World, tile: Tile): Unit {
  const places = world.units.tile;
  let defender = NONE;
  for (let unit = firstUnit(world.tiles.holder[tile]), left = world.tiles.units[tile]; left > 0; unit++) {
    if (places[unit] !== tile) continue;
    left--;
    if (defender === NONE || mightOf(world, unit) > mightOf(world, defender)) defender = unit;
  }
  return defender;
}

export function isDefenceless(world: World, city: City): boolean {
  return world.tiles.units[world.cities.tile[city]] === 0 && wallsOf(world, city) === 0;
}

function canCapture(world: World, unit: Unit, tile: Tile): boolean {
  const { sails, flies } = typeOf(world, unit).class;
  return !sails && !flies && world.grid.distance(world.units.tile[unit], tile) === 1;
}

export function attackRefusal(world: World, unit: Unit, tile: Tile): Refusal | undefined {
  const type = typeOf(world, unit);
  const holder = world.tiles.holder[tile];
  if (world.units.moves[unit] === 0) return 'no_moves';
  if (type.strength === 0 || holder === NONE || holder === seatOf(unit)) return 'no_target';
  if (world.grid.distance(world.units.tile[unit], tile) > type.range) return 'out_of_reach';
  const city = world.cityAt(tile);
  return city !== NONE && isDefenceless(world, city) && !canCapture(world, unit, tile) ? 'no_target' : undefined;
}

/** The defence of a tile, before any last stand: a city's own while its walls stand, and else the defender's. */
function defenceOf(world: World, attacker: Unit, tile: Tile, { defender, city }: Clash): Fixed {
  const { data, factors, terrains } = world.rules;
  let strength = defender === NONE ? cityStrength(world, city) : unitStrength(world, defender, attacker);
  if (defender !== NONE && world.units.fortified[defender] === 1) strength = scale(strength, factors.fortify);
  if (city !== NONE && world.turn < world.players.fortifiedUntil[world.cities.owner[city]]) {
    strength += ONE * data.events.barbarian_horde.fortify.defence;
  }
  return scale(strength, terrains[world.map.terrain[tile]].defence);
}

function blow(world: World, strength: Fixed, against: Fixed, roll: Fixed): number {
  if (strength === 0) return 0;
  const damage = Math.round((world.rules.data.combat.damage * roll * strength) / (ONE * Math.max(1, against)));
  return Math.max(1, Math.min(MAX_BLOW, damage));
}

/** The share of a full blow that the defence returns to an attacker at some distance. */
function retaliationShare(world: World, distance: number, defender: Unit): Fixed {
  if (distance === 1) return ONE;
  const reach = defender === NONE ? CITY_RANGE : typeOf(world, defender).range;
  return distance <= reach ? world.rules.factors.rangedRetaliation : 0;
}

function sizeUp(world: World, unit: Unit, tile: Tile, clash: Clash): Clash {
  const city = world.cityAt(tile);
  const lastStand = city === NONE ? ONE : lastStandMultiplier(world, world.cities.owner[city]);
  clash.city = city;
  clash.lastStand = lastStand;
  clash.walls = city === NONE ? 0 : wallsOf(world, city);
  clash.defender = clash.walls > 0 ? NONE : defenderAt(world, tile);
  clash.attack = unitStrength(world, unit, clash.defender);
  const defence = defenceOf(world, unit, tile, clash);
  clash.defence = lastStand === ONE ? defence : scale(defence, lastStand);
  clash.effectiveWalls = lastStand === ONE ? clash.walls : scale(clash.walls, lastStand);
  clash.retaliationShare = retaliationShare(world, world.grid.distance(world.units.tile[unit], tile), clash.defender);
  return clash;
}

/** The one resolver. A real attack gives it rolled dice, and a forecast gives it average ones. */
function resolve(world: World, unit: Unit, attackRoll: Fixed, defenceRoll: Fixed, clash: Clash): Clash {
  const { attack, defence, walls, retaliationShare: share } = clash;
  const force = walls > 0 ? scale(attackRoll, typeOf(world, unit).class.wallDamage) : attackRoll;
  clash.damage = blow(world, attack, defence, force);
  clash.wallLoss = walls === 0 ? 0 : Math.min(walls, Math.max(1, ratio(clash.damage, clash.lastStand)));
  clash.retaliation = share === 0 ? 0 : blow(world, defence, attack, scale(defenceRoll, share));
  return clash;
}

/** What an attack that the rules allow would do on average. It changes nothing. */
export function forecast(world: World, unit: Unit, tile: Tile, clash: Clash): Clash {
  return resolve(world, unit, ONE, ONE, sizeUp(world, unit, tile, clash));
}

function roll(world: World): Fixed {
  const spread = world.rules.factors.rollSpread;
  return ONE - spread + world.dice.combat.int(2 * spread + 1);
}

function fight(world: World, unit: Unit, tile: Tile, clash: Clash): void {
  const { players, units, cities } = world;
  resolve(world, unit, roll(world), roll(world), clash);
  const experience = world.rules.data.combat.experience_per_combat;
  world.match.combats[0]++;
  players.combats[seatOf(unit)]++;
  players.combats[world.tiles.holder[tile]]++;
  if (clash.city !== NONE) {
    cities.siegeTurns[clash.city] = world.rules.data.cities.siege_turns;
    cities.wallDamage[clash.city] += clash.wallLoss;
  }
  if (clash.defender !== NONE) {
    addStock(units.experience, clash.defender, experience);
    wound(world, clash.defender, clash.damage);
  }
  addStock(units.experience, unit, experience);
  wound(world, unit, clash.retaliation);
}

const unforeseen = new Clash();

/**
 * Strikes a tile, which ends the unit's turn. Against a city with no walls or garrison left, it marches in.
 * A caller that has just forecast this attack may pass the forecast, which saves sizing the two sides up again.
 */
export function attack(world: World, unit: Unit, tile: Tile, foreseen?: Clash): void {
  refuseIf(attackRefusal(world, unit, tile), typeOf(world, unit).id);
  const city = world.cityAt(tile);
  world.units.moves[unit] = 0;
  world.chronicle?.battle(seatOf(unit), world.units.tile[unit], tile);
  if (city === NONE || !isDefenceless(world, city)) {
    fight(world, unit, tile, foreseen ?? sizeUp(world, unit, tile, unforeseen));
    return;
  }
  leaveTile(world, unit);
  captureCity(world, city, seatOf(unit));
  enterTile(world, unit, tile);
  checkDomination(world);
}
