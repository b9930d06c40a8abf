import type { Fixed } from '../../core/fixed.ts';
import { NOBODY } from '../layout.ts';

export const [IDLE, HARVEST, REPAIR, BUILD, CRAFT_TOOL, CRAFT_WEAPON] = [0, 1, 2, 3, 4, 5];

/** One player's input for one tick. */
export class Command {
  /** Where to walk or dash, from the player. */
  moveX: Fixed = 0;
  moveY: Fixed = 0;
  dash = false;
  /** The slot to use, or NOBODY. A player who attacks does no work in that tick. */
  slot = NOBODY;
  /** From the player. */
  aimX: Fixed = 0;
  aimY: Fixed = 0;
  job = IDLE;
  /** A deposit to harvest, or else a site. */
  jobTarget = 0;
}
