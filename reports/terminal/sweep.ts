import { groupBy } from '../../analysis/findings/evidence.ts';
import type { GateResult } from '../../analysis/results.ts';
import type { SweepResult } from '../../analysis/studies/results.ts';
import { formatInterval, formatName, formatThreshold, formatValue } from '../figures.ts';
import { rangeSentences } from '../study-wording.ts';
import { strips } from './strip.ts';
import { type Style, wrap } from './style.ts';
import { formatTable, type TableCell } from './table.ts';
import { sharedNotes, variantGrid } from './variant-grid.ts';
import { markedCell } from './verdict.ts';

/** Beyond this many lines of curves, a grid of values says more. */
const MOST_CURVE_LINES = 60;

function curveRows(results: readonly GateResult[], { knobs, points }: SweepResult, style: Style): TableCell[][] {
  const [first] = results;
  const drawn = strips(results, [first.at_least ?? [], first.at_most ?? []].flat());
  const labels: TableCell[] = [formatName(first), { text: formatThreshold(first), paint: style.colors.dim }];
  return results.map((result, index) => [
    labels[index] ?? '',
    ...knobs.map(({ name }) => String(points.find(({ variant }) => variant === result.variant)?.set[name])),
    markedCell(result.verdict, formatValue(result), style),
    formatInterval(result),
    drawn[index],
  ]);
}

function curves(results: readonly GateResult[], sweep: SweepResult, style: Style): string[] {
  const lastPart = (name: string): string => (sweep.knobs.length === 1 ? name.slice(name.lastIndexOf('.') + 1) : name);
  const knobs = sweep.knobs.map(({ name }) => ({ title: lastPart(name), right: true }));
  const table = formatTable(
    [{ title: 'gate' }, ...knobs, { title: 'value' }, { title: 'interval' }, { title: '' }],
    [...groupBy(results, formatName).values()].flatMap((own, index) => [
      ...(index > 0 ? [new Array(knobs.length + 4).fill('')] : []),
      ...curveRows(own, sweep, style),
    ]),
    style,
  );
  return [...table, ...sharedNotes(results, style)];
}

/** The response curves of the gates that explore, and then where all of them hold. */
export function formatSweep(sweep: SweepResult, results: readonly GateResult[], style: Style): string[][] {
  if (results.length === 0) return [];
  return [
    results.length <= MOST_CURVE_LINES ? curves(results, sweep, style) : variantGrid(results, 'point', style),
    rangeSentences(sweep).flatMap((sentence) => wrap(sentence, 0, style).map(style.colors.bold)),
  ];
}
