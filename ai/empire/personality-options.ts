// A personality's weights as player options, named as they are under `personalities` in the data.
import type { OptionInfo, PlayerOptions } from '../../sim/core/game.ts';
import { difficulty } from '../../sim/empire/schema/difficulty.ts';
import type { Personality } from './profile.ts';

const { id: _, values, research, ...scalars } = difficulty.personalities.element.shape;

const inGroup = <Field>(group: string, fields: Record<string, Field>): [string, Field][] =>
  Object.entries(fields).map(([name, field]) => [`${group}.${name}`, field]);

export const WEIGHT_OPTIONS: Record<string, OptionInfo> = Object.fromEntries(
  [...Object.entries(scalars), ...inGroup('values', values.shape), ...inGroup('research', research.shape)].map(
    ([name, { minValue, maxValue, format }]) => [
      name,
      { min: Number(minValue), max: Number(maxValue), integer: format === 'safeint' },
    ],
  ),
);

/** The personality with the weights that the options give. Without any, it is the same object, which keys a cache. */
export function withWeights(personality: Personality, options: PlayerOptions = {}): Personality {
  if (!Object.keys(options).some((name) => Object.hasOwn(WEIGHT_OPTIONS, name))) return personality;
  const overlaid = <Weights extends object>(weights: Weights, prefix: string): Weights =>
    Object.fromEntries(Object.entries(weights).map(([name, own]) => [name, options[prefix + name] ?? own])) as Weights;
  return {
    ...overlaid(personality, ''),
    values: overlaid(personality.values, 'values.'),
    research: overlaid(personality.research, 'research.'),
  };
}
