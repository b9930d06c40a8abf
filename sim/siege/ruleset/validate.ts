import { ENEMY_KINDS, type SiegeData, STRUCTURE_KINDS, STYLES } from './schema.ts';

type Fault = [path: string, problem: string];

function* unknownName(path: string, name: string, known: readonly { id: string }[]): Generator<Fault> {
  const ids = known.map(({ id }) => id);
  if (!ids.includes(name)) yield [path, `there is no "${name}". Use one of ${ids.join(', ')}.`];
}

function* kitFaults({ abilities, loadouts, styles }: SiegeData): Generator<Fault> {
  for (const { id, shape, speed, half_angle } of abilities) {
    if (shape === 'projectile' && speed === undefined) yield [`abilities.${id}`, 'a projectile needs a speed.'];
    if (shape === 'cone' && half_angle === undefined) yield [`abilities.${id}`, 'a cone needs a half_angle.'];
  }
  for (const { id, slots } of loadouts) {
    for (const slot of slots) yield* unknownName(`loadouts.${id}.slots`, slot, abilities);
  }
  for (const style of STYLES) yield* unknownName(`styles.${style}.loadout`, styles[style].loadout, loadouts);
}

function* baseFaults(data: SiegeData): Generator<Fault> {
  for (const kind of STRUCTURE_KINDS) {
    const sites = data.sites.filter((site) => site.kind === kind).length;
    if (data.structures[kind].at_start > sites) {
      yield [`structures.${kind}.at_start`, `there are sites for only ${sites}. Lower it, or add sites.`];
    }
  }
  for (const list of ['sites', 'deposits'] as const) {
    for (const { id, x, y } of data[list]) {
      if (Math.sqrt(x * x + y * y) > data.arena.radius) {
        yield [`${list}.${id}`, 'it lies outside the arena. Move it, or raise arena.radius.'];
      }
    }
  }
  if (data.turret.shot_cost > data.turret.magazine) {
    yield ['turret.shot_cost', 'a full turret could not fire. Lower it, or raise turret.magazine.'];
  }
}

function* waveFaults({ enemies, drill }: SiegeData): Generator<Fault> {
  if (ENEMY_KINDS.every((kind) => enemies[kind].weight < 0.001)) {
    yield ['enemies.husk.weight', 'no enemy has a weight. Give one of them at least 0.001.'];
  }
  const chosen = (['lunges', 'bolts', 'swarms', 'sieges'] as const).filter((name) => drill[name] > 0);
  if (chosen.length > 1) yield [`drill.${chosen[1]}`, `drill.${chosen[0]} is set too. Set one of them to 0.`];
}

/** The first place where values that are each valid do not fit together. */
export function firstFault(data: SiegeData): Fault | undefined {
  return [...kitFaults(data), ...baseFaults(data), ...waveFaults(data)][0];
}
