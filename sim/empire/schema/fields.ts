import { z } from 'zod';

export const MAX_SEATS = 8;
export const MAX_TIER = 10;

// The ranges are chosen so that no mix of values overflows the 32-bit state.
export const whole = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);
export const real = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max);

export const share = real(0, 1);
export const price = whole(0, 1_000_000);
export const turns = whole(0, 10_000);
export const tier = whole(1, MAX_TIER);
export const id = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,59}$/, 'must be up to 60 lower-case letters, digits and underscores, a letter first');

/** An object with the same kind of value under each of some keys. */
export function keyed<Key extends string, Value extends z.ZodType>(
  keys: readonly Key[],
  value: Value,
): z.ZodObject<Record<Key, Value>, z.core.$strict> {
  return z.strictObject(Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>);
}
