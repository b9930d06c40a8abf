import type { Finding, FindingKind } from '../../analysis/findings/finding.ts';
import { type Content, html } from './markup.ts';
import type { Section } from './page.ts';
import { seedLinks } from './parts.ts';

const TITLES: Readonly<Partial<Record<FindingKind, string>>> = {
  ineligible: 'Ineligible games',
  length_clusters: 'Two kinds of game',
  inert_knob: 'A knob did nothing',
  always_wins: 'Nearly always wins',
};
const UNFOLDED_OF_A_KIND = 2;
const MOST_OF_A_KIND = 100;

export function findingsSection(findings: readonly Finding[]): Section | false {
  const showVariant = findings.some(({ variant = 'base' }) => variant !== 'base' && variant !== 'all');
  const entry = ({ message, seeds, variant }: Finding): Content =>
    html`<div class="finding"><p>${showVariant && variant && html`<span class="tag">${variant}</span> `}${message}</p>${seedLinks('See seeds', seeds, variant)}</div>`;
  const groups = [...new Set(findings.map(({ kind }) => kind))].map((kind) => {
    const alike = findings.filter((finding) => finding.kind === kind);
    const folded = alike.slice(UNFOLDED_OF_A_KIND, MOST_OF_A_KIND);
    return html`<li><h3>${TITLES[kind] ?? kind.replaceAll('_', ' ')}</h3><div>
      ${alike.slice(0, UNFOLDED_OF_A_KIND).map(entry)}
      ${folded.length > 0 && html`<details class="fold"><summary>${folded.length} more like this</summary>${folded.map(entry)}</details>`}
    </div></li>`;
  });
  return (
    findings.length > 0 && {
      id: 'findings',
      title: 'Findings',
      link: 'Findings',
      body: html`<ul class="card flush findings">${groups}</ul>`,
    }
  );
}
