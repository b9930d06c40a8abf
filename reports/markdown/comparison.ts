import type { Comparison, Differences } from '../../analysis/compare/results.ts';
import { comparisonSentence, differenceRows } from '../comparison-wording.ts';
import { formatAmount, formatInterval, formatName, formatValue } from '../figures.ts';
import { document, list, table, text } from './syntax.ts';

const MOST_ROWS = 200;

export function differenceTable(differences: Differences, titles: [string, string]): string {
  const rows = differenceRows(differences).map((row) => row.map(text));
  return rows.length > 0 ? table(['What differs', ...titles], rows) : 'No knob or setting differs.';
}

/** Every gate, and the metrics that moved. */
export function formatComparisonMarkdown(comparison: Comparison): string {
  const { a, b, gates, metrics, notes } = comparison;
  const movements = [...gates, ...metrics.filter(({ moved }) => moved)].slice(0, MOST_ROWS);
  const rows = movements.map((movement, index) => {
    const { statistic, variant, from, to, moved } = movement;
    const change = { ...movement, value: movement.change, change: 'absolute' as const };
    return [
      text(`${formatName(movement)}${variant === 'base' ? '' : ` (${variant})`}`),
      formatAmount({ statistic }, from),
      formatAmount({ statistic }, to),
      moved ? `**${formatValue(change)}**` : formatValue(change),
      formatInterval(change),
      [...new Set(gates[index]?.verdicts)].join(' → '),
    ];
  });
  return document([
    `## ${text(a.name)} → ${text(b.name)}`,
    `**${comparisonSentence(comparison)}**`,
    list(notes.map(text)),
    differenceTable(comparison, ['From', 'To']),
    rows.length > 0 && table(['Figure', 'From:', 'To:', 'Change:', 'Interval', 'Verdict'], rows),
  ]);
}
