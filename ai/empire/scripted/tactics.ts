import { ONE, scale } from '../../../sim/core/fixed.ts';
import { lossTolerance } from '../../../sim/empire/catch-up.ts';
import type { Tile } from '../../../sim/empire/map/hex-grid.ts';
import { attack, attackRefusal, Clash, forecast, isDefenceless } from '../../../sim/empire/military/combat.ts';
import { FULL_HEALTH, seatOf, typeOf } from '../../../sim/empire/military/units.ts';
import { NONE, type Unit, type World } from '../../../sim/empire/world.ts';

const CAPTURE = 1_000_000;
const KILL_BONUS = 40;
/** Wearing a city down is worth more than the damage alone. */
const SIEGE_FACTOR = 5;
/** A unit does not attack when the forecast leaves it with less than this. */
const SAFE_HEALTH = 20;

/** One holds the best attack so far, while the next is forecast in the other. */
const clashes = [new Clash(), new Clash()];

/** What an attack gains over what it loses. It is worth making when this is above 0. */
function attackWorth(world: World, unit: Unit, tile: Tile, reckless: boolean, clash: Clash): number {
  const city = world.cityAt(tile);
  if (city !== NONE && isDefenceless(world, city)) return attackRefusal(world, unit, tile) === undefined ? CAPTURE : 0;
  const { defender, damage, retaliation } = forecast(world, unit, tile, clash);
  const { health } = world.units;
  const kills = defender !== NONE && damage >= health[defender];
  const harm = kills ? health[defender] + KILL_BONUS : Math.min(damage, FULL_HEALTH);
  const gain = city === NONE ? harm : SIEGE_FACTOR * harm;
  if (reckless || retaliation === 0) return gain;
  const seat = seatOf(unit);
  const tolerance = world.ownerOf(tile) === seat ? lossTolerance(world, seat) : ONE;
  if (scale(health[unit] - retaliation, tolerance) < SAFE_HEALTH) return 0;
  return scale(gain, tolerance) - retaliation;
}

/** Makes the best attack in a unit's reach, if one is worth making, and says whether it did. */
export function strike(world: World, unit: Unit, reckless: boolean): boolean {
  const { grid } = world;
  const { around } = grid;
  const { holder } = world.tiles;
  const seat = seatOf(unit);
  const from = world.units.tile[unit];
  let target = NONE;
  let best = 0;
  let spare = 0;
  for (let at = grid.first(from), end = grid.end(from, typeOf(world, unit).range); at < end; at++) {
    const tile = around[at];
    if (holder[tile] === NONE || holder[tile] === seat) continue;
    const worth = attackWorth(world, unit, tile, reckless, clashes[spare]);
    if (worth <= best) continue;
    target = tile;
    best = worth;
    spare = 1 - spare;
  }
  if (target !== NONE) attack(world, unit, target, clashes[1 - spare]);
  return target !== NONE;
}
