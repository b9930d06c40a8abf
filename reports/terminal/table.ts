import stringWidth from 'string-width';
import { plain, type Style } from './style.ts';

export interface TableColumn {
  title: string;
  right?: boolean;
}

export type TableCell = string | { text: string; paint(text: string): string };

const GAP = '  ';

/** Lays out a heading line, then one line per row. */
export function formatTable(
  columns: readonly TableColumn[],
  rows: readonly TableCell[][],
  { colors }: Style,
): string[] {
  const heading = columns.map(({ title }): TableCell => ({ text: title, paint: colors.dim }));
  const cells = [heading, ...rows].map((row) =>
    row.map((cell) => {
      const text = plain(typeof cell === 'string' ? cell : cell.text);
      return { width: stringWidth(text), shown: typeof cell === 'string' || !text ? text : cell.paint(text) };
    }),
  );
  const widths = columns.map((_, index) => cells.reduce((widest, row) => Math.max(widest, row[index].width), 0));
  return cells.map((row) =>
    row
      .map(({ width, shown }, index) => {
        const padding = ' '.repeat(widths[index] - width);
        return columns[index].right ? padding + shown : shown + padding;
      })
      .join(GAP)
      .trimEnd(),
  );
}
