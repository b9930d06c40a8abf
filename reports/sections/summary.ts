import stringWidth from 'string-width';
import { groupBy } from '../../analysis/group-by.ts';
import type { BatchResult, Figure } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import type { Cell, Section, TableBlock } from '../blocks.ts';
import { formatGames, formatInterval, formatName, formatValue } from '../figures.ts';
import { columns, section } from './parts.ts';

const MOST_VARIANTS_ACROSS = 4;
const LONGEST_TITLES = 70;
const MOST_ROWS = 32;

type Layout = Pick<TableBlock, 'columns' | 'grid' | 'sortable'> & { rows: Cell[][]; noun: string };

/** One figure, by variant. */
type Series = ReadonlyMap<string, Figure>;

const firstOf = (series: Series): Figure => series.values().next().value as Figure;
const valueCell = (figure?: Figure): Cell => (figure ? { text: formatValue(figure), sort: figure.value } : '');

function figuresDown(all: readonly Series[], variants: readonly string[]): Layout {
  const isAlone = variants.length === 1;
  const rows = all.map((series) => {
    const first = firstOf(series);
    const alone = isAlone ? [formatInterval(first), formatGames(first)] : [];
    return [formatName(first), first.statistic, ...variants.map((name) => valueCell(series.get(name))), ...alone];
  });
  const across = isAlone
    ? columns('value:', '95% interval', 'games:')
    : variants.map((title) => ({ title, numeric: true }));
  return { columns: [...columns('summary', ''), ...across], rows, grid: isAlone ? undefined : 2, noun: 'figure' };
}

function variantsDown(all: readonly Series[], variants: readonly string[]): Layout {
  const across = all.map(firstOf).map((first) => ({ title: formatName(first), aside: first.statistic, numeric: true }));
  const rows = variants.map((name) => [name, ...all.map((series) => valueCell(series.get(name)))]);
  return { columns: [...columns('summary'), ...across], rows, grid: 1, sortable: true, noun: 'variant' };
}

/** Beside gates, a summary of many variants is minor. Without gates it is the result. */
export function summarySection({ summary, gates }: BatchResult): Section | undefined {
  const variants = [...new Set(summary.map(({ variant }) => variant))];
  const all = [...groupBy(summary, formatName).values()].map(
    (own): Series => new Map(own.map((figure) => [figure.variant, figure])),
  );
  const isWide = variants.length > MOST_VARIANTS_ACROSS || stringWidth(variants.join('')) > LONGEST_TITLES;
  const isTall = variants.length > 1 && isWide && all.length <= Math.max(variants.length, MOST_VARIANTS_ACROSS);
  const { rows, noun, ...layout } = (isTall ? variantsDown : figuresDown)(all, variants);
  const room = isWide && variants.length > 1 && gates.length > 0 ? 0 : MOST_ROWS;
  return section({ id: 'summary', title: 'Summary' }, [
    summary.length > 0 && {
      kind: 'table',
      title: 'Summary',
      ...layout,
      rows: rows.map((cells, index) => ({ cells, minor: index >= room })),
      more:
        room > 0
          ? counted(rows.length - room, `more ${noun}`)
          : `The summary of ${counted(variants.length, 'variant')}`,
    },
  ]);
}
