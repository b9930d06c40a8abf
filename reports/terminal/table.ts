import { type Cell, type Plot, type Row, richCell, type TableBlock } from '../blocks.ts';
import { inkOf, markOf, plain, type Style } from './style.ts';
import { widthOf, wrap, wrapName } from './wrap.ts';

const GAP = '  ';
const STRIP = { widest: 33, narrowest: 15 };
/** A column of text is never squeezed below this. */
const NARROWEST = 22;
/** The first column of a grid that has to be split. */
const WIDEST_GRID_NAME = 44;
const TONES = { strong: 'bold', quiet: 'dim', warning: 'yellow', high: 'cyan', low: 'magenta' } as const;

interface Inked {
  text: string;
  width: number;
  paint?(text: string): string;
  plot?: Plot;
}

/** A column's cells, from the heading down. */
interface Laid {
  cells: Inked[];
  width: number;
  right?: boolean;
  /** Set when it has interval cells. */
  strip: number;
}

function inked(cell: Cell, style: Style): Inked {
  const { text: own, tone, verdict, aside, plot } = richCell(cell);
  const text = plain(`${verdict ? `${markOf(verdict)} ` : ''}${own}${aside ? ` (${aside})` : ''}`);
  const paint = verdict ? inkOf(verdict, style) : tone && tone !== 'code' ? style.colors[TONES[tone]] : undefined;
  return { text, width: widthOf(text), paint, plot };
}

function strip({ at, from, to, rules, clear }: Plot, width: number, { colors }: Style): string {
  const column = (place: number): number => Math.round(place * (width - 1));
  const cells = new Array<string>(width).fill(' ').fill('─', column(from ?? 0), column(to ?? 1) + 1);
  // An end that is not known runs to the edge, dotted.
  if (from === null) cells.fill('┄', 0, column(at));
  if (to === null) cells.fill('┄', column(at));
  for (const rule of new Set(rules.map(column))) cells[rule] = cells[rule] === ' ' ? '│' : '┼';
  cells[column(at)] = '●';
  const paint = clear === undefined ? String : clear ? colors.cyan : colors.dim;
  return paint(cells.join(''));
}

const roomOf = ({ width, strip }: Laid): number => width + GAP.length + (strip && strip + GAP.length);
const excessOf = (columns: readonly Laid[], { width }: Style): number =>
  columns.reduce((used, column) => used + roomOf(column), -GAP.length) - width;

/** Makes a table fit, as far as it can: first by shorter strips, then by wrapping the widest text. */
function squeeze(columns: Laid[], style: Style): void {
  for (const column of columns.filter(({ strip }) => strip > 0)) {
    column.strip = Math.min(column.strip, Math.max(STRIP.narrowest, column.strip - excessOf(columns, style)));
  }
  for (let excess = excessOf(columns, style); excess > 0; excess--) {
    const widest = columns.reduce((most, column) => (column.width > most.width ? column : most));
    if (widest.width <= NARROWEST) return;
    widest.width--;
  }
}

/** A grid's columns, as tables that each fit and begin with those that name the rows. */
function split(columns: Laid[], naming: number, style: Style): Laid[][] {
  if (excessOf(columns, style) <= 0) return [columns];
  const [names, others] = [columns.slice(0, naming), columns.slice(naming)];
  for (const column of names) column.width = Math.min(column.width, naming > 1 ? NARROWEST : WIDEST_GRID_NAME);
  const tables = [[...names]];
  for (const column of others) {
    column.width = Math.min(column.width, NARROWEST);
    const last = tables[tables.length - 1];
    if (last.length > naming && excessOf([...last, column], style) > 0) tables.push([...names, column]);
    else last.push(column);
  }
  return tables;
}

function linesOf(columns: readonly Laid[], row: number, style: Style): string[] {
  const wrapped = columns.map(({ cells, width }) =>
    cells[row].width > width ? wrapName(cells[row].text, width) : [cells[row].text],
  );
  return Array.from({ length: Math.max(...wrapped.map(({ length }) => length)) }, (_, line) =>
    columns
      .map(({ cells, width, right, strip: room }, index) => {
        const { paint, plot, text: whole, width: own } = cells[row];
        const text = wrapped[index][line] ?? '';
        const padding = ' '.repeat(Math.max(0, width - (text === whole ? own : widthOf(text))));
        const shown = text && paint ? paint(text) : text;
        const drawn = room === 0 ? '' : GAP + (plot && line === 0 ? strip(plot, room, style) : ' '.repeat(room));
        return (right ? padding + shown : shown + padding) + drawn;
      })
      .join(GAP)
      .trimEnd(),
  );
}

/** Says that something was left to `--all`. */
export const leftOut = (what: string, style: Style, indent = 0): string[] =>
  wrap(`… ${what}. See --all.`, indent, style).map(style.colors.dim);

export function drawTable({ columns, rows: all, more, grid, verbatim }: TableBlock, style: Style): string[] {
  const rows = all.filter(({ minor }) => style.all || !minor);
  const rest = rows.length < all.length ? leftOut(more ?? `${all.length - rows.length} more`, style) : [];
  if (rows.length === 0 && all.length > 0) return rest;
  const hasAsides = columns.some(({ aside }) => aside);
  const laid = columns.map(({ title, aside = '', numeric }, index): Laid => {
    const heading = (hasAsides ? [title, aside] : [title]).map((text): Cell => ({ text, tone: 'quiet' }));
    const cells = [...heading, ...rows.map((row) => row.cells[index])].map((cell) => inked(cell, style));
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.width), 0);
    return { cells, width, right: numeric, strip: cells.some(({ plot }) => plot) ? STRIP.widest : 0 };
  });
  if (!verbatim && !grid) squeeze(laid, style);
  const body: Partial<Row>[] = [...(hasAsides ? [{}, {}] : [{}]), ...rows];
  const tables = (grid ? split(laid, grid, style) : [laid]).map((part) =>
    body.flatMap((row, index) => [
      ...(row.opensGroup && row !== rows[0] ? [''] : []),
      ...linesOf(part, index, style),
      ...(row.note ? wrap(row.note, 4, style).map(style.colors.dim) : []),
    ]),
  );
  return [...tables.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines])), ...rest];
}
