import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../sim/core/input-error.ts';
import { encodingOf, explainFileFault } from '../../sim/core/text-file.ts';
import { LIMITS } from '../limits.ts';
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

/** Refuses a path that cannot be written, or that holds something other than a baseline. */
export function checkBaselinePath(path: string): void {
  if (path === '') throw new InputError('--save-baseline: the path is empty. Name a file.');
  try {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
    if (!existsSync(path) || statSync(path).size === 0) return;
    const bytes = statSync(path).size > LIMITS.baselineBytes ? Buffer.alloc(0) : readFileSync(path);
    if (new TextDecoder(encodingOf(bytes)).decode(bytes).includes('"autoplay_baseline"')) return;
  } catch (error) {
    throw explainFileFault(path, error);
  }
  throw new InputError(`${path}: this file is not a baseline, and was left alone. Pass another --save-baseline.`);
}

/** Replaces the file in one step, so that a failure leaves the old baseline whole. */
export function writeBaseline(path: string, baseline: BaselineFile): void {
  const text = `${layOut(baseline, 2)}\n`;
  const bytes = Buffer.byteLength(text);
  if (bytes > LIMITS.baselineBytes) {
    throw new InputError(
      `${path}: this baseline would hold ${bytes} bytes, and the limit is ${LIMITS.baselineBytes}. Use fewer seeds.`,
    );
  }
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw explainFileFault(path, error);
  }
}
