import { groupBy } from '../../analysis/group-by.ts';
import { inEachStratum } from '../../analysis/judge-batch.ts';
import type { BatchResult } from '../../analysis/results.ts';
import { analyseLevers, type Effect } from '../../analysis/studies/levers.ts';
import type { StudyPoint } from '../../analysis/studies/points.ts';
import { counted } from '../../analysis/wording.ts';
import type { Row, TableBlock } from '../blocks.ts';
import { capitalised, formatName } from '../figures.ts';
import { forestPlot, type Panel } from './forest-plot.ts';
import { briefList, columns, type ListedAnalysis, present, text } from './parts.ts';
import { allGates, gridNotes, hopeIn, inGrid, variantGrid } from './variant-grid.ts';

/** Three levers have three pairs. With more, only the clear interactions are worth a row. */
const MOST_PAIRS_IN_FULL = 3;

function leverTable(levers: NonNullable<BatchResult['levers']>): TableBlock {
  const rows = levers.flatMap(({ name, set }) =>
    Object.entries(set).map(
      ([knob, value], index): Row => ({
        cells: [index === 0 ? name : '', { text: `${knob} = ${value}`, tone: 'code' }],
      }),
    ),
  );
  return { kind: 'table', title: 'Levers', columns: columns('lever', 'sets'), rows };
}

function panelOf(title: string, effects: readonly Effect[]): Panel {
  const isCrowded = effects.filter(({ kind }) => kind === 'interaction').length > MOST_PAIRS_IN_FULL;
  const [{ statistic }] = effects;
  return {
    title,
    note: `Change in its ${statistic}`,
    unit: { statistic, change: 'absolute' },
    estimates: effects.map((effect) => ({
      ...effect,
      label: effect.lever,
      minor: isCrowded && effect.kind === 'interaction' && !effect.clear,
    })),
    notes: [...new Set(effects.flatMap(({ notes }) => notes))],
  };
}

/** Names the mixes that pass, those with the fewest levers first. */
function conclusionOf(result: BatchResult, mixes: readonly StudyPoint[]): string {
  const gates = allGates(result);
  const all = counted(mixes.length, 'mix', 'mixes');
  if (!gates) return `A study of ${all} on the same seeds.`;
  const size = ({ variant }: StudyPoint): number => (variant === mixes[0].variant ? 0 : variant.split('+').length);
  const passing = mixes.filter(({ verdict }) => verdict === 'pass').sort((a, b) => size(a) - size(b));
  if (passing.length === 0) return `None of the ${all} passes ${gates}.${hopeIn(mixes)}`;
  if (passing.length === mixes.length) return `${capitalised(gates)} hold in all ${all}, even with no lever on.`;
  const names = briefList(passing.map(({ variant }) => `"${variant}"`));
  return `${capitalised(gates)} hold in ${passing.length} of ${all}: ${names}.`;
}

export const levers: ListedAnalysis = {
  analyse: inEachStratum(analyseLevers),
  beforeGates: true,
  section(result) {
    const { effects = [], levers: named, mixes } = result;
    if (!named || !mixes) return undefined;
    const conclusion = conclusionOf(result, mixes);
    const byGate = groupBy(effects, ({ gate, group }) => formatName({ name: gate, group }));
    const panels = [...byGate].map(([gate, own]) => panelOf(gate, own));
    const shown = inGrid(result);
    const legend = present([
      'Effect = value with the lever on − value with it off, over the same seeds.',
      named.length > 1 && 'a*b is how much more a does when b is on.',
      effects.length > 1 && `The intervals allow for their number: all ${effects.length} hold together at 95%.`,
    ]);
    return {
      id: 'study',
      title: 'Levers',
      link: 'Levers',
      blocks: present([
        leverTable(named),
        shown.size > 0 && variantGrid(result, mixes, columns('levers on'), ({ variant }) => [variant]),
        gridNotes(result, mixes),
        panels.length > 0 && forestPlot(panels, ['gate', 'lever', 'effect']),
        panels.length > 0 && text([legend.join(' ')], 'quiet'),
      ]),
      conclusion,
      shows: (gate) => shown.has(gate),
    };
  },
};
