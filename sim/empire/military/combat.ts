import { type Fixed, ONE, ratio, scale, toFixed } from '../../core/fixed.ts';
import { wallsOf } from '../cities/output.ts';
import { captureCity } from '../cities/ownership.ts';
import { checkDomination } from '../endgame/victory.ts';
import type { Tile } from '../map/hex-grid.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import { addStock } from '../stocks.ts';
import { type City, NONE, type Unit, type World } from '../world.ts';
import { lastStandMultiplier } from './last-stand.ts';
import { cityStrength, unitStrength } from './strength.ts';
import { endOfUnits, enterTile, firstUnit, leaveTile, mightOf, seatOf, typeOf, wound } from './units.ts';

const MAX_BLOW = 100_000;
/** How far a city with walls left hits back. */
const CITY_RANGE = 2;

/** What an attack does. The caller owns it, so that forecasts allocate nothing. */
export class Clash {
  defender: Unit = NONE;
  city: City = NONE;
  /** The blow that lands on the walls or, once they are down, on the defender. */
  damage = 0;
  retaliation = 0;
  /** The wall hit points that the attacker faces, a last stand included. */
  effectiveWalls = 0;
  /** What the blow takes from the city's stored walls. */
  wallLoss = 0;
}

/** The mightiest unit on a tile, or NONE. */
function defenderAt(world: World, tile: Tile): Unit {
  const seat = world.tiles.holder[tile];
  let defender = NONE;
  const end = endOfUnits(world, seat);
  for (let unit = firstUnit(seat), left = world.tiles.units[tile]; left > 0 && unit < end; unit++) {
    if (world.units.tile[unit] !== tile) continue;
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
  if (city !== NONE) return isDefenceless(world, city) && !canCapture(world, unit, tile) ? 'no_target' : undefined;
  const reachesTheSky = type.range > 1 || type.class.flies;
  return !reachesTheSky && typeOf(world, defenderAt(world, tile)).class.flies ? 'out_of_reach' : undefined;
}

/** The defence of a tile, before any last stand. */
function defenceOf(world: World, attacker: Unit, tile: Tile, { defender, city }: Clash): Fixed {
  const { data, terrains } = world.rules;
  let strength = defender === NONE ? 0 : unitStrength(world, defender, attacker);
  if (defender !== NONE && world.units.fortified[defender] === 1) {
    strength = scale(strength, toFixed(data.combat.fortify_bonus));
  }
  if (city !== NONE) strength = Math.max(strength, cityStrength(world, city));
  if (world.turn < world.players.fortifiedUntil[world.tiles.holder[tile]] && city !== NONE) {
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
function retaliationShare(world: World, distance: number, { defender, effectiveWalls }: Clash): Fixed {
  if (distance === 1) return ONE;
  const reach = Math.max(effectiveWalls > 0 ? CITY_RANGE : 0, defender === NONE ? 0 : typeOf(world, defender).range);
  return distance <= reach ? toFixed(world.rules.data.combat.ranged_retaliation) : 0;
}

/** The one resolver. A real attack gives it rolled dice, and a forecast gives it average ones. */
function resolve(world: World, unit: Unit, tile: Tile, attackRoll: Fixed, defenceRoll: Fixed, clash: Clash): Clash {
  const city = world.cityAt(tile);
  const lastStand = city === NONE ? ONE : lastStandMultiplier(world, world.cities.owner[city]);
  const walls = city === NONE ? 0 : wallsOf(world, city);
  clash.city = city;
  clash.defender = defenderAt(world, tile);
  clash.effectiveWalls = scale(walls, lastStand);

  const attack = unitStrength(world, unit, clash.defender);
  const defence = scale(defenceOf(world, unit, tile, clash), lastStand);
  const force = walls > 0 ? scale(attackRoll, typeOf(world, unit).class.wallDamage) : attackRoll;
  clash.damage = blow(world, attack, defence, force);
  clash.wallLoss = Math.min(walls, Math.max(1, ratio(clash.damage, lastStand)));
  const share = retaliationShare(world, world.grid.distance(world.units.tile[unit], tile), clash);
  clash.retaliation = share === 0 ? 0 : blow(world, defence, attack, scale(defenceRoll, share));
  return clash;
}

/** What an attack that the rules allow would do on average. It changes nothing. */
export function forecast(world: World, unit: Unit, tile: Tile, clash: Clash): Clash {
  return resolve(world, unit, tile, ONE, ONE, clash);
}

function roll(world: World): Fixed {
  const spread = toFixed(world.rules.data.combat.roll_spread);
  return ONE - spread + world.dice.combat.int(2 * spread + 1);
}

const rolled = new Clash();

function fight(world: World, unit: Unit, tile: Tile): void {
  const { players, units, cities } = world;
  const clash = resolve(world, unit, tile, roll(world), roll(world), rolled);
  const experience = world.rules.data.combat.experience_per_combat;
  world.match.combats[0]++;
  players.combats[seatOf(unit)]++;
  players.combats[world.tiles.holder[tile]]++;
  if (clash.city !== NONE) {
    cities.attacked[clash.city] = 1;
    cities.wallDamage[clash.city] += clash.wallLoss;
  }
  if (clash.effectiveWalls === 0) {
    addStock(units.experience, clash.defender, experience);
    wound(world, clash.defender, clash.damage);
  }
  addStock(units.experience, unit, experience);
  wound(world, unit, clash.retaliation);
}

/** Strikes a tile, which ends the unit's turn. Against a city with no walls or garrison left, it marches in. */
export function attack(world: World, unit: Unit, tile: Tile): void {
  refuseIf(attackRefusal(world, unit, tile), typeOf(world, unit).id);
  const city = world.cityAt(tile);
  world.units.moves[unit] = 0;
  world.chronicle?.battle(seatOf(unit), world.units.tile[unit], tile);
  if (city === NONE || !isDefenceless(world, city)) {
    fight(world, unit, tile);
    return;
  }
  leaveTile(world, unit);
  captureCity(world, city, seatOf(unit));
  enterTile(world, unit, tile);
  checkDomination(world);
}
