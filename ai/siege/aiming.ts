import { ONE, scale } from '../../sim/core/fixed.ts';
import type { Random } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { isWithin, length } from '../../sim/siege/geometry.ts';
import { isReady } from '../../sim/siege/players/abilities.ts';
import type { Command } from '../../sim/siege/players/command.ts';
import { SLOTS } from '../../sim/siege/ruleset/schema.ts';
import type { World } from '../../sim/siege/world.ts';
import type { Plan } from './plan.ts';
import type { Temper } from './temper.ts';

/** An area ability is kept for this many enemies. */
const WORTH_AN_AREA = 3;

/** Aims where the target will be in `ahead` ticks, if it has kept to the course that the bot saw. */
function lead({ players, tick }: World, seat: Seat, plan: Plan, ahead: number, command: Command): void {
  const steps = Math.min(plan.stepsLeft, tick - plan.seenAt + ahead);
  command.aimX = plan.targetX + plan.stepX * steps - players.x[seat];
  command.aimY = plan.targetY + plan.stepY * steps - players.y[seat];
}

/** Uses the first ready slot that should reach the target. */
export function aim(world: World, seat: Seat, plan: Plan, temper: Temper, errors: Random, command: Command): void {
  if (world.tick < world.players.attackReadyAt[seat]) return;
  lead(world, seat, plan, 0, command);
  for (let slot = 0; slot < SLOTS; slot++) {
    if (!isReady(world, seat, slot)) continue;
    const { shape, range, speed } = world.rules.abilities[world.loadouts[seat][slot]];
    if (!isWithin(command.aimX, command.aimY, range) || (shape === 'area' && plan.crowd < WORTH_AN_AREA)) continue;
    if (shape === 'projectile') lead(world, seat, plan, (length(command.aimX, command.aimY) / speed) | 0, command);
    const { aimX, aimY } = command;
    const error = scale(temper.aimError, errors.int(ONE + 1) - errors.int(ONE + 1));
    command.aimX -= scale(aimY, error);
    command.aimY += scale(aimX, error);
    command.slot = slot;
    return;
  }
}
