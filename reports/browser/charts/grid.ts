import { color } from '../theme.ts';
import { type Design, labelsParameter, quantity, tooltip } from './chart.ts';
import { rowChannel } from './rows.ts';

export interface GridCell {
  row: number;
  column: number;
  ink: string;
  /** From 0 to 1. */
  strength: number;
  text: string;
  tip: string;
}

export interface Grid {
  rows: readonly string[];
  columns: readonly string[];
  cells: readonly GridCell[];
}

const LEAST_WIDTH_FOR_TEXT = 40;
const LETTER_WIDTH = 7;
/** Pale enough at its strongest for the text on it to be read. */
const OPACITY = { least: 0.07, most: 0.55 };

/** A heat map of named rows and columns, with each cell's figure on it where there is room. */
export function gridChart({ rows, columns, cells }: Grid): Design {
  const values = cells.map((cell) => ({
    ...cell,
    strength: OPACITY.least + cell.strength * (OPACITY.most - OPACITY.least),
  }));
  const longest = (names: readonly string[]): number => LETTER_WIDTH * Math.max(...names.map(({ length }) => length));
  return (width) => {
    const cellWidth = (width - Math.min(longest(rows), width * 0.4)) / columns.length;
    const isSlanted = longest(columns) > cellWidth;
    const x = {
      field: 'column',
      type: 'ordinal',
      title: null,
      scale: { domain: columns.map((_, column) => column) },
      axis: {
        orient: 'top',
        domain: false,
        ticks: false,
        labelExpr: 'columns[datum.value]',
        labelAngle: isSlanted ? -50 : 0,
        labelLimit: 110,
        labelOverlap: false,
        labelFontSize: 12,
        labelColor: color('ink'),
        labelPadding: 6,
      },
    } as const;
    const y = { ...rowChannel(width), scale: { domain: rows.map((_, row) => row) } };
    return {
      height: rows.length * Math.max(20, Math.min(40, cellWidth, 420 / rows.length)),
      params: [labelsParameter(rows), labelsParameter(columns, 'columns')],
      data: { values },
      layer: [
        {
          mark: { type: 'rect', stroke: color('surface'), strokeWidth: 3, cornerRadius: 5 },
          encoding: {
            x,
            y,
            fill: { field: 'ink', type: 'nominal', scale: null },
            fillOpacity: { ...quantity('strength'), scale: null },
            tooltip,
          },
        },
        {
          mark: {
            type: 'text',
            fontWeight: 500,
            opacity: Number(cellWidth >= LEAST_WIDTH_FOR_TEXT),
            fontSize: cellWidth < 56 ? 10 : 12,
          },
          encoding: { x, y, text: { field: 'text' }, tooltip },
        },
      ],
    };
  };
}
