import { ONE, toFixed } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { losePeople } from '../cities/growth.ts';
import { wallsOf } from '../cities/output.ts';
import { hasReached } from '../cities/stacking.ts';
import type { Tile } from '../map/hex-grid.ts';
import { cityStrength } from '../military/strength.ts';
import { hasMetOccasion, meetOccasion } from '../novelty.ts';
import { addStock } from '../stocks.ts';
import { type City, NONE, type World } from '../world.ts';
import { raiseUprising } from './uprising.ts';
import { holdsLandShare } from './victory.ts';

export const EVENTS = [
  'barbarian_horde',
  'dragon_awakens',
  'rival_dynasty',
  'ancient_curse',
  'crown_of_the_realm',
] as const;
export const [HORDE, DRAGON, DYNASTY, CURSE, CROWN] = EVENTS.keys();

/** The events that a roll can bring. The crown is earned instead. */
const POOL = [HORDE, DRAGON, DYNASTY, CURSE];

function templeCity(world: World, seat: Seat): City {
  for (let nth = 0; nth < world.players.cities[seat]; nth++) {
    if (hasReached(world, world.cityOf(seat, nth), world.rules.curseBuilding)) return world.cityOf(seat, nth);
  }
  return NONE;
}

/** Whether a roll could bring an event now. A player meets the dragon and the dynasty only once. */
export function isInPool(world: World, seat: Seat, event: number): boolean {
  const { players, turn } = world;
  const rule = world.rules.data.events;
  if (turn < rule.pool_turn && players.cities[seat] < rule.pool_cities) return false;
  const free = players.pendingEvent[seat] === NONE;
  const unmet = !hasMetOccasion(world, seat, event);
  switch (event) {
    case HORDE:
      return free;
    case DRAGON:
      if (world.bans[seat].techs[world.rules.dragonTech] === 1) return false;
      return free && unmet && turn >= rule.dragon_awakens.turn && world.knows(seat, world.rules.dragonTech);
    case DYNASTY:
      return unmet && turn >= rule.rival_dynasty.turn && players.cities[seat] >= rule.rival_dynasty.cities;
    default:
      return players.cursedCity[seat] === NONE && turn >= rule.ancient_curse.turn && templeCity(world, seat) !== NONE;
  }
}

function announce(world: World, seat: Seat, event: number, tile: Tile): void {
  meetOccasion(world, seat, event);
  world.chronicle?.event('event', seat, EVENTS[event], tile);
}

export function beginEvent(world: World, seat: Seat, event: number): void {
  const { players } = world;
  const rule = world.rules.data.events;
  if (event === DYNASTY) {
    const tile = raiseUprising(world, world.seats, seat, rule.rival_dynasty.units);
    if (tile !== NONE) announce(world, seat, event, tile);
  } else if (event === CURSE) {
    players.cursedCity[seat] = templeCity(world, seat);
    announce(world, seat, event, world.cities.tile[players.cursedCity[seat]]);
  } else {
    players.pendingEvent[seat] = event;
    players.answerBy[seat] = world.turn + rule.answer_turns - 1;
    announce(world, seat, event, NONE);
  }
}

/** A player's roll at the start of its turn. */
export function rollEvent(world: World, seat: Seat): void {
  const rule = world.rules.data.events;
  if (!rule.enabled) return;
  // Both dice are always thrown, so that one player's luck does not shift the next one's.
  const chance = world.dice.events.int(ONE);
  const pick = world.dice.events.bits() >>> 8;
  if (chance >= toFixed(rule.chance)) return;
  let open = 0;
  for (const event of POOL) if (isInPool(world, seat, event)) open++;
  let skip = open === 0 ? NONE : pick % open;
  for (const event of POOL) {
    if (skip >= 0 && isInPool(world, seat, event) && skip-- === 0) beginEvent(world, seat, event);
  }
}

/** The city with the least defence, and of those, the fewest people. */
function weakestCity(world: World, seat: Seat): City {
  const defenceOf = (city: City): number => cityStrength(world, city) * wallsOf(world, city);
  const { population } = world.cities;
  let weakest = world.cityOf(seat, 0);
  for (let nth = 1; nth < world.players.cities[seat]; nth++) {
    const city = world.cityOf(seat, nth);
    if ((defenceOf(city) - defenceOf(weakest) || population[city] - population[weakest]) < 0) weakest = city;
  }
  return weakest;
}

function sackWeakestCity(world: World, seat: Seat): void {
  const { neglect } = world.rules.data.events;
  const city = weakestCity(world, seat);
  world.chronicle?.event('neglected', seat, EVENTS[world.players.pendingEvent[seat]], world.cities.tile[city]);
  world.players.pendingEvent[seat] = NONE;
  world.cities.stoppedTurns[city] = neglect.stopped_turns;
  losePeople(world, city, neglect.population_loss);
}

function trackCrown(world: World, seat: Seat): void {
  const { turnsWithCrownLand, prestige } = world.players;
  const rule = world.rules.data.events.crown_of_the_realm;
  turnsWithCrownLand[seat] = holdsLandShare(world, seat, rule.land_share) ? turnsWithCrownLand[seat] + 1 : 0;
  if (turnsWithCrownLand[seat] < rule.turns || hasMetOccasion(world, seat, CROWN)) return;
  addStock(prestige, seat, rule.prestige);
  announce(world, seat, CROWN, NONE);
}

/** At the end of a player's turn, an event that has waited too long strikes, and the crown may be earned. */
export function closeEvents(world: World, seat: Seat): void {
  if (!world.rules.data.events.enabled) return;
  const { pendingEvent, answerBy } = world.players;
  if (pendingEvent[seat] !== NONE && world.turn >= answerBy[seat]) sackWeakestCity(world, seat);
  trackCrown(world, seat);
}
