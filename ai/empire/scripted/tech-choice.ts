import { ONE } from '../../../sim/core/fixed.ts';
import type { Seat } from '../../../sim/core/rules.ts';
import { techPickFactor } from '../../../sim/empire/catch-up.ts';
import { canResearch } from '../../../sim/empire/research.ts';
import type { Tech } from '../../../sim/empire/ruleset/techs.ts';
import { type Campaign, RESEARCH } from '../campaign.ts';

const ORDERED_BRANCH_FACTOR = 4;

/** The open tech with the most appeal for its cost. */
export function chooseTech(campaign: Campaign, seat: Seat): Tech | undefined {
  const { world } = campaign;
  const { techs } = world.rules;
  const { techAppeal } = campaign.profiles[seat].outlook;
  const branch = campaign.orderOf(seat, RESEARCH);
  const raisingFactor = techPickFactor(world, seat);
  let choice: Tech | undefined;
  let best = 0;
  for (let index = 0; index < techs.length; index++) {
    const tech = techs[index];
    if (!canResearch(world, seat, tech)) continue;
    const liking = techAppeal[index] * (tech.branch === branch ? ORDERED_BRANCH_FACTOR : 1);
    const bargain = (liking * (tech.tier > world.players.tier[seat] ? raisingFactor : ONE)) / tech.cost;
    if (bargain <= best) continue;
    choice = tech;
    best = bargain;
  }
  return choice;
}
