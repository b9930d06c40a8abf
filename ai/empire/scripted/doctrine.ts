import { ONE } from '../../../sim/core/fixed.ts';
import type { Seat } from '../../../sim/core/rules.ts';
import type { Building, Stack } from '../../../sim/empire/ruleset/building-registry.ts';
import type { UnitType } from '../../../sim/empire/ruleset/unit-types.ts';
import { NONE } from '../../../sim/empire/world.ts';
import type { Campaign } from '../campaign.ts';

/** An army this small does not yet need a mix of classes. */
const CORE_ARMY = 4;
/** A city starts a military stack only if its best unit has this share of the appeal of the best of all. */
const CONTENDER = 0.88;

/** A unit's strength as a seat sees it. `row` is the seat's row of `classWeights`. */
export function unitAppeal(classWeights: Int32Array, row: number, type: UnitType): number {
  const appeal = type.strength * classWeights[row + type.class.index];
  // Striking from afar is worth a quarter more than the strength shows.
  return type.range > 1 ? appeal + (appeal >> 2) : appeal;
}

/** The appeal of the best that a building would train. */
export function rosterAppeal({ world, classWeights }: Campaign, seat: Seat, { index }: Building): number {
  const bestSoldiers = world.bans[seat].bestSoldiers[index];
  if (bestSoldiers.length === 0) return 0;
  const type = bestSoldiers[bestSoldiers.length - 1];
  return world.knows(seat, type.tech) ? unitAppeal(classWeights, seat * world.rules.classes.length, type) : 0;
}

/** Likes each class more for the rival's units that it counters, and less for those that counter it and for its own. */
export function weighClasses({ classWeights, world, profiles }: Campaign, seat: Seat, rival: Seat): void {
  const { classes, factors } = world.rules;
  const { classCounts, soldiers } = world.players;
  const { tastes } = profiles[seat];
  const row = seat * classes.length;
  const army = CORE_ARMY + soldiers[seat];
  for (let own = 0; own < classes.length; own++) {
    const count = classCounts[row + own];
    classWeights[row + own] = count === 0 ? tastes[own] : (tastes[own] * army) / (army + count);
  }
  if (rival === NONE) return;
  const edge = ((factors.counter - ONE) / (1 + soldiers[rival])) | 0;
  for (let theirs = 0; theirs < classes.length; theirs++) {
    const shift = classCounts[rival * classes.length + theirs] * edge;
    if (shift === 0) continue;
    for (const own of classes[theirs].hunters) classWeights[row + own] += shift;
    for (const own of classes[theirs].prey) classWeights[row + own] -= shift >> 2;
  }
}

/** Whether a stack is there only for its units. */
function isMilitary(category: Building['category']): boolean {
  return category === 'military' || category === 'naval';
}

/** The appeal of the best that a stack could train with the techs that a seat has. */
function stackAppeal(campaign: Campaign, seat: Seat, { members }: Stack): number {
  const { known } = campaign.world.players;
  const techs = campaign.world.knownRow(seat);
  const banned = campaign.world.bans[seat].buildings;
  let at = members.length - 1;
  while (at >= 0 && (known[techs + members[at].tech] === 0 || banned[members[at].index] === 1)) at--;
  return at < 0 ? 0 : rosterAppeal(campaign, seat, members[at]);
}

/** Scratch space for `reviewStacks`, by stack. */
const appeals: number[] = [];

/** Settles which military stacks are worth building on, so that cities need not weigh them all. */
export function reviewStacks(campaign: Campaign, seat: Seat): void {
  const { world, openStacks, openStackList } = campaign;
  const { stacks } = world.rules;
  let best = 0;
  for (let stack = 0; stack < stacks.length; stack++) {
    const { category } = stacks[stack].root;
    appeals[stack] = isMilitary(category) ? stackAppeal(campaign, seat, stacks[stack]) : 0;
    if (category === 'military') best = Math.max(best, appeals[stack]);
  }
  let open = 0;
  for (let stack = 0; stack < stacks.length; stack++) {
    const contends = appeals[stack] > 0 && appeals[stack] >= CONTENDER * best;
    if (contends || !isMilitary(stacks[stack].root.category)) openStackList[seat * stacks.length + open++] = stack;
  }
  openStacks[seat] = open;
}
