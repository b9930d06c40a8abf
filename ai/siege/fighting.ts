import { ONE, scale } from '../../sim/core/fixed.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { preyOf } from '../../sim/siege/enemies/targeting.ts';
import { length, resized } from '../../sim/siege/geometry.ts';
import { GONE, LUNGING, NOBODY, STAGGERED } from '../../sim/siege/layout.ts';
import { beatAt } from '../../sim/siege/waves.ts';
import type { World } from '../../sim/siege/world.ts';
import type { Plan } from './plan.ts';
import type { Temper } from './temper.ts';

const CLOSE = 4 * ONE;
/** An open charger is worth as much as an enemy this much nearer. */
const OPENING = 4 * ONE;

/** The enemy to fight, or NOBODY: one near the bot, near the core and on its side. It also counts the plan's crowd. */
export function chooseEnemy(world: World, seat: Seat, temper: Temper, plan: Plan): number {
  const { enemies, players, rules } = world;
  // Once no more are coming, stragglers are hunted down, or a spitter could shell a wall for ever.
  const huntsAll = rules.isSparring || !beatAt(rules, world.wave.age);
  let chosen = NOBODY;
  let least = 0;
  plan.crowd = 0;
  for (let enemy = 0; enemy < enemies.end; enemy++) {
    const state = enemies.state[enemy];
    if (state === GONE) continue;
    const fromBot = length(enemies.x[enemy] - players.x[seat], enemies.y[enemy] - players.y[seat]);
    const fromCore = length(enemies.x[enemy], enemies.y[enemy]);
    if (fromBot <= CLOSE) plan.crowd++;
    if (!huntsAll && fromBot > temper.guard && fromCore > temper.alarm) continue;
    const isOpen = state === STAGGERED || (state === LUNGING && preyOf(world, enemy) === seat);
    const onOwnSide = scale(enemies.x[enemy], temper.sideX) + scale(enemies.y[enemy], temper.sideY);
    const cost = fromBot + ((fromCore - onOwnSide) >> 1) - (isOpen ? OPENING : 0);
    if (chosen !== NOBODY && cost >= least) continue;
    chosen = enemy;
    least = cost;
  }
  return chosen;
}

/** Notes the enemy's course, and closes in. It waits at the end of its leash for one that is still on its way. */
export function planFight({ enemies, rules }: World, enemy: number, temper: Temper, plan: Plan): void {
  const x = enemies.x[enemy];
  const y = enemies.y[enemy];
  plan.targetX = x;
  plan.targetY = y;
  plan.stepX = enemies.stepX[enemy];
  plan.stepY = enemies.stepY[enemy];
  plan.stepsLeft = enemies.stepsLeft[enemy];
  const fromCore = length(x, y);
  const isFarOut = fromCore > temper.leash + temper.engage && plan.stepsLeft > 0 && !rules.isSparring;
  if (isFarOut) plan.walkTo(resized(x, fromCore, temper.leash), resized(y, fromCore, temper.leash), ONE);
  else plan.walkTo(x, y, temper.engage);
}
