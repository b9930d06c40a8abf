import type { MatchLine, MatchTable } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { amount } from '../charts/chart.ts';
import { chooser, fill, find, make, onClick } from '../dom.ts';
import { type MatchColumn, matchColumns } from './match-columns.ts';

const PAGE_ROWS = 20;

type Filter = [name: string, keeps: (line: MatchLine) => boolean];

function filtersOf(lines: readonly MatchLine[], filmed: ReadonlySet<number>, told: ReadonlySet<number>): Filter[] {
  const distinct = (values: string[]): string[] => [...new Set(values)].slice(0, 50);
  const narrowing: Filter[] = [
    ...distinct(lines.flatMap(({ behind }) => behind)).map(
      (name): Filter => [`behind ${name}`, ({ behind }) => behind.includes(name)],
    ),
    ...distinct(lines.map(({ reason }) => reason)).map(
      (name): Filter => [`ending: ${name}`, ({ reason }) => reason === name],
    ),
    ...distinct(lines.map(({ variant }) => variant)).map(
      (name): Filter => [`variant: ${name}`, ({ variant }) => variant === name],
    ),
    ['with a replay', ({ id }) => filmed.has(id)],
    ['with charts', ({ id }) => told.has(id)],
  ];
  return [['all matches', () => true], ...narrowing.filter(([, keeps]) => lines.some(keeps) && !lines.every(keeps))];
}

/** A number finds that seed. Each word must be somewhere in the row. */
function isFound(line: MatchLine, columns: readonly MatchColumn[], query: string): boolean {
  if (query === '') return true;
  if (/^\d+$/.test(query)) return line.seed === Number(query);
  const text = [...columns.map(({ key }) => key(line)), line.error].join(' ').toLowerCase();
  return query.split(/\s+(?!\d)/).every((word) => text.includes(word));
}

/** Missing values go last, whichever way the rest run. */
function compareBy({ key }: MatchColumn, direction: number): (a: MatchLine, b: MatchLine) => number {
  return (a, b) => {
    const [x, y] = [key(a), key(b)];
    if (x === null || y === null) return Number(x === null) - Number(y === null);
    return x === y ? 0 : x < y ? -direction : direction;
  };
}

const kindOf = ({ numeric }: MatchColumn): string => (numeric ? 'number' : 'text');

function rowOf(line: MatchLine, columns: readonly MatchColumn[]): Content {
  const plainCell = (value: number | string | null): string => (typeof value === 'string' ? value : amount(value));
  const cells = columns.map(
    (column) =>
      html`<td class="${kindOf(column)}">${column.cell ? column.cell(line) : plainCell(column.key(line))}</td>`,
  );
  return html`<tr data-match="${line.id}">${cells}</tr>`;
}

/** @param filmed The matches with a replay. @param told Those with charts. */
export function matchesView(
  table: MatchTable,
  filmed: ReadonlySet<number>,
  told: ReadonlySet<number>,
  controls: HTMLElement,
): HTMLElement {
  const columns = matchColumns(table, filmed);
  const filters = filtersOf(table.lines, filmed, told);
  const state = { query: '', filter: 0, column: 0, direction: 1, page: 0 };
  const view = make(html`<div class="card flush matches">
    <div class="scroller"><table aria-label="Matches">
      <thead><tr>${columns.map((column, index) => html`<th scope="col" class="${kindOf(column)}"><button type="button" data-sort="${index}">${column.title}</button></th>`)}</tr></thead>
      <tbody></tbody>
    </table></div>
    <div class="foot"><span role="status"></span><button type="button" data-page="-1">Previous</button><button type="button" data-page="1">Next</button></div>
  </div>`);

  const draw = (change: Partial<typeof state>): void => {
    const { query, filter, column, direction, page } = Object.assign(state, { page: 0 }, change);
    const lines = table.lines
      .filter((line) => filters[filter][1](line) && isFound(line, columns, query))
      .sort(compareBy(columns[column], direction));
    const [start, end] = [page * PAGE_ROWS, Math.min(lines.length, (page + 1) * PAGE_ROWS)];
    fill(
      find(view, 'tbody'),
      lines.slice(start, end).map((line) => rowOf(line, columns)),
    );
    find(view, '[role=status]').textContent =
      lines.length > 0 ? `${amount(start + 1)} to ${amount(end)} of ${amount(lines.length)}` : 'No match fits';
    view.querySelectorAll('th').forEach((head, index) => {
      head.ariaSort = index !== column ? null : direction > 0 ? 'ascending' : 'descending';
    });
    view.querySelectorAll<HTMLButtonElement>('[data-page]').forEach((button, index) => {
      button.hidden = lines.length <= PAGE_ROWS;
      button.disabled = [start === 0, end === lines.length][index];
    });
  };

  const search = make<HTMLInputElement>(
    html`<input type="search" aria-label="Search matches" placeholder="Seed or text">`,
  );
  search.addEventListener('input', () => draw({ query: search.value.trim().toLowerCase() }));
  controls.append(
    search,
    chooser(
      'Show',
      filters.map(([name]) => name),
      (filter) => draw({ filter }),
    ),
  );
  onClick(view, '[data-page]', ({ dataset }) => draw({ page: state.page + Number(dataset.page) }));
  onClick(view, '[data-sort]', ({ dataset }) => {
    const column = Number(dataset.sort);
    draw({ column, direction: column === state.column ? -state.direction : 1 });
  });
  draw({});
  return view;
}
