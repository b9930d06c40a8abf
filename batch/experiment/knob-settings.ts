import { z } from 'zod';
import { isObject, type JsonObject } from '../../sim/core/data-files.ts';
import type { Game } from '../../sim/core/game.ts';
import { suggestName } from '../../sim/core/input-error.ts';
import {
  describeRange,
  isInRange,
  type Knob,
  type KnobValue,
  type KnobValues,
  patternOf,
} from '../../sim/core/knobs.ts';
import { type KeyPath, showValue } from '../../sim/core/schema-issues.ts';
import type { Source } from './source.ts';

export const knobSettingsSchema = z.record(z.string(), z.unknown()).describe('Knob values by dotted name.');

export function findKnob(source: Source, path: KeyPath, name: string, game: Game): Knob {
  const knob = game.knobs.find((other) => other.name === name);
  if (knob) return knob;
  const names = game.knobs.map((other) => other.name);
  const why = game.data?.remarks.length ? ' "autoplay knobs" says what in the data files is no knob.' : '';
  throw source.fault(path, `${game.name} has no knob ${showValue(name)}. ${suggestName(name, names)}${why}`);
}

/** The knobs that a name or a pattern stands for. There is at least one. */
export function matchKnobs(source: Source, path: KeyPath, pattern: string, game: Game): Knob[] {
  const exact = game.knobs.find(({ name }) => name === pattern);
  if (exact || !/\*|\{name\}/.test(pattern)) return [exact ?? findKnob(source, path, pattern, game)];
  const expression = patternOf(pattern);
  const matched = game.knobs.filter(({ name }) => expression.test(name));
  if (matched.length > 0) return matched;
  const families = [...new Set(game.knobs.map(({ name }) => name.replace(/\..*/, '.*')))];
  throw source.fault(path, `no knob of ${game.name} matches ${showValue(pattern)}. ${suggestName(pattern, families)}`);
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

/** The entries of a `set` mapping by dotted name, unchecked. */
export function flatten(mapping: unknown, prefix = ''): [string, unknown][] {
  return Object.entries(isObject(mapping) ? mapping : {}).flatMap(([key, value]) =>
    isObject(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}
