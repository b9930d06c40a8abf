import { groupBy } from '../../analysis/group-by.ts';
import { inEachStratum } from '../../analysis/judge-batch.ts';
import type { BatchResult, GateResult } from '../../analysis/results.ts';
import { analyseSweep, type PassingRange, type SweepResult } from '../../analysis/studies/sweep.ts';
import { counted } from '../../analysis/wording.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Cell, Column, Row, TableBlock } from '../blocks.ts';
import { capitalised, formatInterval, formatName, formatThreshold } from '../figures.ts';
import { columns, intervalCells, type ListedAnalysis, present, shortNames } from './parts.ts';
import { allGates, gridNotes, hopeIn, inGrid, valueCell, variantGrid } from './variant-grid.ts';

/** Beyond this many lines of curves, a grid of values says more. */
const MOST_CURVE_LINES = 60;
const MOST_RANGES = 12;

const knobColumns = ({ knobs }: SweepResult): Column[] =>
  shortNames(knobs.map(({ name }) => name)).map((title) => ({ title, numeric: true }));

const knobCells = ({ knobs }: SweepResult, set: KnobValues): Cell[] =>
  knobs.map(({ name }) => ({ text: String(set[name]), sort: Number(set[name]) }));

function curveRows(results: readonly GateResult[], sweep: SweepResult): Row[] {
  const [first] = results;
  const intervals = intervalCells(results, [first.at_least ?? [], first.at_most ?? []].flat(), formatInterval);
  const labels: Cell[] = [formatName(first), { text: formatThreshold(first), tone: 'quiet' }];
  return results.map((result, index) => {
    const { set = {}, errored } = sweep.points.find(({ variant }) => variant === result.variant) ?? {};
    const value: Cell = errored
      ? { ...valueCell(result), verdict: 'error', aside: `${errored} errored` }
      : valueCell(result);
    const cells = [labels[index] ?? '', ...knobCells(sweep, set), value, intervals[index]];
    return { cells, opensGroup: index === 0 };
  });
}

function curveTable(results: readonly GateResult[], sweep: SweepResult): TableBlock {
  return {
    kind: 'table',
    title: 'Gates at each point',
    columns: [...columns('gate'), ...knobColumns(sweep), ...columns('value', 'interval')],
    rows: [...groupBy(results, formatName).values()].flatMap((own) => curveRows(own, sweep)),
  };
}

function describeRange({ knob, from, to, at }: PassingRange): string {
  const span = from === to ? `at ${knob} = ${from}` : `for ${knob} from ${from} to ${to}`;
  const others = Object.entries(at).map(([name, value]) => `${name} = ${value}`);
  return `${span}${others.length > 0 ? `, with ${others.join(' and ')}` : ''}`;
}

function conclusionOf(result: BatchResult, { ranges, points }: SweepResult): string {
  const gates = allGates(result);
  const all = counted(points.length, 'point');
  if (!gates) return `A study of ${all} on the same seeds.`;
  if (ranges.length === 0) return `None of the ${all} passes ${gates}.${hopeIn(points)}`;
  if (ranges.length === 1) return `${capitalised(gates)} hold ${describeRange(ranges[0])}.`;
  return `${capitalised(gates)} hold at ${points.filter(({ verdict }) => verdict === 'pass').length} of ${all}.`;
}

function rangeTable(gates: string, ranges: readonly PassingRange[]): TableBlock {
  return {
    kind: 'table',
    title: 'Passing ranges',
    columns: [{ title: `${gates} hold` }],
    rows: ranges.map((range, index) => ({ cells: [describeRange(range)], minor: index >= MOST_RANGES })),
    more: counted(ranges.length - MOST_RANGES, 'more range'),
  };
}

export const sweep: ListedAnalysis = {
  analyse: inEachStratum(analyseSweep),
  beforeGates: true,
  section(result) {
    const { sweep: swept } = result;
    if (!swept) return undefined;
    const { points, ranges } = swept;
    const shown = inGrid(result);
    const table =
      shown.size <= MOST_CURVE_LINES
        ? curveTable([...shown], swept)
        : variantGrid(result, points, knobColumns(swept), ({ set }) => knobCells(swept, set));
    return {
      id: 'study',
      title: 'Sweep',
      link: 'Sweep',
      blocks: present([
        shown.size > 0 && { kind: 'chart', chart: { type: 'sweep', sweep: swept }, tables: [table] },
        gridNotes(result, points),
        ranges.length > 1 && rangeTable(allGates(result) as string, ranges),
      ]),
      conclusion: conclusionOf(result, swept),
      shows: (gate) => shown.has(gate),
    };
  },
};
