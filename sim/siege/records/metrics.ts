import { fromFixed } from '../../core/fixed.ts';
import type { Readings, RecordedNames } from '../../core/game.ts';
import type { Seat } from '../../core/rules.ts';
import { PlayerColumns } from '../layout.ts';
import { PACES, type SiegeData, STRUCTURE_KINDS } from '../ruleset/schema.ts';
import { beatAt } from '../waves.ts';
import type { World } from '../world.ts';

type Gauge = (world: World, seat: Seat) => number;

/** Live enemies lag behind arrivals, so a beat shows its pace only in its last ticks. */
const SETTLED_TICKS = 180;

/** 1 steady, 2 spike or 3 lull, in the last three seconds of such a beat; otherwise 0. */
function settledPace({ rules, wave }: World): number {
  const beat = wave.isSiege ? beatAt(rules, wave.age - 1) : undefined;
  if (!beat || beat.ticks < 2 * SETTLED_TICKS || beatAt(rules, wave.age - 1 + SETTLED_TICKS) === beat) return 0;
  return PACES.indexOf(beat.pace) + 1;
}

/** The team's figures are repeated for each seat. */
const GAUGES: Readonly<Record<string, Gauge>> = {
  live_enemies: ({ enemies }) => enemies.live,
  integrity: ({ integrity }) => fromFixed(integrity),
  health: ({ players }, seat) => fromFixed(players.health[seat]),
  charges: ({ ledger }) => ledger.charges,
  ore: ({ ledger }) => ledger.ore,
  aether: ({ ledger }) => ledger.aether,
  structures: ({ sites }) => sites.health.reduce((sum, health) => sum + Math.sign(health), 0),
  dry_turrets: ({ sites }) => sites.dry.reduce((sum, dry) => sum + dry, 0),
  sieges_survived: ({ wave, rules }) => (rules.isSparring ? 0 : wave.completed),
  under_siege: ({ wave }) => Number(wave.isSiege),
  final_siege: ({ wave }) => Number(wave.isFinal),
  settled_pace: settledPace,
  tool_tier: ({ players }, seat) => players.tool[seat] + 1,
  weapon_tier: ({ players }, seat) => players.weapon[seat] + 1,
  x: ({ players }, seat) => fromFixed(players.x[seat]),
  y: ({ players }, seat) => fromFixed(players.y[seat]),
};

const COUNTS = Object.keys(new PlayerColumns(0).counts) as (keyof PlayerColumns['counts'])[];

const READERS: readonly (readonly [string, Gauge])[] = [
  ...Object.entries(GAUGES),
  ...COUNTS.map((name): [string, Gauge] => [name, ({ players }, seat) => players.counts[name][seat]]),
];

export const RECORDED_NAMES: RecordedNames = {
  metrics: READERS.map(([name]) => name),
  matchMetrics: ['breaches', 'structures_lost', 'turret_shots', 'times_dry', 'enemies_killed'],
};

/** Gives a function that reads every seat, into the same objects each time. */
export function seatReader(world: World): () => readonly Readings[] {
  const seats = world.loadouts.map(() => Object.fromEntries(READERS.map(([name]) => [name, 0])));
  return () => {
    seats.forEach((readings, seat) => {
      for (const [name, read] of READERS) readings[name] = read(world, seat);
    });
    return seats;
  };
}

export function matchMetrics({ tally }: World): Readings {
  return {
    breaches: tally.breaches,
    structures_lost: tally.structuresLost,
    turret_shots: tally.turretShots,
    times_dry: tally.ranDry,
    enemies_killed: tally.kills,
  };
}

export function contentOf({ crafting }: SiegeData): Record<string, readonly string[]> {
  const crafted = (['tool', 'weapon'] as const).flatMap((gear) =>
    crafting[gear].slice(1).map(({ id }) => `${id} ${gear}`),
  );
  return { built: STRUCTURE_KINDS, crafted };
}
