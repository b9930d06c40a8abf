import type { BatchVerdict } from '../../analysis/results.ts';
import type { Style } from './style.ts';

const MARKS = { pass: '✓', fail: '✗', inconclusive: '?', error: '!' } as const;
export const INKS = { pass: 'green', fail: 'red', inconclusive: 'yellow', error: 'red' } as const;

export function verdictCell(verdict: BatchVerdict, { colors }: Style): { text: string; paint(text: string): string } {
  return { text: `${MARKS[verdict]} ${verdict}`, paint: colors[INKS[verdict]] };
}
