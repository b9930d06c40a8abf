import { ONE, scale } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { raiseStructure } from '../base/structures.ts';
import { isWithin } from '../geometry.ts';
import { FABRICATOR, TICKS_A_SECOND } from '../ruleset/ruleset.ts';
import type { World } from '../world.ts';
import { BUILD, CRAFT_TOOL, CRAFT_WEAPON, HARVEST, REPAIR } from './command.ts';

type Gear = 'tool' | 'weapon';

const gearOf = (job: number): Gear => (job === CRAFT_TOOL ? 'tool' : 'weapon');

/** Whether the job could be done now, by a player who stood within reach of it. */
export function canWork({ rules, sites, ledger, players }: World, seat: Seat, job: number, target: number): boolean {
  if (job === HARVEST) return target < rules.deposits.length && !rules.isSparring;
  const site = rules.sites[target];
  if (!site || rules.isSparring) return false;
  const health = sites.health[target];
  if (job === REPAIR) return health > 0 && health < site.health && ledger.ore > 0;
  if (job === BUILD) return health === 0 && ledger.ore >= site.cost;
  if (job !== CRAFT_TOOL && job !== CRAFT_WEAPON) return false;
  const tiers = rules.tiers[gearOf(job)];
  const next = players[gearOf(job)][seat] + 1;
  return site.kind === FABRICATOR && health > 0 && next < tiers.length && ledger.ore >= tiers[next].cost;
}

function harvest({ rules, players, ledger }: World, seat: Seat, deposit: number): void {
  const { resource } = rules.deposits[deposit];
  const whole = ONE * TICKS_A_SECOND;
  players.progress[seat] += scale(rules.harvest[resource], rules.tiers.tool[players.tool[seat]].power);
  if (players.progress[seat] < whole) return;
  const gained = Math.floor(players.progress[seat] / whole);
  players.progress[seat] -= gained * whole;
  players.counts.harvested[seat] += gained;
  ledger[resource] += gained;
}

function finish(world: World, seat: Seat, job: number, target: number): void {
  const { rules, sites, ledger, players } = world;
  const site = rules.sites[target];
  if (job === REPAIR) {
    ledger.ore--;
    sites.health[target] = Math.min(site.health, sites.health[target] + rules.building.health_per_ore);
  } else if (job === BUILD) {
    ledger.ore -= site.cost;
    raiseStructure(world, target);
    world.report('built', site.name, site.x, site.y, seat);
  } else {
    const gear = gearOf(job);
    const tier = rules.tiers[gear][++players[gear][seat]];
    ledger.ore -= tier.cost;
    world.witness.event({ seat, kind: 'crafted', name: `${tier.id} ${gear}` });
  }
}

function ticksFor({ rules }: World, job: number): number {
  if (job === REPAIR) return rules.building.repair_ticks;
  return job === BUILD ? rules.building.ticks : rules.data.crafting.ticks;
}

/** One tick of a job. Ore is paid as it is finished, and progress is lost on turning to another. */
export function work(world: World, seat: Seat, job: number, target: number): void {
  const { rules, players } = world;
  if (!canWork(world, seat, job, target)) return;
  const { x, y } = job === HARVEST ? rules.deposits[target] : rules.sites[target];
  if (!isWithin(x - players.x[seat], y - players.y[seat], rules.player.reach)) return;
  if (players.job[seat] !== job || players.jobTarget[seat] !== target) players.progress[seat] = 0;
  players.job[seat] = job;
  players.jobTarget[seat] = target;
  if (job === HARVEST) harvest(world, seat, target);
  else if (++players.progress[seat] >= ticksFor(world, job)) {
    players.progress[seat] = 0;
    finish(world, seat, job, target);
  }
}
