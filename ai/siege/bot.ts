import { ONE } from '../../sim/core/fixed.ts';
import type { Random } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { puddleAt } from '../../sim/siege/enemies/bolts.ts';
import { isWithin, length, resized } from '../../sim/siege/geometry.ts';
import { DOWNED, NOBODY } from '../../sim/siege/layout.ts';
import { Command, IDLE } from '../../sim/siege/players/command.ts';
import type { World } from '../../sim/siege/world.ts';
import { aim } from './aiming.ts';
import { Chores } from './chores.ts';
import { Dodging } from './dodging.ts';
import { chooseEnemy, planFight } from './fighting.ts';
import { Plan } from './plan.ts';
import type { Temper } from './temper.ts';

/**
 * A player with human limits. It sees the world only in glances, and what it makes of one reaches the game after its
 * reaction time and latency. In between it knows only its own place and cooldowns, as a game's client does.
 */
export class Bot {
  readonly command = new Command();
  /** A ring of the plans that are on their way. */
  private readonly plans: Plan[];
  private glances = 0;
  private arrived = 0;
  private current = new Plan();
  private readonly chores: Chores;
  private readonly dodging: Dodging;

  constructor(
    private readonly world: World,
    private readonly seat: Seat,
    private readonly temper: Temper,
    private readonly errors: Random,
  ) {
    this.plans = Array.from({ length: Math.ceil(temper.delay / temper.shared.glance) + 2 }, () => new Plan());
    this.chores = new Chores(world, seat, temper);
    this.dodging = new Dodging(world, seat, temper, errors);
  }

  /** Sets `command` for this tick. */
  act(): void {
    const { plans, temper, world } = this;
    if (world.tick >= this.glances * temper.shared.glance) this.glance(plans[this.glances++ % plans.length]);
    if (world.tick >= this.arrived * temper.shared.glance + temper.delay)
      this.current = plans[this.arrived++ % plans.length];
    this.follow(this.current);
  }

  private glance(plan: Plan): void {
    const { world, seat, temper } = this;
    const enemy = chooseEnemy(world, seat, temper, plan);
    plan.seenAt = world.tick;
    plan.job = IDLE;
    plan.hasTarget = enemy !== NOBODY;
    if (plan.hasTarget) planFight(world, enemy, temper, plan);
    else this.chores.plan(plan);
    if (!this.planRescue(plan)) this.leavePuddle(plan);
    this.dodging.glance();
  }

  private planRescue(plan: Plan): boolean {
    const { players, rules, seats } = this.world;
    const { x, y } = players;
    for (let ally = 0; ally < seats; ally++) {
      if (ally === this.seat || players.state[ally] !== DOWNED) continue;
      if (!isWithin(x[ally] - x[this.seat], y[ally] - y[this.seat], this.temper.rescue)) continue;
      plan.walkTo(x[ally], y[ally], rules.downed.revive_range >> 1);
      return true;
    }
    return false;
  }

  private leavePuddle(plan: Plan): void {
    const { players, puddles, rules } = this.world;
    const puddle = puddleAt(this.world, players.x[this.seat], players.y[this.seat]);
    if (puddle === NOBODY) return;
    const x = players.x[this.seat] - puddles.x[puddle] || 1;
    const y = players.y[this.seat] - puddles.y[puddle];
    const clear = rules.puddle.radius + ONE / 2;
    const away = length(x, y);
    plan.walkTo(puddles.x[puddle] + resized(x, away, clear), puddles.y[puddle] + resized(y, away, clear), 0);
  }

  private follow(plan: Plan): void {
    const { world, seat, command } = this;
    const x = plan.goalX - world.players.x[seat];
    const y = plan.goalY - world.players.y[seat];
    const hasArrived = isWithin(x, y, plan.within);
    command.moveX = hasArrived ? 0 : x;
    command.moveY = hasArrived ? 0 : y;
    command.job = plan.job;
    command.jobTarget = plan.jobTarget;
    command.slot = NOBODY;
    if (plan.hasTarget) aim(world, seat, plan, this.temper, this.errors, command);
    this.dodging.press(command, plan.hasTarget);
  }
}
