import { type Fixed, scale, toFixed } from '../core/fixed.ts';
import { STAGE_EVENT } from '../core/game.ts';
import { refillCore } from './base/core.ts';
import { drawKind, hasRoomForPack, spawnPack } from './enemies/spawning.ts';
import { cosine, sine } from './geometry.ts';
import { OUT } from './layout.ts';
import type { Ruleset } from './ruleset/ruleset.ts';
import { CROWDS, type SiegeData } from './ruleset/schema.ts';
import type { World } from './world.ts';

/** Degrees over which a front's enemies are spread. */
const FRONT_WIDTH = 40;

type Beat = SiegeData['waves']['beats'][number];

/** The size of the siege that follows `survived` others. */
export function siegeSize({ data: { waves, goal }, goal: last }: Ruleset, survived: number, players: number): Fixed {
  const isFinal = survived >= last;
  const ordinary = waves.first_size + waves.growth * (isFinal ? Math.max(0, last - 1) : survived);
  return toFixed(ordinary * waves.crowd[CROWDS[Math.max(1, players) - 1]] * (isFinal ? goal.final_size : 1));
}

/** The beat that a siege is in at some age, or undefined once they are over. */
export function beatAt({ data }: Ruleset, age: number): Beat | undefined {
  let end = 0;
  for (const beat of data.waves.beats) {
    end += beat.ticks;
    if (age < end) return beat;
  }
  return undefined;
}

function arm(world: World): void {
  const { wave, rules, players } = world;
  const { beats, rates } = rules.data.waves;
  wave.isSiege = true;
  wave.isFinal = wave.completed >= rules.goal;
  wave.isBreached = false;
  wave.size = siegeSize(rules, wave.completed, players.state.filter((state) => state !== OUT).length);
  wave.age = 0;
  wave.spent = 0;
  wave.pressure = 0;
  wave.fullPressure = beats.reduce((sum, { pace, ticks }) => sum + toFixed(rates[pace]) * ticks, 0);
  wave.bearing = world.arrivals.int(360);
}

function sendPack(world: World): void {
  const { wave, rules, arrivals } = world;
  const { fronts } = rules.data.waves;
  const kind = drawKind(world);
  const bearing = wave.bearing + (360 * arrivals.int(fronts)) / fronts + arrivals.int(FRONT_WIDTH);
  spawnPack(world, kind, scale(rules.arenaRadius, cosine(bearing)), scale(rules.arenaRadius, sine(bearing)));
  wave.spent += rules.enemies[kind].cost;
}

/** Ends the siege's stage, as held or breached. */
export function closeSiege({ wave, witness }: World): void {
  const name = wave.isFinal ? 'final siege' : `siege ${wave.completed + 1}`;
  witness.event({ kind: STAGE_EVENT, name, value: wave.isBreached ? 0 : 1 });
}

function survive(world: World): void {
  const { wave } = world;
  closeSiege(world);
  wave.completed++;
  wave.isSiege = false;
  wave.age = 0;
  if (wave.isFinal) world.ending = { won: true, reason: 'final siege survived' };
  else if (wave.completed === world.rules.data.drill.sieges) world.ending = { won: true, reason: 'drill over' };
}

function pressSiege(world: World): void {
  const { wave, rules } = world;
  const beat = beatAt(rules, wave.age++);
  if (beat) wave.pressure += toFixed(rules.data.waves.rates[beat.pace]);
  const due = (wave.size * wave.pressure) / wave.fullPressure;
  while (wave.spent < due && hasRoomForPack(world)) sendPack(world);
  if (!beat && world.enemies.live + world.bolts.count === 0) survive(world);
}

export function advanceWaves(world: World): void {
  if (world.wave.isSiege) {
    pressSiege(world);
    return;
  }
  refillCore(world);
  if (++world.wave.age >= world.rules.data.waves.calm) arm(world);
}
