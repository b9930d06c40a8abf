import { type Fixed, scale } from '../../core/fixed.ts';
import type { World } from '../world.ts';

function breach(world: World): void {
  const { wave, ledger } = world;
  wave.isBreached = true;
  world.tally.breaches++;
  world.report('breach', wave.isFinal ? 'final siege' : 'siege', 0, 0);
  if (wave.isFinal || world.rules.core.hard_breach) {
    world.ending = { won: false, reason: wave.isFinal ? 'final breach' : 'breach' };
    return;
  }
  ledger.ore = 0;
  ledger.aether = 0;
  ledger.charges = 0;
}

/** A siege breaches the core at most once. */
export function drainCore(world: World, damage: Fixed): void {
  world.integrity = Math.max(0, world.integrity - scale(damage, world.rules.core.drain));
  if (world.integrity === 0 && !world.wave.isBreached) breach(world);
}

/** One tick of a calm, the whole of which would refill an empty core. */
export function refillCore(world: World): void {
  const { core, data } = world.rules;
  world.integrity = Math.min(core.integrity, world.integrity + Math.ceil(core.integrity / data.waves.calm));
}
