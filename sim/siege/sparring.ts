import { scale, toFixed } from '../core/fixed.ts';
import { spawnPack } from './enemies/spawning.ts';
import { cosine, sine } from './geometry.ts';
import { CHARGER, SPITTER, SWARMER } from './ruleset/ruleset.ts';
import type { World } from './world.ts';

function startRound(world: World): void {
  const { wave, players, arrivals } = world;
  const { lunges, bolts, distance } = world.rules.data.drill;
  const seat = wave.completed++ % world.seats;
  const bearing = arrivals.int(360);
  const x = players.x[seat] + scale(toFixed(distance), cosine(bearing));
  const y = players.y[seat] + scale(toFixed(distance), sine(bearing));
  const shooter = bolts > 0 ? SPITTER : SWARMER;
  spawnPack(world, lunges > 0 ? CHARGER : shooter, x, y);
  wave.age = 0;
}

/** A drill on an empty field: one pack at a time, at each seat in turn. */
export function advanceSparring(world: World): void {
  const { lunges, bolts, swarms, pause } = world.rules.data.drill;
  if (world.enemies.live + world.bolts.count > 0 || ++world.wave.age < pause) return;
  if (world.wave.completed < lunges + bolts + swarms) startRound(world);
  else world.ending = { won: true, reason: 'drill over' };
}
