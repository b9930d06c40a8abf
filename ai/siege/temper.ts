import { type Fixed, toFixed } from '../../sim/core/fixed.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { cosine, sine } from '../../sim/siege/geometry.ts';
import { type Ruleset, TICKS_A_SECOND } from '../../sim/siege/ruleset/ruleset.ts';
import type { StyleName } from '../../sim/siege/ruleset/schema.ts';

/** A style and the limits that all bots share, in ticks and fixed point. */
export class Temper {
  /** From seeing something to the answer reaching the game. */
  readonly delay: number;
  /**
   * The side of the base that it minds, as a unit vector, or zero for all of it. The bots on upkeep divide the base among
   * themselves, and so do the rest, so that no side is left to a bot that will not go out to meet its enemies.
   */
  readonly sideX: Fixed;
  readonly sideY: Fixed;
  readonly engage: Fixed;
  readonly alarm: Fixed;
  readonly guard: Fixed;
  readonly rescue: Fixed;
  readonly leash: Fixed;
  readonly aimError: Fixed;
  readonly repairBelow: Fixed;
  readonly upkeep: Fixed;
  readonly style: Ruleset['data']['styles'][StyleName];
  readonly shared: Ruleset['data']['bots'];

  constructor({ data: { bots, styles } }: Ruleset, team: readonly StyleName[], seat: Seat) {
    const isOnUpkeep = team.map((name) => styles[name].upkeep > 0);
    const peers = [...team.keys()].filter((other) => isOnUpkeep[other] === isOnUpkeep[seat]);
    const bearing = (360 * peers.indexOf(seat)) / peers.length;
    this.sideX = peers.length > 1 ? cosine(bearing) : 0;
    this.sideY = peers.length > 1 ? sine(bearing) : 0;
    this.style = styles[team[seat]];
    this.shared = bots;
    this.delay = Math.round(((bots.reaction_ms + bots.latency_ms) * TICKS_A_SECOND) / 1000);
    this.engage = toFixed(this.style.engage);
    this.alarm = toFixed(this.style.alarm);
    this.guard = toFixed(this.style.guard);
    this.rescue = toFixed(this.style.rescue);
    this.leash = toFixed(bots.leash);
    this.aimError = toFixed(bots.aim_error);
    this.repairBelow = toFixed(bots.repair_below);
    this.upkeep = toFixed(this.style.upkeep);
  }
}
