import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import type { BaselineFile } from './format.ts';

/** JSON that is spread over lines down to `depth`, so that a diff shows one knob, gate or match to a line. */
function layOut(value: unknown, depth: number, indent = ''): string {
  if (depth === 0 || typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const lines = Array.isArray(value)
    ? value.map((item) => inner + layOut(item, depth - 1, inner))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => {
          const itemDepth = indent === '' && key === 'at_turn' ? depth : depth - 1;
          return `${inner}${JSON.stringify(key)}: ${layOut(item, itemDepth, inner)}`;
        });
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return lines.length === 0 ? open + close : `${open}\n${lines.join(',\n')}\n${indent}${close}`;
}

/** The text of the baseline file at `path`. */
export function formatBaseline(path: string, baseline: BaselineFile): string {
  const text = `${layOut(baseline, 2)}\n`;
  const bytes = Buffer.byteLength(text);
  if (bytes > LIMITS.baselineBytes) {
    throw new InputError(
      `${path}: this baseline would hold ${bytes} bytes, and the limit is ${LIMITS.baselineBytes}. Use fewer seeds.`,
    );
  }
  return text;
}
