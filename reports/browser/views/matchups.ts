import type { WinMatrix, WinRate } from '../../../analysis/studies/results.ts';
import { counted } from '../../../analysis/wording.ts';
import { figure, percent } from '../charts/chart.ts';
import { FOREST_LEGEND, forestChart } from '../charts/forest.ts';
import { type GridCell, gridChart } from '../charts/grid.ts';
import { box } from '../dom.ts';
import { seatColor } from '../theme.ts';

const LEANS = { strong: '▲ ', weak: '▼ ' };
const [AHEAD, BEHIND] = [seatColor(0), seatColor(1)];
/** This far from even, a cell has its full colour. */
const FULL_LEAN = 0.35;
const MOST_BESIDE_OVERALL = 6;

function describe({ value, interval: [low, high], games }: WinRate): string {
  return `${percent(value)} (${percent(low)} to ${percent(high)}) over ${counted(games, 'game')}`;
}

export function matchupsView({ option, values, cells, overall, even }: WinMatrix): HTMLElement {
  const lead = (rate: number | null): number | null => (rate === null ? null : rate - even);
  const grid = cells.map(
    (cell): GridCell => ({
      row: values.indexOf(cell.name),
      column: values.indexOf(cell.opponent),
      ink: (cell.value ?? even) >= even ? AHEAD : BEHIND,
      strength: Math.min(1, Math.abs(lead(cell.value) ?? 0) / FULL_LEAN),
      text: cell.value === null ? '–' : `${cell.lean ? LEANS[cell.lean] : ''}${Math.round(cell.value * 100)}%`,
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
      figure: percent(rate.value),
      tip: `${rate.name}\n${describe(rate)}`,
    }));
  return box(
    values.length > MOST_BESIDE_OVERALL ? 'stack' : 'columns wide',
    figure(
      {
        title: `Each ${option} against each other`,
        note: `The row's share of the points. ▲ and ▼ differ from ${percent(even)} by more than chance.`,
        legend: [
          { name: 'row ahead', color: AHEAD },
          { name: 'row behind', color: BEHIND },
        ],
      },
      gridChart({ rows: values, columns: values, cells: grid }),
    ),
    figure(
      {
        title: 'Against the field',
        note: `How far each lies from ${percent(even)}. Blue allows for the number of rates.`,
        legend: FOREST_LEGEND,
      },
      forestChart(field, '+.3~%'),
    ),
  );
}
