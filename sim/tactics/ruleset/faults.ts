import { suggestName } from '../../core/input-error.ts';
import type { TacticsData } from '../schema/tactics-data.ts';

export type Fault = [path: string, problem: string];
export type Faults = Generator<Fault>;

/** A fault for each name that is not among the known ones. */
export function* unknownNames(
  path: string,
  kind: string,
  names: readonly (string | undefined)[],
  known: readonly { id: string }[],
): Faults {
  const ids = known.map(({ id }) => id);
  for (const name of names) {
    if (name === undefined || ids.includes(name)) continue;
    yield [path, `there is no ${kind} "${name}". ${suggestName(name, ids)}`];
  }
}

export function unknownItems(path: string, names: readonly string[], data: TacticsData): Faults {
  return unknownNames(path, 'item', names, [...data.gear, ...data.supplies]);
}

export function unknownFlags(path: string, names: readonly (string | undefined)[], data: TacticsData): Faults {
  const choices = data.battles.flatMap((battle) => battle.choices);
  return unknownNames(path, 'choice', names, choices);
}

/** Gear must exist, take one slot each, and suit the class. */
export function* outfitFaults(path: string, classId: string, outfit: readonly string[], data: TacticsData): Faults {
  yield* unknownNames(`${path}.class`, 'class', [classId], data.classes);
  yield* unknownNames(`${path}.gear`, 'gear', outfit, data.gear);
  const wielded = data.classes.find(({ id }) => id === classId)?.weapon;
  const pieces = outfit.flatMap((name) => data.gear.filter(({ id }) => id === name));
  for (const [index, { id, slot, weapon }] of pieces.entries()) {
    if (pieces.findIndex((other) => other.slot === slot) < index) {
      yield [`${path}.gear`, `${id} is a second ${slot}. Keep one.`];
    }
    if (weapon !== undefined && weapon !== wielded) {
      yield [`${path}.gear`, `${id} is a ${weapon}, which a ${classId} cannot wield. Give it a ${wielded}.`];
    }
  }
}
