import type { Interval } from '../../analysis/statistics/intervals.ts';

const WIDTH = 33;

interface Plotted {
  value: number | null;
  interval: Interval;
}

/** Draws values with their intervals on one shared scale, a line each, with a rule at every one of `marks`. */
export function strips(items: readonly Plotted[], marks: readonly number[]): string[] {
  const figures = [...marks, ...items.flatMap(({ value, interval }) => [value, ...interval])];
  const known = figures.filter((figure) => figure !== null);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const columnOf = (figure: number): number =>
    Math.round((most > least ? (figure - least) / (most - least) : 0.5) * (WIDTH - 1));
  return items.map(({ value, interval: [low, high] }) => {
    if (value === null) return '';
    const cells = new Array<string>(WIDTH).fill(' ');
    cells.fill('─', low === null ? 0 : columnOf(low), high === null ? WIDTH : columnOf(high) + 1);
    for (const column of new Set(marks.map(columnOf))) cells[column] = cells[column] === '─' ? '┼' : '│';
    cells[columnOf(value)] = '●';
    return cells.join('').trimEnd();
  });
}
