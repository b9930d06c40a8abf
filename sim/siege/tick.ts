import type { Seat } from '../core/rules.ts';
import { runStructures } from './base/structures.ts';
import { moveEnemies } from './enemies/behaviour.ts';
import { burnInPuddles, flyBolts } from './enemies/bolts.ts';
import { NOBODY, UP } from './layout.ts';
import { flyProjectiles, isReady, useAbility } from './players/abilities.ts';
import { type Command, IDLE } from './players/command.ts';
import { recover } from './players/health.ts';
import { continueDash, startDash, walk } from './players/movement.ts';
import { work } from './players/work.ts';
import { advanceSparring } from './sparring.ts';
import { advanceWaves, closeSiege } from './waves.ts';
import type { World } from './world.ts';

function obey(world: World, seat: Seat, command: Command): void {
  const { players, tick } = world;
  const { moveX, moveY, slot } = command;
  const isFree = tick >= players.busyUntil[seat];
  if (isFree && command.dash && tick >= players.dashReadyAt[seat]) startDash(world, seat, moveX, moveY);
  if (players.dashLeft[seat] > 0) continueDash(world, seat);
  else if (isFree) {
    walk(world, seat, moveX, moveY);
    if (slot !== NOBODY && isReady(world, seat, slot)) useAbility(world, seat, slot, command.aimX, command.aimY);
    else if (command.job !== IDLE) work(world, seat, command.job, command.jobTarget);
  }
}

/** One sixtieth of a second. Structures act after enemies, so one that is destroyed in this tick produces nothing. */
export function advance(world: World, commands: readonly Command[]): void {
  for (let seat = 0; seat < world.seats; seat++) {
    recover(world, seat);
    if (world.players.state[seat] === UP) obey(world, seat, commands[seat]);
  }
  flyProjectiles(world);
  moveEnemies(world);
  flyBolts(world);
  burnInPuddles(world);
  runStructures(world);
  if (world.ending) closeSiege(world);
  else if (world.rules.isSparring) advanceSparring(world);
  else advanceWaves(world);
  world.tick++;
}
