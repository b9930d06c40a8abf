import type { Comparison, GateMovement, Movement } from '../../analysis/compare/results.ts';
import { counted } from '../../analysis/wording.ts';
import { comparisonSentence } from '../comparison-wording.ts';
import { formatAmount, formatInterval, formatName, formatValue } from '../figures.ts';
import { formatDifferences } from './differences.ts';
import { joinSections, plain, type Style, wrap } from './style.ts';
import { formatTable, type TableCell } from './table.ts';
import { verdictCell } from './verdict.ts';

/** In a longer table, the metrics that did not move are left out unless asked for. */
const MOST_ROWS_UNASKED = 25;

function heading({ a, b, paired }: Comparison, { colors }: Style): string {
  const games =
    a.games === b.games
      ? `${counted(a.games, 'game')} each`
      : `${counted(a.games, 'game')} and ${b.games.toLocaleString('en-US')}`;
  const facts = [
    colors.bold(`${plain(a.name)} → ${plain(b.name)}`),
    games,
    paired ? 'paired by seed' : colors.yellow('unpaired'),
  ];
  return facts.join(colors.dim(' · '));
}

function verdictChange({ verdicts: [before, after] }: GateMovement, style: Style): TableCell {
  const cell = verdictCell(after, style);
  return before === after ? cell : { ...cell, text: `${cell.text} (was ${before})` };
}

function movementTable<Row extends Movement>(
  title: string,
  rows: readonly Row[],
  style: Style,
  verdictOf?: (row: Row, style: Style) => TableCell,
): string[] {
  if (rows.length === 0) return [];
  const { bold, dim } = style.colors;
  const showVariant = new Set(rows.map(({ variant }) => variant)).size > 1;
  const cells = (row: Row): TableCell[] => {
    const change = { ...row, value: row.change, change: 'absolute' as const };
    return [
      row.moved ? ((row.change ?? 0) > 0 ? '▲' : '▼') : '',
      formatName(row),
      ...(showVariant ? [row.variant] : []),
      { text: row.statistic, paint: dim },
      formatAmount({ statistic: row.statistic }, row.from),
      formatAmount({ statistic: row.statistic }, row.to),
      { text: formatValue(change), paint: row.moved ? bold : dim },
      formatInterval(change),
      ...(verdictOf ? [verdictOf(row, style)] : []),
    ];
  };
  const titles = ['', title, ...(showVariant ? ['variant'] : []), ''].map((text) => ({ title: text }));
  const figures = ['from', 'to', 'change'].map((text) => ({ title: text, right: true }));
  const last = ['interval', ...(verdictOf ? ['verdict'] : [])].map((text) => ({ title: text }));
  return formatTable([...titles, ...figures, ...last], rows.map(cells), style);
}

function closing(comparison: Comparison, hidden: number): string {
  return [
    comparisonSentence(comparison),
    `The intervals hold together at ${comparison.confidence * 100}%.`,
    ...(hidden > 0 ? [`--all also lists the ${counted(hidden, 'metric')} that did not.`] : []),
  ].join(' ');
}

export function formatComparison(comparison: Comparison, style: Style, all = false): string {
  const { a, b, gates, metrics, notes } = comparison;
  const shown = all || metrics.length <= MOST_ROWS_UNASKED ? metrics : metrics.filter(({ moved }) => moved);
  const sections = [
    [heading(comparison, style), ...notes.flatMap((note) => wrap(note, 0, style).map(style.colors.yellow))],
    formatDifferences(comparison, [a.name, b.name], style),
    movementTable('gate', gates, style, verdictChange),
    movementTable('metric', shown, style),
    wrap(closing(comparison, metrics.length - shown.length), 0, style),
    comparison.report ? [`Report: ${plain(comparison.report)}`] : [],
  ];
  return joinSections(sections);
}
