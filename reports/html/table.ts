import { type Cell, type Plot, type Row, richCell, type TableBlock } from '../blocks.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, stamp } from './parts.ts';

// The browser draws a table again with this code, when it is sorted, searched or unfolded.

/** The rows that a page starts with, and that each press of "Show" adds. */
export const ROWS_AT_ONCE = 200;
/** In bytes, which count a wide character for more. */
const LONGEST_UNBROKEN = 24;
const ROWS_WORTH_A_SEARCH = 30;

/** How the reader has asked to see a table. */
export interface TableView {
  rows: readonly Row[];
  shown: number;
  sorted?: { column: number; descending: boolean };
}

export function firstView({ rows }: TableBlock): TableView {
  const major = rows.filter(({ minor }) => !minor);
  // A table that is minor throughout is already behind a fold.
  const shown = Math.min(ROWS_AT_ONCE, major.length || rows.length);
  return { rows: [...major, ...rows.filter(({ minor }) => minor)], shown };
}

/** Whether the browser needs its data. */
export const isLive = (table: TableBlock): boolean =>
  Boolean(table.sortable) || firstView(table).shown < table.rows.length;

function drawPlot({ at, from, to, rules, clear }: Plot): Markup {
  const x = (place: number): string => `${Math.round(place * 1000) / 10}%`;
  return html`<svg class="plot ${clear === false && 'chance'}" height="16" aria-hidden="true">${rules.map(
    (rule) => html`<line class="rule" x1="${x(rule)}" x2="${x(rule)}" y1="-10" y2="26"/>`,
  )}<line x1="${x(from ?? 0)}" x2="${x(to ?? 1)}" y1="8" y2="8"/><circle cx="${x(at)}" cy="8" r="4"/></svg>`;
}

function drawCell(cell: Cell): Content {
  const { text, tone, verdict, aside, plot } = richCell(cell);
  const words =
    tone === 'code' ? html`<code>${text}</code>` : tone ? html`<span class="${tone}-text">${text}</span>` : text;
  const marked = !verdict ? words : text === verdict ? badge(verdict) : html`${stamp(verdict)} ${words}`;
  if (plot) return html`<span class="plotted"><span>${marked}</span>${drawPlot(plot)}</span>`;
  return html`${marked}${aside && html` <small>${aside}</small>`}`;
}

/** Figures stay on one line, and names may wrap. */
function kindOf(cell: Cell, numeric?: boolean): string {
  const { text, verdict, plot } = richCell(cell);
  return numeric
    ? 'number'
    : verdict || plot || new TextEncoder().encode(text).length <= LONGEST_UNBROKEN
      ? 'text whole'
      : 'text';
}

/** The table itself, and what says how much of it is shown. */
export function drawRows(table: TableBlock, { rows, shown, sorted }: TableView): Markup {
  const { title, columns, sortable, more } = table;
  const heads = columns.map(({ title: words, aside, numeric }, index) => {
    const order = sorted?.column === index && (sorted.descending ? 'descending' : 'ascending');
    const label = sortable && words ? html`<button type="button" data-sort="${index}">${words}</button>` : words;
    return html`<th scope="col" class="${numeric ? 'number' : kindOf(words)}"${order && html` aria-sort="${order}"`}>${label}${aside && html`<small>${aside}</small>`}</th>`;
  });
  const drawRow = ({ cells, note, opensGroup }: Row): Markup =>
    html`<tr${opensGroup && html` class="opens"`}>${cells.map((cell, index) => {
      const kind = kindOf(cell, columns[index].numeric);
      return index === 0
        ? html`<th scope="row" class="${kind}">${drawCell(cell)}</th>`
        : html`<td class="${kind}">${drawCell(cell)}</td>`;
    })}</tr>${note && html`<tr class="noted"><td colspan="${cells.length}">${note}</td></tr>`}`;
  const rest = rows.slice(shown);
  const areMinor = rest.length === table.rows.filter(({ minor }) => minor).length && rest.every(({ minor }) => minor);
  const status =
    areMinor && more ? more : `${shown.toLocaleString('en-US')} of ${rows.length.toLocaleString('en-US')} rows`;
  return html`<div class="scroller" tabindex="0" role="region" aria-label="${title}"><table>
    <thead><tr>${heads}</tr></thead><tbody>${rows.slice(0, shown).map(drawRow)}</tbody>
  </table></div>${
    rest.length > 0 &&
    html`<div class="foot"><span role="status">${status}</span><button type="button" data-more>Show ${rest.length > ROWS_AT_ONCE ? `${ROWS_AT_ONCE} more` : 'all'}</button></div>`
  }${rows.length === 0 && html`<div class="foot"><span role="status">No rows</span></div>`}`;
}

/** @param id Its place among the page's live tables. */
export function drawTable(table: TableBlock, id?: number): Markup {
  const search =
    table.sortable &&
    table.rows.length > ROWS_WORTH_A_SEARCH &&
    html`<div class="finder"><input type="search" placeholder="Search" aria-label="Search ${table.title}"></div>`;
  return html`<div class="card flush blocks ${table.grid === 1 && 'grid-table'}"${id !== undefined && html` data-table="${id}" aria-busy="true"`}>${search}<div data-rows>${drawRows(table, firstView(table))}</div></div>`;
}
