import { type Fixed, ONE } from '../../sim/core/fixed.ts';
import type { Random } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { gapToTarget, preyOf, towardX, towardY } from '../../sim/siege/enemies/targeting.ts';
import { MISS, sweep } from '../../sim/siege/geometry.ts';
import { WINDING_UP } from '../../sim/siege/layout.ts';
import type { Command } from '../../sim/siege/players/command.ts';
import { CHARGER, SPITTER } from '../../sim/siege/ruleset/ruleset.ts';
import type { World } from '../../sim/siege/world.ts';
import type { Temper } from './temper.ts';

const NEVER = 0x3fff_ffff;

/** When a bot presses the dash: on a blow that it has seen coming, or all the time while it fights. */
export class Dodging {
  private pressAt = NEVER;
  /** The blow that it is answering lands at this tick. Until then it looks for no other. */
  private blowAt = -1;
  private dashX: Fixed = 0;
  private dashY: Fixed = 0;

  constructor(
    private readonly world: World,
    private readonly seat: Seat,
    private readonly temper: Temper,
    private readonly errors: Random,
  ) {}

  /** Looks for the soonest blow, and times a dash for it, which can come no sooner than the bot's delay. */
  glance(): void {
    const { world, temper, errors } = this;
    if (temper.style.mashes || world.tick <= this.blowAt || this.pressAt !== NEVER) return;
    this.blowAt = NEVER;
    this.watchEnemies();
    this.watchBolts();
    const { dash_lead, timing_error, lapse } = temper.shared;
    if (this.blowAt === NEVER) this.blowAt = -1;
    else if (errors.float() >= lapse) {
      const error = errors.int(timing_error + 1) - errors.int(timing_error + 1);
      this.pressAt = Math.max(world.tick + temper.delay, this.blowAt - dash_lead + error);
    }
  }

  press(command: Command, isFighting: boolean): void {
    const { temper, errors } = this;
    command.dash = temper.style.mashes
      ? isFighting && errors.int(temper.shared.mash) === 0
      : this.world.tick >= this.pressAt;
    if (!command.dash) return;
    this.pressAt = NEVER;
    command.moveX = temper.style.mashes ? errors.int(2 * ONE + 1) - ONE : this.dashX;
    command.moveY = temper.style.mashes ? errors.int(2 * ONE + 1) - ONE : this.dashY;
  }

  /** Notes a blow that travels along (x, y), unless it is too soon to answer. The dash is across it, and inward. */
  private consider(landsAt: number, x: Fixed, y: Fixed): void {
    const { players, tick } = this.world;
    if (landsAt >= this.blowAt || landsAt < tick + this.temper.delay) return;
    const side = x * players.y[this.seat] - y * players.x[this.seat] > 0 ? -1 : 1;
    this.blowAt = landsAt;
    this.dashX = (-y * side) | 0;
    this.dashY = (x * side) | 0;
  }

  private watchEnemies(): void {
    const { world } = this;
    const { enemies, rules } = world;
    for (let enemy = 0; enemy < enemies.end; enemy++) {
      const kind = enemies.kind[enemy];
      if (enemies.state[enemy] !== WINDING_UP || kind === SPITTER || preyOf(world, enemy) !== this.seat) continue;
      const travel = kind === CHARGER ? Math.ceil(Math.max(0, gapToTarget(world, enemy)) / rules.lunge.speed) : 0;
      this.consider(enemies.stateUntil[enemy] + travel, towardX(world, enemy), towardY(world, enemy));
    }
  }

  private watchBolts(): void {
    const { bolts, players, rules, tick } = this.world;
    for (let bolt = 0; bolt < bolts.count; bolt++) {
      const pathX = bolts.stepX[bolt] * bolts.stepsLeft[bolt];
      const pathY = bolts.stepY[bolt] * bolts.stepsLeft[bolt];
      const x = players.x[this.seat] - bolts.x[bolt];
      const y = players.y[this.seat] - bolts.y[bolt];
      const entry = sweep(pathX, pathY, x, y, rules.bolt.radius + rules.player.radius);
      if (entry !== MISS) this.consider(tick + Math.floor(entry / rules.bolt.speed), pathX, pathY);
    }
  }
}
