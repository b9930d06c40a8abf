import { scale } from '../../sim/core/fixed.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { length } from '../../sim/siege/geometry.ts';
import { BUILD, CRAFT_TOOL, CRAFT_WEAPON, HARVEST, IDLE, REPAIR } from '../../sim/siege/players/command.ts';
import { canWork } from '../../sim/siege/players/work.ts';
import { FABRICATOR } from '../../sim/siege/ruleset/ruleset.ts';
import type { World } from '../../sim/siege/world.ts';
import type { Plan } from './plan.ts';
import type { Temper } from './temper.ts';

/** Less ore than this is not worth the walk to a repair. */
const LEAST_REPAIR_ORE = 10;

/** What a bot does between fights. It keeps to a chore until that is done, or its shift at a deposit is over. */
export class Chores {
  private job = IDLE;
  private target = 0;
  private shiftEnd = 0;

  constructor(
    private readonly world: World,
    private readonly seat: Seat,
    private readonly temper: Temper,
  ) {}

  plan(plan: Plan): void {
    const { rules, tick } = this.world;
    const isShiftOver = this.job === HARVEST && tick >= this.shiftEnd;
    if (isShiftOver || !canWork(this.world, this.seat, this.job, this.target)) this.choose();
    else if (this.job === HARVEST) this.takeUpkeep();
    if (this.job === IDLE) {
      plan.walkTo(0, 0, this.temper.leash >> 1);
      return;
    }
    const { x, y } = this.job === HARVEST ? rules.deposits[this.target] : rules.sites[this.target];
    const { sideX, sideY } = this.temper;
    const aside = sideX === 0 && sideY === 0 ? 0 : (rules.player.reach * 5) >> 3;
    plan.walkTo(x + scale(aside, sideX), y + scale(aside, sideY), ((rules.player.reach * 3) >> 2) - aside);
    plan.job = this.job;
    plan.jobTarget = this.target;
  }

  private choose(): void {
    const { tools, weapons, builds } = this.temper.style;
    this.job = IDLE;
    if (this.takeUpkeep()) return;
    if (tools && this.takeFirstSite(CRAFT_TOOL)) return;
    if (builds && this.takeRepair()) return;
    if (weapons && this.takeFirstSite(CRAFT_WEAPON)) return;
    if (builds && this.takeBuilding()) return;
    this.takeHarvest();
  }

  private take(job: number, target: number): boolean {
    if (!canWork(this.world, this.seat, job, target)) return false;
    this.job = job;
    this.target = target;
    return true;
  }

  private takeFirstSite(job: number): boolean {
    return this.world.rules.sites.some((_, site) => this.take(job, site));
  }

  /** Sites are listed by importance, so it saves up for the first empty one. */
  private takeBuilding(): boolean {
    return this.take(BUILD, this.world.sites.health.indexOf(0));
  }

  /** Under siege a structure is worth more than the ore that saves it, so the most important one in need gets it. */
  private takeUpkeep(): boolean {
    const { rules, sites, ledger, wave } = this.world;
    const { upkeep } = this.temper;
    if (!wave.isSiege || upkeep === 0 || ledger.ore < LEAST_REPAIR_ORE) return false;
    return rules.sites.some(
      ({ health }, site) =>
        sites.health[site] < scale(health, upkeep) && this.take(sites.health[site] === 0 ? BUILD : REPAIR, site),
    );
  }

  private takeRepair(): boolean {
    const { rules, sites, ledger } = this.world;
    if (ledger.ore < LEAST_REPAIR_ORE) return false;
    return rules.sites.some(({ health, cost }, site) => {
      const missing = health - sites.health[site];
      const isDearerThanNew = missing > cost * rules.building.health_per_ore;
      return sites.health[site] < scale(health, this.temper.repairBelow) && !isDearerThanNew && this.take(REPAIR, site);
    });
  }

  /** Aether is wanted while charges are short and a fabricator would use it within a shift. */
  private wantsAether(): boolean {
    const { rules, sites, ledger } = this.world;
    const { fabricator } = rules.data;
    const { charge_reserve, shift } = this.temper.shared;
    const fabricators = rules.sites.filter(({ kind }, site) => kind === FABRICATOR && sites.health[site] > 0).length;
    return (
      ledger.charges < charge_reserve && ledger.aether * fabricator.ticks < fabricators * fabricator.aether * shift
    );
  }

  private takeHarvest(): void {
    const { rules, players, tick } = this.world;
    const wanted = this.wantsAether() ? 'aether' : 'ore';
    let least = Infinity;
    rules.deposits.forEach(({ resource, x, y }, deposit) => {
      const distance = length(x - players.x[this.seat], y - players.y[this.seat]);
      if (resource === wanted && distance < least && this.take(HARVEST, deposit)) least = distance;
    });
    this.shiftEnd = tick + this.temper.shared.shift;
  }
}
