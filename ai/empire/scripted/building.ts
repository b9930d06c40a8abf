import { fromFixed, scale } from '../../../sim/core/fixed.ts';
import type { Seat } from '../../../sim/core/rules.ts';
import { hasSoleCityResearch } from '../../../sim/empire/catch-up.ts';
import { missingChainCost, siteRefusal, startBuilding } from '../../../sim/empire/cities/construction.ts';
import { slotOf } from '../../../sim/empire/cities/stacking.ts';
import { OWN_QUEUE, startTraining, trainRefusal } from '../../../sim/empire/cities/training.ts';
import type { Building } from '../../../sim/empire/ruleset/building-registry.ts';
import type { UnitType } from '../../../sim/empire/ruleset/unit-types.ts';
import { type City, NONE } from '../../../sim/empire/world.ts';
import { BUILD, type Campaign, SCRIPT } from '../campaign.ts';
import { BALANCED, DEFENCE_FOCUS, SCIENCE_FOCUS } from '../profile.ts';
import { rosterAppeal } from './doctrine.ts';
import { wantedSoldiers } from './recruiting.ts';
import { wantsSettler } from './settling.ts';
import type { Threat } from './threat.ts';

/** A new roster counts by how far it beats this share of the city's best, so that a second class has some worth. */
const VARIETY = 900;
/** An idle city looks for work only this often, in turns. */
const IDLE_TURNS = 6;

export function focusOf(campaign: Campaign, seat: Seat): number {
  if (hasSoleCityResearch(campaign.world, seat)) return SCIENCE_FOCUS;
  const order = campaign.orderOf(seat, BUILD);
  return order === SCRIPT ? BALANCED : order;
}

function bestRosterAppeal(campaign: Campaign, seat: Seat, city: City): number {
  const { world } = campaign;
  const { barracks, barracksList } = world.cities;
  const tops = world.stacks.top;
  const slots = slotOf(world, city, 0);
  let best = 0;
  for (let at = slots, end = slots + barracks[city]; at < end; at++) {
    best = Math.max(best, rosterAppeal(campaign, seat, world.rules.buildings[tops[slots + barracksList[at]]]));
  }
  return best;
}

/** What to build first on the way to a goal: the goal itself where that is allowed and cheaper, or skips a ban. */
function firstStep(top: Building | undefined, goal: Building, banned: Uint8Array): Building {
  let next = goal;
  while (next.predecessor && next.predecessor !== top) {
    if (next.directBuild && (next.cost <= missingChainCost(top, next) || banned[next.predecessor.index] === 1)) break;
    next = next.predecessor;
  }
  return next;
}

/** The next step toward the building that gives the most for the cost of its whole missing chain. */
export function chooseBuilding(campaign: Campaign, city: City, focus: number): Building | undefined {
  const { world, openStacks, openStackList } = campaign;
  const { stacks, buildings } = world.rules;
  const { known } = world.players;
  const seat = world.cities.owner[city];
  const techs = world.knownRow(seat);
  const { buildingWorth, ceilings, strengthWorth } = campaign.profiles[seat].outlook;
  const worth = buildingWorth[focus];
  const { above, bare } = ceilings[focus];
  const troopWorth = fromFixed(strengthWorth[focus]);
  const rosterToBeat = scale(bestRosterAppeal(campaign, seat, city), VARIETY);
  const isCapital = city === world.cityOf(seat, 0);
  const banned = world.bans[seat].buildings;
  const tops = world.stacks.top;
  let choice: Building | undefined;
  let best = 0;
  const slots = slotOf(world, city, 0);
  for (let nth = seat * stacks.length, end = nth + openStacks[seat]; nth < end; nth++) {
    const stack = openStackList[nth];
    const topIndex = tops[slots + stack];
    if ((topIndex === NONE ? bare[stack] : above[topIndex]) < best) continue;
    const top = topIndex === NONE ? undefined : buildings[topIndex];
    const goals = top ? top.descendants : stacks[stack].members;
    const topWorth = top ? worth[top.index] : 0;
    for (let at = 0; at < goals.length; at++) {
      const goal = goals[at];
      if (known[techs + goal.tech] === 0 || (!isCapital && goal.category === 'wonder')) {
        at += goal.descendants.length;
        continue;
      }
      let gain = worth[goal.index] - topWorth;
      if (goal.bestSoldiers.length > 0)
        gain += Math.max(0, rosterAppeal(campaign, seat, goal) - rosterToBeat) * troopWorth;
      const cost = 1 + missingChainCost(top, goal);
      if (gain <= best * cost || banned[goal.index] === 1) continue;
      const step = firstStep(top, goal, banned);
      if (siteRefusal(world, city, step) !== undefined) continue;
      choice = step;
      best = gain / cost;
    }
  }
  return choice;
}

function tryTraining({ world }: Campaign, city: City, type: UnitType): boolean {
  if (trainRefusal(world, city, OWN_QUEUE, type) !== undefined) return false;
  startTraining(world, city, OWN_QUEUE, type);
  return true;
}

function employCity(campaign: Campaign, seat: Seat, city: City, threat: Threat): void {
  const { world } = campaign;
  const threatened = threat.city === world.cities.tile[city];
  const needsLevy =
    threatened &&
    world.players.soldiers[seat] < wantedSoldiers(campaign, seat, true) &&
    bestRosterAppeal(campaign, seat, city) === 0;
  if (needsLevy && tryTraining(campaign, city, world.rules.escort)) return;
  const canSpare = !threatened && world.cities.population[city] > 1 && !hasSoleCityResearch(world, seat);
  if (canSpare && wantsSettler(campaign, seat) && tryTraining(campaign, city, world.rules.settler)) return;
  const focus = focusOf(campaign, seat);
  const building = chooseBuilding(campaign, city, threatened && focus === BALANCED ? DEFENCE_FOCUS : focus);
  if (building) startBuilding(world, city, building);
  else campaign.idleUntil[city] = world.turn + IDLE_TURNS;
}

/** Gives work to each city whose own queue is empty. */
export function employCities(campaign: Campaign, seat: Seat, threat: Threat): void {
  const { world } = campaign;
  for (let nth = 0; nth < world.players.cities[seat]; nth++) {
    const city = world.cityOf(seat, nth);
    if (world.cities.project[city] === NONE && world.turn >= campaign.idleUntil[city])
      employCity(campaign, seat, city, threat);
  }
}
