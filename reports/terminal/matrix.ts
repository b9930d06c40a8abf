import stringWidth from 'string-width';
import { percent } from '../../analysis/findings/phrases.ts';
import type { WinMatrix, WinRate } from '../../analysis/studies/results.ts';
import { formatInterval } from '../figures.ts';
import { type Style, wrap } from './style.ts';
import { formatTable, type TableCell } from './table.ts';

const LEANS = { strong: { mark: '▲', ink: 'cyan' }, weak: { mark: '▼', ink: 'magenta' } } as const;
const CELL_WIDTH = 6;
/** What the overall rate and its interval take. */
const OVERALL_WIDTH = 26;

function rateCell(rate: WinRate | undefined, { colors }: Style): TableCell {
  if (!rate || rate.value === null) return { text: '·', paint: colors.dim };
  if (!rate.lean) return percent(rate.value);
  const { mark, ink } = LEANS[rate.lean];
  return { text: `${mark} ${percent(rate.value)}`, paint: colors[ink] };
}

function legendOf({ cells, even }: WinMatrix): string {
  const seeds = cells.map(({ samples }) => samples);
  const [fewest, most] = [Math.min(...seeds), Math.max(...seeds)].map((count) => count.toLocaleString('en-US'));
  const capped = cells.some((cell) => cell.capped > 0);
  return [
    `How often each row wins against each column, over ${fewest === most ? most : `${fewest} to ${most}`} seeds.`,
    ...(even === 0.5 ? [`A draw${capped ? ' or a capped game' : ''} counts as half.`] : []),
    `▲ and ▼ differ from ${percent(even)} by more than chance.`,
  ].join(' ');
}

export function formatMatrix(matrix: WinMatrix, style: Style): string[] {
  const { option, values, cells, overall } = matrix;
  const widths = values.map((name) => 2 + Math.max(CELL_WIDTH, stringWidth(name)));
  const isNumbered =
    widths.reduce((total, width) => total + width, Math.max(...widths) + OVERALL_WIDTH) > style.columns;
  const table = formatTable(
    [
      { title: option },
      ...values.map((name, index) => ({ title: isNumbered ? String(index + 1) : name, right: true })),
      { title: 'overall', right: true },
      { title: '95% interval' },
    ],
    overall.map((own, index) => [
      isNumbered ? `${String(index + 1).padStart(2)} ${own.name}` : own.name,
      ...values.map((other) =>
        rateCell(
          cells.find(({ name, opponent }) => name === own.name && opponent === other),
          style,
        ),
      ),
      rateCell(own, style),
      formatInterval({ statistic: 'share', interval: own.interval }),
    ]),
    style,
  );
  return [...table, ...wrap(legendOf(matrix), 0, style).map(style.colors.dim)];
}
