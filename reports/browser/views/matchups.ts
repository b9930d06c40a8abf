import type { WinMatrix, WinRate } from '../../../analysis/metagame/matrix.ts';
import { counted } from '../../../analysis/wording.ts';
import { amount, figure, percent } from '../charts/chart.ts';
import { FOREST_LEGEND, forestChart } from '../charts/forest.ts';
import { type GridCell, gridChart, ROOMY_COLUMNS } from '../charts/grid.ts';
import { box } from '../dom.ts';
import { isLong } from '../labels.ts';
import { seatColor, tint } from '../theme.ts';

const LEANS = { strong: '▲', weak: '▼' };
const [AHEAD, BEHIND] = [seatColor(0), seatColor(1)];
/** This far from even, a cell has its full colour. */
const FULL_LEAN = 0.35;
const BOUNDS = { lower: '≥', upper: '≤' };
const MOST_BESIDE_OVERALL = 6;

function describe({ value, bound, interval: [low, high], games, capped }: WinRate): string {
  const stopped = capped > 0 ? `, ${amount(capped)} of them capped` : '';
  return `${spell(value, bound)} (${percent(low)} to ${percent(high)}) over ${counted(games, 'game')}${stopped}`;
}

const spell = (value: number | null, bound?: WinRate['bound'], unit = '%'): string =>
  value === null ? '–' : `${bound ? BOUNDS[bound] : ''}${Math.round(value * 100)}${unit}`;
const shadeOf = (lead: number): string => tint(lead >= 0 ? AHEAD : BEHIND, Math.min(1, Math.abs(lead) / FULL_LEAN));

export function matchupsView({ option, values, cells, overall, even }: WinMatrix): HTMLElement {
  const lead = (rate: number | null): number | null => (rate === null ? null : rate - even);
  const unit = values.length > ROOMY_COLUMNS ? '' : '%';
  const grid = cells.map(
    (cell): GridCell => ({
      row: values.indexOf(cell.name),
      column: values.indexOf(cell.opponent),
      color: shadeOf(lead(cell.value) ?? 0),
      text: `${cell.lean ? LEANS[cell.lean] : ''}${spell(cell.value, cell.bound, unit)}${cell.capped > 0 ? '*' : ''}`,
      tip: `${cell.name} against ${cell.opponent}\n${describe(cell)}`,
    }),
  );
  const field = overall
    .toSorted((a, b) => (b.value ?? 0) - (a.value ?? 0))
    .map((rate) => ({
      label: rate.name,
      value: lead(rate.value),
      interval: [lead(rate.interval[0]), lead(rate.interval[1])] as WinRate['interval'],
      clear: rate.lean !== undefined,
      figure: spell(rate.value, rate.bound),
      tip: `${rate.name}\n${describe(rate)}`,
    }));
  return box(
    values.length > MOST_BESIDE_OVERALL || values.some(isLong) ? 'stack' : 'columns wide',
    figure(
      {
        title: `Who beats whom, by ${option}`,
        note: `The row's share of the points, in per cent. ▲ and ▼ differ from ${percent(even)} by more than chance.${cells.some(({ capped }) => capped > 0) ? ' * marks those with capped games.' : ''}`,
        legend: [-1, -0.5, 0, 0.5, 1]
          .map((step) => step * FULL_LEAN)
          .filter((offset) => even + offset >= 0)
          .map((offset) => ({ name: spell(even + offset), color: shadeOf(offset) })),
      },
      gridChart({ label: 'Win matrix', rows: values, cells: grid }),
    ),
    figure(
      {
        title: 'Against the field',
        note: `How far each lies from ${percent(even)}. “Beyond chance” allows for the number of rates.`,
        legend: FOREST_LEGEND,
      },
      forestChart(field, true),
    ),
  );
}
