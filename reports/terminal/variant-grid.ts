import stringWidth from 'string-width';
import { groupBy } from '../../analysis/findings/evidence.ts';
import type { GateResult } from '../../analysis/results.ts';
import { formatName, formatThreshold, formatValue } from '../figures.ts';
import { type Style, wrap } from './style.ts';
import { formatTable, type TableCell } from './table.ts';
import { markedCell } from './verdict.ts';

const NARROWEST_COLUMN = 12;
const MOST_VARIANTS_NAMED = 4;

/** Splits gates into as many tables as the terminal's width calls for. */
function inWidth(gates: GateResult[][], firstColumn: number, { columns }: Style): GateResult[][][] {
  const tables: GateResult[][][] = [];
  let used = Infinity;
  for (const gate of gates) {
    const width = 2 + Math.max(NARROWEST_COLUMN, stringWidth(formatName(gate[0])));
    if (used + width > columns) {
      tables.push([]);
      used = firstColumn;
    }
    tables[tables.length - 1].push(gate);
    used += width;
  }
  return tables;
}

/** Each gate's first note, and the variants that have it. A variant's own counts would only repeat it. */
export function sharedNotes(results: readonly GateResult[], style: Style): string[] {
  const noted = results.filter(({ notes }) => notes.length > 0);
  const alike = groupBy(noted, (result) => `${formatName(result)}\n${result.notes[0].replace(/[\d,.]*\d/g, '')}`);
  return [...alike.values()].flatMap(([first, ...others]) => {
    const named = others
      .slice(0, MOST_VARIANTS_NAMED)
      .map(({ variant }) => variant)
      .join('; ');
    const more = others.length > MOST_VARIANTS_NAMED ? ` and ${others.length - MOST_VARIANTS_NAMED} more` : '';
    const likewise = others.length > 0 ? ` Likewise in ${named}${more}.` : '';
    const text = `${formatName(first)}, in ${first.variant}: ${first.notes.join(' ')}${likewise}`;
    return wrap(text, 4, style).map(style.colors.dim);
  });
}

/** Variants down and gates across. */
export function variantGrid(results: readonly GateResult[], title: string, style: Style): string[] {
  const variants = [...new Set(results.map(({ variant }) => variant))];
  const firstColumn = Math.max(...variants.map((variant) => stringWidth(variant)));
  const dim = (text: string): TableCell => ({ text, paint: style.colors.dim });
  const cell = (result: GateResult | undefined): TableCell =>
    result ? markedCell(result.verdict, formatValue(result), style) : '';
  const tables = inWidth([...groupBy(results, formatName).values()], firstColumn, style).map((gates) =>
    formatTable(
      [{ title }, ...gates.map(([first]) => ({ title: formatName(first) }))],
      [
        ['', ...gates.map(([first]) => dim(formatThreshold(first)))],
        ...variants.map((name) => [name, ...gates.map((gate) => cell(gate.find(({ variant }) => variant === name)))]),
      ],
      style,
    ),
  );
  return [...tables.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines])), ...sharedNotes(results, style)];
}
