import type { Seat } from '../../../sim/core/rules.ts';
import { startResearch } from '../../../sim/empire/research.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { ARMY, type Campaign, SCRIPT } from '../campaign.ts';
import { commandUnits } from './army.ts';
import { employCities } from './building.ts';
import { answerEvents, issueEdicts } from './court.ts';
import { modernise, recruit, wantedSoldiers } from './recruiting.ts';
import { isOutdated, planWar } from './strategy.ts';
import { chooseTech } from './tech-choice.ts';
import { Threat } from './threat.ts';
import { commission, invest } from './treasury.ts';

/** Plans are looked at again this often, in turns. */
const REVIEW_TURNS = 6;

const threat = new Threat();

function needsNewPlan(campaign: Campaign, seat: Seat): boolean {
  const { world, stance, rally } = campaign;
  const order = campaign.orderOf(seat, ARMY);
  if (rally[seat] === NONE || world.tiles.holder[rally[seat]] !== seat) return true;
  return (order !== SCRIPT && order !== stance[seat]) || isOutdated(world, seat, stance[seat]);
}

/** Gives all of a faction's commands for one turn: by its standing orders where it has any, and else by its personality. */
export function playScript(campaign: Campaign, seat: Seat): void {
  const { world } = campaign;
  const reviewing = world.turn % REVIEW_TURNS === 0;
  if (reviewing || needsNewPlan(campaign, seat)) planWar(campaign, seat);
  threat.survey(world, seat, campaign.rally[seat]);
  answerEvents(campaign, seat, threat);
  issueEdicts(campaign, seat);
  commandUnits(campaign, seat, threat);

  const tech = world.players.researching[seat] === NONE ? chooseTech(campaign, seat) : undefined;
  if (tech) startResearch(world, seat, tech);
  employCities(campaign, seat, threat);
  const wanted = wantedSoldiers(campaign, seat, threat.city !== NONE);
  if (reviewing) {
    campaign.savingFor[seat] = 0;
    campaign.soldierPrice[seat] = 0;
    if (world.players.soldiers[seat] >= wanted && threat.city === NONE) modernise(campaign, seat);
  }
  const reserve = recruit(campaign, seat, wanted);
  invest(campaign, seat, reserve);
  if (reserve === 0) commission(campaign, seat);
}
