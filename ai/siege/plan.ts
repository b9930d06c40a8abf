import type { Fixed } from '../../sim/core/fixed.ts';
import { IDLE } from '../../sim/siege/players/command.ts';

/** What a bot makes of one glance. It is carried out only after the bot's delay, by when it is stale. */
export class Plan {
  seenAt = 0;
  /** It walks toward the goal until it is `within` this of it. */
  goalX: Fixed = 0;
  goalY: Fixed = 0;
  within: Fixed = 0x3fff_ffff;
  job = IDLE;
  jobTarget = 0;
  hasTarget = false;
  /** Where the target was, and how it was moving. */
  targetX: Fixed = 0;
  targetY: Fixed = 0;
  stepX: Fixed = 0;
  stepY: Fixed = 0;
  stepsLeft = 0;
  /** Enemies close around the bot. */
  crowd = 0;

  walkTo(x: Fixed, y: Fixed, within: Fixed): void {
    this.goalX = x;
    this.goalY = y;
    this.within = within;
  }
}
