import { ONE } from '../../../sim/core/fixed.ts';
import type { Seat } from '../../../sim/core/rules.ts';
import { techPickFactor } from '../../../sim/empire/catch-up.ts';
import type { Tech } from '../../../sim/empire/ruleset/techs.ts';
import { type Campaign, RESEARCH } from '../campaign.ts';

const ORDERED_BRANCH_FACTOR = 4;

/** The open tech with the most appeal for its cost. */
export function chooseTech(campaign: Campaign, seat: Seat): Tech | undefined {
  const { world } = campaign;
  const { techs } = world.rules;
  const { openTechs, openTechList } = world.players;
  const { techAppeal } = campaign.profiles[seat].outlook;
  const branch = campaign.orderOf(seat, RESEARCH);
  const raisingFactor = techPickFactor(world, seat);
  let choice: Tech | undefined;
  let best = 0;
  for (let nth = 0; nth < openTechs[seat]; nth++) {
    const tech = techs[openTechList[seat * techs.length + nth]];
    const liking = techAppeal[tech.index] * (tech.branch === branch ? ORDERED_BRANCH_FACTOR : 1);
    const bargain = (liking * (tech.tier > world.players.tier[seat] ? raisingFactor : ONE)) / tech.cost;
    if (bargain <= best) continue;
    choice = tech;
    best = bargain;
  }
  return choice;
}
