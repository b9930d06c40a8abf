import type { ComparedSide, Comparison, GateMovement, Movement } from '../../analysis/compare/results.ts';
import { comparisonSentence } from '../comparison-wording.ts';
import { formatAmount, formatInterval, formatName, formatNumber, formatValue } from '../figures.ts';
import { differenceTable } from './differences.ts';
import { type Content, html } from './markup.ts';
import { pack } from './packing.ts';
import { banner, renderPage, view } from './page.ts';
import { badge, facts, notes, numeric, table } from './parts.ts';
import { BLOCKS, type Payload } from './payload.ts';

const MOST_ROWS = 2000;

function movementTable(title: string, movements: readonly (Movement | GateMovement)[]): Content {
  const showVariant = new Set(movements.map(({ variant }) => variant)).size > 1;
  const rows = movements.slice(0, MOST_ROWS).map((movement) => {
    const { statistic, variant, from, to, moved } = movement;
    const change = { ...movement, value: movement.change, change: 'absolute' as const };
    const [before, after] = 'verdicts' in movement ? movement.verdicts : [];
    return [
      html`${formatName(movement)} <small>${statistic}</small>${showVariant && html` <span class="tag">${variant}</span>`}`,
      formatAmount({ statistic }, from),
      formatAmount({ statistic }, to),
      moved ? html`<strong>${formatValue(change)}</strong>` : formatValue(change),
      formatInterval(change),
      html`${after && badge(after)} ${before !== after && html`<small>was ${before}</small>`} ${moved && html`<span class="tag">moved</span>`}`,
    ];
  });
  const columns = [title, ...['From', 'To', 'Change', 'Interval'].map(numeric), ''];
  return rows.length > 0 && html`<div class="card flush">${table(title, columns, rows)}</div>`;
}

export function renderComparison(comparison: Comparison): string {
  const { a, b, paired, gates, metrics } = comparison;
  const sentence = comparisonSentence(comparison);
  const games = ({ games: count }: ComparedSide): string => formatNumber(count);
  const totals = facts(
    [
      ['Games', `${games(a)} → ${games(b)}`],
      ['Seeds', paired ? 'paired' : 'unpaired'],
    ],
    'totals',
  );
  return renderPage({
    title: `${a.name} → ${b.name}`,
    top: banner(
      undefined,
      '',
      html`<strong>${a.name} → ${b.name}</strong><span>${b.game.name}</span>`,
      sentence,
      html`${totals}${comparison.notes.length > 0 && html`<div class="card">${notes(comparison.notes)}</div>`}`,
    ),
    sections: [
      {
        id: 'differences',
        title: 'What differs',
        link: 'Differences',
        body: differenceTable(comparison, [a.name, b.name]),
      },
      { id: 'movements', title: 'What moved', link: 'Movements', body: view('comparison') },
      {
        id: 'figures',
        title: 'Every figure',
        link: 'Figures',
        body: html`<div class="stack">${movementTable('Gate', gates)}${movementTable('Metric', metrics)}</div>`,
      },
    ],
    blocks: { [BLOCKS.payload]: pack({ comparison, replays: [] } satisfies Payload) },
  });
}
