import { Random } from '../../sim/core/random.ts';

/** Every number, text, boolean and null in a value, by its path, such as "state.hands[1][0]". */
export function leavesOf(
  value: unknown,
  path = 'state',
  leaves = new Map<string, unknown>(),
  above: unknown[] = [],
): Map<string, unknown> {
  if (typeof value === 'function' || value instanceof Random || above.includes(value)) return leaves;
  if (typeof value !== 'object' || value === null) return leaves.set(path, value);
  above.push(value);
  for (const [key, part] of Object.entries(value instanceof Map || value instanceof Set ? [...value] : value)) {
    leavesOf(part, /^\d+$/.test(key) ? `${path}[${key}]` : `${path}.${key}`, leaves, above);
  }
  above.pop();
  return leaves;
}
