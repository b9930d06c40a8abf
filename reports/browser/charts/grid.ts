import { html } from '../../html/markup.ts';
import { make } from '../dom.ts';
import { widthOf } from '../labels.ts';

export interface GridCell {
  row: number;
  column: number;
  color: string;
  text: string;
  tip: string;
}

export interface Grid {
  label: string;
  rows: readonly string[];
  /** Left out when they are the rows again. */
  columns?: readonly string[];
  cells: readonly GridCell[];
}

/** In pixels. Columns whose names would take more go by the numbers of their rows, as in a tournament's crosstable. */
const ROOM_FOR_NAMES = { each: 110, all: 900 };
export const ROOMY_COLUMNS = 12;

/** A heat map as a table, so that every cell has its figure. Where it is too wide it scrolls beside its rows' names. */
export function gridChart({ label, rows, columns, cells }: Grid): HTMLElement {
  const names = columns ?? rows;
  const widest = Math.max(...names.map(widthOf));
  const isNumbered = !columns && (widest > ROOM_FOR_NAMES.each || widest * names.length > ROOM_FOR_NAMES.all);
  const heads = names.map(
    (name, at) => html`<th scope="col" data-tip="${isNumbered && name}">${isNumbered ? at + 1 : name}</th>`,
  );
  const grid = make(html`<div class="scroller" tabindex="0" role="region" aria-label="${label}">
    <table class="heat ${names.length > ROOMY_COLUMNS && 'dense'}">
      <thead><tr><td></td>${heads}</tr></thead>
      <tbody>${rows.map((name, at) => html`<tr><th scope="row"><div>${isNumbered && html`<small>${at + 1}</small>`}<span>${name}</span></div></th>${names.map(() => html`<td></td>`)}</tr>`)}</tbody>
    </table>
  </div>`);
  const body = grid.querySelectorAll<HTMLTableRowElement>('tbody tr');
  for (const { row, column, color, text, tip } of cells) {
    const cell = body[row].cells[column + 1];
    cell.textContent = text;
    cell.dataset.tip = tip;
    cell.style.background = color;
  }
  return grid;
}
