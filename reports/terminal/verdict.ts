import type { BatchVerdict } from '../../analysis/results.ts';
import type { Style } from './style.ts';

const MARKS = { pass: '✓', fail: '✗', inconclusive: '?', error: '!' } as const;
export const INKS = { pass: 'green', fail: 'red', inconclusive: 'yellow', error: 'red' } as const;

interface PaintedCell {
  text: string;
  paint(text: string): string;
}

/** Some text behind a verdict's mark, in its colour. */
export function markedCell(verdict: BatchVerdict, text: string, { colors }: Style): PaintedCell {
  return { text: `${MARKS[verdict]} ${text}`, paint: colors[INKS[verdict]] };
}

export function verdictCell(verdict: BatchVerdict, style: Style): PaintedCell {
  return markedCell(verdict, verdict, style);
}

export function closingLine(verdict: BatchVerdict, sentence: string, { colors }: Style): string {
  return `${colors.bold(colors[INKS[verdict]](verdict.toUpperCase()))}  ${sentence}`;
}
