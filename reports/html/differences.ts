import type { BaselineResult, Blame, Differences } from '../../analysis/compare/results.ts';
import { differenceRows } from '../comparison-wording.ts';
import { formatName } from '../figures.ts';
import { type Content, html } from './markup.ts';
import type { Section } from './page.ts';
import { badge, stamp, table } from './parts.ts';

export function differenceTable(differences: Differences, titles: [string, string]): Content {
  const rows = differenceRows(differences).map(([name, from, to]) => [
    html`<code>${name}</code>`,
    from,
    html`<strong>${to}</strong>`,
  ]);
  if (rows.length === 0) return html`<p class="card">No knob or setting differs.</p>`;
  return html`<div class="card flush">${table('Differences', ['Knob or setting', ...titles], rows)}</div>`;
}

function blameCard({ message, trials }: Blame): Content {
  const rows = trials.map(({ reverted, gates, error }) => [
    reverted.length === 1 ? html`<code>${reverted[0]}</code>` : `all ${reverted.length}`,
    error ? badge('error', error) : gates.map((gate) => html`${stamp(gate.verdict)} ${formatName(gate)} `),
  ]);
  return html`<div class="card flush">${rows.length > 0 && table('Blame', ['Put back', 'Gates'], rows)}<p class="foot never"><strong>${message}</strong></p></div>`;
}

export function baselineSection(baseline: BaselineResult): Section {
  const { file, turned, blame } = baseline;
  return {
    id: 'baseline',
    title: 'Since the baseline',
    link: 'Baseline',
    lead: turned.length > 0 ? `Turned since ${file}: ${turned.join(', ')}.` : `No gate has turned since ${file}.`,
    body: html`<div class="stack">${differenceTable(baseline, ['Baseline', 'Now'])}${blame && blameCard(blame)}</div>`,
  };
}
