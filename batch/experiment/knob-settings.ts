import { isObject, type JsonObject } from '../../sim/core/data-files.ts';
import type { Game } from '../../sim/core/game.ts';
import { suggestName } from '../../sim/core/input-error.ts';
import { describeRange, isInRange, type Knob, type KnobValue, type KnobValues } from '../../sim/core/knobs.ts';
import { type KeyPath, showValue } from '../../sim/core/schema-issues.ts';
import type { Source } from './source.ts';

export function findKnob(source: Source, path: KeyPath, name: string, game: Game): Knob {
  const knob = game.knobs.find((other) => other.name === name);
  if (knob) return knob;
  const names = game.knobs.map((other) => other.name);
  throw source.fault(path, `${game.name} has no knob ${showValue(name)}. ${suggestName(name, names)}`);
}

export function checkKnobValue(source: Source, path: KeyPath, knob: Knob, value: unknown): KnobValue {
  if (isInRange(knob, value)) return value;
  throw source.fault(path, `knob ${knob.name} must be ${describeRange(knob)}, but is ${showValue(value)}.`);
}

/** Checks a `set` mapping, whose names may be dotted or nested. */
export function resolveKnobSettings(
  source: Source,
  path: KeyPath,
  set: JsonObject | undefined,
  game: Game,
): KnobValues {
  const settings = (mapping: JsonObject, keys: string[]): [string, KnobValue][] =>
    Object.entries(mapping).flatMap(([key, value]) => {
      if (isObject(value)) return settings(value, [...keys, key]);
      const place = [...path, ...keys, key];
      const knob = findKnob(source, place, [...keys, key].join('.'), game);
      return [[knob.name, checkKnobValue(source, place, knob, value)]];
    });
  return Object.fromEntries(settings(set ?? {}, []));
}
