import { type Fixed, fromFixed, ONE, scale } from '../core/fixed.ts';
import type { Mark } from '../core/frame.ts';
import type { GameEvent } from '../core/game.ts';
import { Random } from '../core/random.ts';
import type { Seat } from '../core/rules.ts';
import { cosine, sine } from './geometry.ts';
import { EnemyColumns, NOBODY, PlayerColumns, PuddleColumns, ShotColumns, SiteColumns } from './layout.ts';
import type { Ruleset } from './ruleset/ruleset.ts';

export interface Witness {
  event(event: GameEvent): void;
  /** Present only while somebody watches. Its places are from the core, in fixed point. */
  flash?(mark: Mark): void;
}

export interface Ending {
  readonly won: boolean;
  readonly reason: string;
}

/** The calm, the siege or the drill that is under way. */
export class Wave {
  isSiege = false;
  isFinal = false;
  isBreached = false;
  /** Ticks since it began. */
  age = 0;
  /** Sieges survived, or rounds of a drill begun. */
  completed = 0;
  size: Fixed = 0;
  /** How much of `size` has arrived. */
  spent: Fixed = 0;
  /** The sum of the rates of arrival over its ticks so far. */
  pressure = 0;
  /** What that sum will come to. */
  fullPressure = 0;
  /** Degrees to the first front. */
  bearing = 0;
}

/** The whole state of a match. The core is at (0, 0). */
export class World {
  tick = 0;
  integrity: Fixed;
  ending: Ending | undefined = undefined;
  readonly wave = new Wave();
  readonly ledger: { ore: number; aether: number; charges: number };
  readonly tally = { breaches: 0, structuresLost: 0, turretShots: 0, ranDry: 0, kills: 0 };
  readonly seats: number;
  readonly players: PlayerColumns;
  readonly sites: SiteColumns;
  readonly enemies = new EnemyColumns();
  readonly shots = new ShotColumns();
  readonly bolts = new ShotColumns();
  readonly puddles = new PuddleColumns();
  /** Only arrivals are drawn, so every lineup of one size meets the same sieges. */
  readonly arrivals: Random;

  constructor(
    readonly rules: Ruleset,
    seed: number,
    /** Each seat's four abilities. */
    readonly loadouts: readonly (readonly number[])[],
    readonly witness: Witness,
  ) {
    this.arrivals = new Random(seed, 'waves');
    this.integrity = rules.core.integrity;
    this.ledger = { ...rules.data.ledger };
    this.seats = loadouts.length;
    this.players = new PlayerColumns(this.seats);
    this.sites = new SiteColumns(rules.sites.length);
    for (let seat = 0; seat < this.seats; seat++) this.placeAtCore(seat);
  }

  placeAtCore(seat: Seat): void {
    const { players, rules } = this;
    const away = rules.core.radius + ONE / 2;
    players.x[seat] = scale(away, cosine(45 + 90 * seat));
    players.y[seat] = scale(away, sine(45 + 90 * seat));
    players.health[seat] = rules.player.health;
  }

  /** Records an event at its place on the map, whose origin is the top left corner. */
  report(kind: string, name: string, x: Fixed, y: Fixed, seat: Seat = NOBODY): void {
    const corner = this.rules.arenaRadius;
    const place = { x: fromFixed(x + corner), y: fromFixed(y + corner) };
    this.witness.event({ kind, name, ...place, seat: seat === NOBODY ? undefined : seat });
  }
}
