import type { MatchLine, MatchTable } from '../../../analysis/dashboard/data.ts';
import { groupBy } from '../../../analysis/group-by.ts';
import { type Content, html } from '../../html/markup.ts';
import { badge, icon } from '../../html/parts.ts';
import { describeWinners } from '../../replay-wording.ts';
import { amount, swatch } from '../charts/chart.ts';
import { chooser, fill, find, make, onClick } from '../dom.ts';
import { wrapping } from '../labels.ts';
import { seatColor } from '../theme.ts';

const PAGE_ROWS = 20;

interface MatchColumn {
  title: string;
  numeric?: boolean;
  /** What it sorts and is searched by. */
  key(line: MatchLine): number | string | null;
  cell?(line: MatchLine): Content;
}

const formatLength = ({ turns, openEnded }: MatchLine): string => `${openEnded ? '≥ ' : ''}${amount(turns)}`;

const NO_WINNER = { won: '', lost: 'none: lost', draw: 'none: a draw', unknown: 'not known' };

function winnerCell({ outcome, winners, seats }: MatchLine): Content {
  if (winners.length !== 1)
    return winners.length > 0 ? describeWinners(winners) : html`<small>${NO_WINNER[outcome]}</small>`;
  return html`${swatch({ color: seatColor(winners[0]) })}seat ${winners[0]} <small>${seats[winners[0]]}</small>`;
}

/** The columns of the table of matches. One that would be the same in every row is left out. */
function matchColumns(
  { columns, lines }: MatchTable,
  withReplay: ReadonlySet<number>,
  charted: ReadonlySet<number>,
): MatchColumn[] {
  const varies = (column: MatchColumn): MatchColumn[] =>
    lines.some((line) => column.key(line) !== column.key(lines[0])) ? [column] : [];
  const causes: MatchColumn = {
    title: 'Behind',
    key: ({ behind }) => behind.join(', ') || null,
    cell: ({ behind }) => behind.map((name) => html`<span class="tag">${name}</span> `),
  };
  return [
    {
      title: 'Seed',
      key: ({ seed }) => seed,
      cell: ({ id, seed }) =>
        html`<button type="button" class="link ${!charted.has(id) && 'bare'}" aria-label="Open seed ${seed}${withReplay.has(id) && ', with a replay'}">${seed}${withReplay.has(id) && icon('play')}</button>`,
    },
    ...varies({ title: 'Variant', key: ({ variant }) => variant }),
    ...varies({ title: 'Rotation', numeric: true, key: ({ rotation }) => rotation }),
    {
      title: 'Winner',
      key: ({ outcome, winners, seats }) =>
        winners.map((seat) => `seat ${seat} ${seats[seat]}`).join(', ') || NO_WINNER[outcome],
      cell: winnerCell,
    },
    {
      title: 'Ending',
      key: ({ reason }) => reason,
      cell: ({ reason, error }) => (error === undefined ? reason : badge('error')),
    },
    { title: 'Turns', numeric: true, key: ({ turns }) => turns, cell: formatLength },
    ...columns.map(
      (title, index): MatchColumn => ({
        title,
        numeric: !lines.some(({ values }) => typeof values[index] === 'string'),
        key: ({ values }) => values[index] ?? null,
      }),
    ),
    ...(lines.some(({ behind }) => behind.length > 0) ? [causes] : []),
  ];
}

interface Filter {
  name: string;
  keeps(line: MatchLine): boolean;
  /** Follows the count of what it keeps, when the batch has more. */
  remark?: string;
}

function filtersOf(
  { lines, behind }: MatchTable,
  withReplay: ReadonlySet<number>,
  charted: ReadonlySet<number>,
): Filter[] {
  const causes = behind.map(({ gate, count }): Filter => {
    const keeps = (line: MatchLine): boolean => line.behind.includes(gate);
    const name = `behind ${gate}`;
    if (count === null) return { name, keeps, remark: ': only those that the gate names' };
    const remark = count > lines.filter(keeps).length ? ` listed here. The batch has ${amount(count)}.` : '';
    return { name: `${name} (${amount(count)})`, keeps, remark };
  });
  const by = (title: string, keyOf: (line: MatchLine) => string): Filter[] => {
    const values = [...groupBy(lines, keyOf).keys()];
    return values.length > 1
      ? values.map((value) => ({ name: `${title}: ${value}`, keeps: (line) => keyOf(line) === value }))
      : [];
  };
  const among = (name: string, ids: ReadonlySet<number>): Filter[] =>
    ids.size > 0 && ids.size < lines.length ? [{ name, keeps: ({ id }) => ids.has(id) }] : [];
  return [
    { name: 'all matches', keeps: () => true },
    ...causes,
    ...among('with a replay', withReplay),
    ...among('with charts', charted),
    ...by('variant', ({ variant }) => variant),
    ...by('ending', ({ reason }) => reason),
  ];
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
      html`<td class="${kindOf(column)}">${wrapping(column.key(line), column.cell ? column.cell(line) : plainCell(column.key(line)))}</td>`,
  );
  return html`<tr data-match="${line.id}">${cells}</tr>`;
}

/** @param withReplay The matches with a replay. @param charted Those with charts. */
export function matchesView(
  table: MatchTable,
  withReplay: ReadonlySet<number>,
  charted: ReadonlySet<number>,
  controls: HTMLElement,
): HTMLElement {
  const columns = matchColumns(table, withReplay, charted);
  const filters = filtersOf(table, withReplay, charted);
  const hints = [
    withReplay.size > 0 && html`${icon('play')} has a replay`,
    table.lines.some(({ id }) => !charted.has(id)) && 'A grey seed has no charts',
  ];
  const state = { query: '', filter: 0, column: 0, direction: 1, page: 0 };
  const view = make(html`<div class="card flush matches">
    <div class="scroller"><table aria-label="Matches">
      <thead><tr>${columns.map((column, index) => html`<th scope="col" class="${kindOf(column)}"><button type="button" data-sort="${index}">${wrapping(column.title)}</button></th>`)}</tr></thead>
      <tbody></tbody>
    </table></div>
    <div class="foot"><span role="status"></span><small>${hints.filter(Boolean).map((hint) => html`<span>${hint}</span>`)}</small><button type="button" data-page="-1">Previous</button><button type="button" data-page="1">Next</button></div>
  </div>`);

  const draw = (change: Partial<typeof state>): void => {
    const { query, filter, column, direction, page } = Object.assign(state, { page: 0 }, change);
    const lines = table.lines
      .filter((line) => filters[filter].keeps(line) && isFound(line, columns, query))
      .sort(compareBy(columns[column], direction));
    const [start, end] = [page * PAGE_ROWS, Math.min(lines.length, (page + 1) * PAGE_ROWS)];
    fill(
      find(view, 'tbody'),
      lines.slice(start, end).map((line) => rowOf(line, columns)),
    );
    const range =
      lines.length > 0 ? `${amount(start + 1)} to ${amount(end)} of ${amount(lines.length)}` : 'No match fits';
    find(view, '[role=status]').textContent = range + (filters[filter].remark ?? '');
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
      filters.map(({ name }) => name),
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
