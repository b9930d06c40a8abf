import { z } from 'zod';

export const whole = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);
export const real = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max);

export const share = real(0, 1);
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
