import { type Fixed, ONE, scale, toFixed } from '../../core/fixed.ts';
import { outputOf } from '../cities/output.ts';
import { DEFENCE } from '../effects.ts';
import { NEUTRAL_MORALE } from '../stocks.ts';
import { type City, NONE, type Unit, type World } from '../world.ts';
import { FULL_HEALTH, seatOf, typeOf } from './units.ts';

/** Leaves room in 32 bits for terrain and a last stand on top. */
const MAX_STRENGTH: Fixed = 20_000 * ONE;

export function promotionsOf(world: World, unit: Unit): number {
  const rule = world.rules.data.combat;
  return Math.min(rule.max_promotions, (world.units.experience[unit] / rule.experience_per_promotion) | 0);
}

/** A unit's strength against another, or against NONE, before anything that the place adds. */
export function unitStrength(world: World, unit: Unit, opponent: Unit): Fixed {
  const { players, rules } = world;
  const { wounded, perPromotion, perMorale, counter } = rules.factors;
  const seat = seatOf(unit);
  const type = typeOf(world, unit);
  const vigour = wounded * FULL_HEALTH + (ONE - wounded) * world.units.health[unit];
  const skill = ONE + perPromotion * promotionsOf(world, unit);
  const spirit = ONE + perMorale * (players.morale[seat] - NEUTRAL_MORALE);
  // One division for the three factors. The product stays below 2^53, so it is exact.
  let strength = ((type.strength * vigour * skill * spirit) / (FULL_HEALTH * ONE * ONE)) | 0;
  if (opponent !== NONE && type.class.counters[typeOf(world, opponent).class.index])
    strength = scale(strength, counter);
  if (players.traits[seat] !== 0) strength = scale(strength, players.traitStrength[seat]);
  if (world.turn < players.conquestUntil[seat])
    strength = scale(strength, ONE + toFixed(rules.data.edicts.conquest.bonus));
  return Math.min(MAX_STRENGTH, strength);
}

/** A city's own strength, without its garrison. */
export function cityStrength(world: World, city: City): Fixed {
  const rule = world.rules.data.cities;
  const tier = world.players.tier[world.cities.owner[city]];
  return Math.min(MAX_STRENGTH, ONE * (rule.strength + rule.strength_per_tier * tier + outputOf(world, city, DEFENCE)));
}
