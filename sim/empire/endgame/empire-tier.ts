import { ONE, scale, toFixed } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { refreshCity } from '../cities/output.ts';
import { YIELD_NAMES, YIELDS } from '../effects.ts';
import { meetNovelty, meetOccasion } from '../novelty.ts';
import { type Refusal, refuseIf } from '../rule-error.ts';
import { addStock, addUnrestEverywhere } from '../stocks.ts';
import { NONE, type World } from '../world.ts';
import { EVENTS } from './events.ts';
import { raiseUprising } from './uprising.ts';
import { winnerOf } from './victory.ts';

export const EDICTS = ['peace', 'conquest', 'prosperity', 'legacy'] as const;
export const [PEACE, CONQUEST, PROSPERITY, LEGACY] = EDICTS.keys();

/** However many traits stack on one thing, they stop here, which keeps yields within the state. */
const MAX_FACTOR = 5 * ONE;

export function isEmperor(world: World, seat: Seat): boolean {
  return winnerOf(world) === seat && world.rules.data.empire_tier.enabled;
}

function returnVassals(world: World, emperor: Seat): void {
  for (let seat = 0; seat < world.seats; seat++) {
    if (world.isAlive(seat)) continue;
    const tile = raiseUprising(world, seat, emperor, world.rules.data.empire_tier.vassal_units);
    if (tile !== NONE) world.chronicle?.event('vassal_returned', seat, undefined, tile);
  }
}

/** The start of each of the winner's turns after its victory. */
export function reign(world: World, emperor: Seat): void {
  const rule = world.rules.data.empire_tier;
  if (world.turn === world.match.victoryTurn[0] + 1) returnVassals(world, emperor);
  addStock(world.players.prestige, emperor, rule.prestige_per_turn);
  let defied = false;
  for (let seat = 0; seat < world.seats; seat++) defied ||= seat !== emperor && world.isAlive(seat);
  if (defied) addUnrestEverywhere(world, emperor, rule.vassal_unrest);
}

export function canGainTrait(world: World, seat: Seat, trait: number): boolean {
  return trait >= 0 && trait < world.rules.data.traits.length && (world.players.traits[seat] & (1 << trait)) === 0;
}

/** The first trait that a seat lacks, or NONE. */
export function firstOpenTrait(world: World, seat: Seat): number {
  for (let trait = 0; trait < world.rules.data.traits.length; trait++)
    if (canGainTrait(world, seat, trait)) return trait;
  return NONE;
}

function gainTrait(world: World, seat: Seat, trait: number): void {
  const { players } = world;
  const { id, boosts, bonus } = world.rules.data.traits[trait];
  const factors = boosts === 'strength' ? players.traitStrength : players.yieldFactors;
  const at = boosts === 'strength' ? seat : seat * YIELDS + YIELD_NAMES.indexOf(boosts);
  factors[at] = Math.min(MAX_FACTOR, scale(factors[at], ONE + toFixed(bonus)));
  players.traits[seat] |= 1 << trait;
  for (let nth = 0; nth < players.cities[seat]; nth++) refreshCity(world, world.cityOf(seat, nth));
  meetNovelty(world, seat);
  world.chronicle?.event('trait', seat, id, NONE);
}

/** `trait` is the pick for a legacy, and means nothing to the other edicts. */
export function edictRefusal(world: World, seat: Seat, edict: number, trait: number): Refusal | undefined {
  if (!isEmperor(world, seat)) return 'not_emperor';
  if (edict === LEGACY && !canGainTrait(world, seat, trait)) return 'trait_unavailable';
  return world.players.prestige[seat] < world.rules.data.edicts[EDICTS[edict]].cost ? 'cannot_afford' : undefined;
}

export function issueEdict(world: World, seat: Seat, edict: number, trait: number): void {
  refuseIf(edictRefusal(world, seat, edict, trait), EDICTS[edict]);
  const { players } = world;
  const { edicts } = world.rules.data;
  players.prestige[seat] -= edicts[EDICTS[edict]].cost;
  meetOccasion(world, seat, EVENTS.length + edict);
  world.chronicle?.event('edict', seat, EDICTS[edict], NONE);
  if (edict === PEACE) addUnrestEverywhere(world, seat, -edicts.peace.unrest);
  else if (edict === CONQUEST) players.conquestUntil[seat] = world.turn + edicts.conquest.turns;
  else if (edict === PROSPERITY) players.prosperityUntil[seat] = world.turn + edicts.prosperity.turns;
  else gainTrait(world, seat, trait);
}
