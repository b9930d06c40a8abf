import { type Chart, type ForestPanel, type Row, richCell, type TableBlock } from '../blocks.ts';
import { html } from '../html/markup.ts';
import { notes } from '../html/parts.ts';
import { drawRows, firstView, ROWS_AT_ONCE, type TableView } from '../html/table.ts';
import { figure } from './charts/chart.ts';
import { FOREST_LEGEND, forestChart } from './charts/forest.ts';
import { box, fill, find, make, onClick } from './dom.ts';
import { mount } from './mount.ts';
import { matchupsView } from './views/matchups.ts';
import { searchView } from './views/search.ts';
import { sweepView } from './views/sweep.ts';

/** With longer labels, two plots side by side would have no room for their axes. */
const LONGEST_LABEL_BESIDE = 40;

function forestView(panels: readonly ForestPanel[]): HTMLElement {
  const isWide = panels.some(({ rows }) => rows.some(({ label }) => label.length > LONGEST_LABEL_BESIDE));
  const figures = panels.map(({ title, note, isShare, rows, notes: remarks }) =>
    figure(
      { title, note, legend: FOREST_LEGEND },
      ...(rows.length > 0 ? [forestChart(rows, isShare)] : []),
      ...(remarks.length > 0 ? [make(html`${notes(remarks)}`)] : []),
    ),
  );
  return box(isWide ? 'stack' : 'columns wide', ...figures);
}

function chartView(chart: Chart, controls: HTMLElement): HTMLElement {
  switch (chart.type) {
    case 'forest':
      return forestView(chart.panels);
    case 'sweep':
      return sweepView(chart.sweep, controls);
    case 'matrix':
      return matchupsView(chart.matrix);
    case 'search':
      return searchView(chart.tune);
    case 'view':
      throw new Error(`The dashboard draws ${chart.name}.`);
  }
}

const { compare } = new Intl.Collator('en', { numeric: true });

/** A cell sorts by its `sort`, or else by its text. One with no value is last, either way. */
function sortRows(rows: readonly Row[], { column, descending }: NonNullable<TableView['sorted']>): Row[] {
  const keyOf = ({ cells }: Row): number | string | null => {
    const { sort, text } = richCell(cells[column]);
    return sort === undefined ? text.replace(/(?<=\d),(?=\d{3})/g, '') || null : sort;
  };
  return rows.toSorted((first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === 'number' && typeof b === 'number' ? a - b : compare(String(a), String(b));
    return descending ? -order : order;
  });
}

function enliven(card: HTMLElement, table: TableBlock): void {
  const first = firstView(table);
  const search = card.querySelector('input');
  let { shown, sorted } = first;
  const draw = (focus?: string): void => {
    const sought = search?.value.trim().toLowerCase() ?? '';
    const holds = ({ cells }: Row): boolean => cells.some((cell) => richCell(cell).text.toLowerCase().includes(sought));
    const found = first.rows.filter(holds);
    const { scrollLeft } = find(card, '.scroller');
    fill(find(card, '[data-rows]'), drawRows(table, { rows: sorted ? sortRows(found, sorted) : found, shown, sorted }));
    find(card, '.scroller').scrollLeft = scrollLeft;
    if (focus) (card.querySelector<HTMLElement>(focus) ?? find(card, '.scroller')).focus({ preventScroll: true });
  };
  onClick(card, '[data-sort]', ({ dataset }) => {
    const column = Number(dataset.sort);
    sorted = { column, descending: sorted?.column === column && !sorted.descending };
    draw(`[data-sort="${column}"]`);
  });
  onClick(card, '[data-more]', () => {
    shown += ROWS_AT_ONCE;
    draw('[data-more]');
  });
  search?.addEventListener('input', () => draw());
  card.removeAttribute('aria-busy');
}

export function mountBlocks(charts: readonly Chart[], tables: readonly TableBlock[]): void {
  for (const [id, chart] of charts.entries()) void mount(`chart-${id}`, (controls) => chartView(chart, controls));
  for (const [id, table] of tables.entries()) enliven(find(document, `[data-table="${id}"]`), table);
}
