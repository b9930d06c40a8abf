import type { Comparison, GateMovement, Movement } from '../../analysis/compare/results.ts';
import { counted } from '../../analysis/wording.ts';
import type { Cell, Headline, Report, Row, TableBlock } from '../blocks.ts';
import { formatAmount, formatInterval, formatName, formatNumber, formatValue } from '../figures.ts';
import { differenceTable } from './baseline.ts';
import { type Estimate, forestPlot, type Panel } from './forest-plot.ts';
import { columns, describeGame, present, section, text } from './parts.ts';

/** In a longer table, the rows that neither moved nor fail are minor. */
const ROWS_IN_FULL = 25;

type AnyMovement = Movement & Partial<Pick<GateMovement, 'verdicts'>>;

const hasVariants = (movements: readonly Movement[]): boolean =>
  new Set(movements.map(({ variant }) => variant)).size > 1;

/** Lower for what needs a look sooner: a verdict that changed, then a figure that moved, then a gate that does not pass. */
function urgencyOf({ moved, verdicts: [before, after] = ['pass', 'pass'] }: AnyMovement): number {
  return [before !== after, moved, after !== 'pass', true].indexOf(true);
}

function verdictCell([before, after]: GateMovement['verdicts']): Cell {
  return { text: after, verdict: after, aside: before === after ? undefined : `was ${before}` };
}

function movementTable(title: string, movements: readonly AnyMovement[]): TableBlock | false {
  const showVariant = hasVariants(movements);
  const isLong = movements.length > ROWS_IN_FULL;
  const ordered = isLong ? movements.toSorted((a, b) => urgencyOf(a) - urgencyOf(b)) : movements;
  const rows = ordered.map((movement): Row => {
    const { statistic, variant, from, to, moved, verdicts } = movement;
    const change = { ...movement, value: movement.change, change: 'absolute' as const };
    return {
      cells: [
        moved ? ((movement.change ?? 0) > 0 ? '▲' : '▼') : '',
        formatName(movement),
        ...(showVariant ? [variant] : []),
        { text: statistic, tone: 'quiet' },
        ...[from, to].map((value) => ({ text: formatAmount({ statistic }, value), sort: value })),
        { text: formatValue(change), tone: moved ? 'strong' : 'quiet', sort: movement.change },
        formatInterval(change),
        ...(verdicts ? [verdictCell(verdicts)] : []),
      ],
      minor: isLong && urgencyOf(movement) === 3,
    };
  });
  const isJudged = movements.some(({ verdicts }) => verdicts);
  return (
    rows.length > 0 && {
      kind: 'table',
      title,
      columns: columns(
        '',
        title,
        showVariant && 'variant',
        '',
        'from:',
        'to:',
        'change:',
        'interval',
        isJudged && 'verdict',
      ),
      rows,
      more: `${counted(rows.filter(({ minor }) => minor).length, title)} that did not move`,
      sortable: true,
    }
  );
}

/** Figures in different units share an axis as changes relative to where they began. One that began at 0 has none. */
function panelsOf(title: string, movements: readonly Movement[]): Panel[] {
  const showVariant = hasVariants(movements);
  const statistics = new Map(movements.map(({ name, statistic }) => [name, statistic]));
  const twins = new Set(movements.filter((one) => statistics.get(one.name) !== one.statistic).map(({ name }) => name));
  const estimateOf = (movement: Movement): Estimate => {
    const { name, statistic, variant, from, to, change, interval, bound, moved } = movement;
    const scaled = (end: number | null): number | null => (end === null ? null : end / Math.abs(from || 1));
    return {
      label: `${twins.has(name) ? `${statistic} ` : ''}${formatName(movement)}${showVariant ? ` · ${variant}` : ''}`,
      value: scaled(change),
      interval: [scaled(interval[0]), scaled(interval[1])],
      bound,
      clear: moved,
      detail: [from, to].map((value) => formatAmount({ statistic }, value)).join(' → '),
    };
  };
  const size = ({ value }: Estimate): number => Math.abs(value ?? 0);
  const estimates = (isIn: (movement: Movement) => boolean): Estimate[] =>
    movements
      .filter(isIn)
      .map(estimateOf)
      .sort((a, b) => Number(b.clear) - Number(a.clear) || size(b) - size(a));
  const leftZero = ({ from, change }: Movement): boolean => from === 0 && change !== 0 && change !== null;
  const fromZero = (statistic: string, note: string): Panel => ({
    title: `${title} that started at 0`,
    note,
    unit: { statistic, change: 'absolute' },
    estimates: estimates((one) => leftZero(one) && (one.statistic === 'share') === (statistic === 'share')),
  });
  // A figure that stayed at 0 did not change, and its interval has no relative size.
  const relative = estimates((one) => !leftZero(one) && one.from !== 0);
  const stayed = movements.filter((one) => one.from === 0 && !leftZero(one)).length;
  return [
    {
      title,
      note: 'Relative change',
      unit: { statistic: 'mean', change: 'relative' },
      estimates: relative,
      notes: stayed > 0 ? [`Not drawn: ${counted(stayed, 'figure')} that started at 0, with no known change.`] : [],
    },
    fromZero('share', 'Change in the share'),
    fromZero('mean', "Change, in each figure's own unit"),
  ];
}

function headlineOf({ a, b, paired, gates, metrics, confidence, report }: Comparison): Headline {
  const all = [...gates, ...metrics];
  const moved = all.filter((movement) => movement.moved).length;
  const games =
    a.games === b.games
      ? `${counted(a.games, 'game')} each`
      : `${counted(a.games, 'game')} and ${formatNumber(b.games)}`;
  return {
    subject: `${a.name} → ${b.name}`,
    about: [describeGame(b.game)],
    totals: [
      { term: 'Games', value: `${formatNumber(a.games)} → ${formatNumber(b.games)}`, phrase: games },
      { term: 'Seeds', value: paired ? 'paired' : 'unpaired', phrase: paired ? 'paired by seed' : 'unpaired' },
    ],
    sentence: `${moved || 'None'} of ${counted(all.length, 'figure')} moved by more than chance.`,
    notes: [`The intervals hold together at ${confidence * 100}%.`],
    files: [['Report', report]],
  };
}

export function comparisonReport(comparison: Comparison): Report {
  const { a, b, gates, metrics, notes, unexplained } = comparison;
  const same = unexplained
    ? 'No knob or setting differs, and yet the games do: what moved has a cause that autoplay cannot see.'
    : 'No knob or setting differs.';
  const panels = [...panelsOf('Gates', gates), ...panelsOf('Metrics', metrics)];
  return {
    headline: headlineOf(comparison),
    sections: present([
      section({ id: 'differences', title: 'What differs', link: 'Differences' }, [
        differenceTable(comparison, [a.name, b.name]) ?? text([same], unexplained && 'warning'),
        text(notes, 'warning'),
      ]),
      section({ id: 'movements', title: 'What moved', link: 'Movements' }, [
        panels.some(({ estimates }) => estimates.length > 0) && forestPlot(panels),
      ]),
      section({ id: 'figures', title: 'Every figure', link: 'Figures' }, [
        movementTable('gate', gates),
        movementTable('metric', metrics),
      ]),
    ]),
  };
}
