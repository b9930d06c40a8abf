import type { BatchVerdict } from '../../analysis/results.ts';
import { type Content, html, type Markup } from './markup.ts';

// Small pieces that every page shares. The browser code uses them too.

const ICON_PATHS = {
  pass: 'M3.5 8.5l3 3 6-7',
  fail: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
  inconclusive: 'M5.6 5.9a2.4 2.4 0 1 1 3.7 2c-.8.6-1.3 1-1.3 1.8M8 12.3v.1',
  none: 'M4.5 8h7',
  error: 'M8 3.5V9M8 12.2v.1',
  play: 'M5 3.2v9.6L12.6 8z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  back: 'M10 3.5L5.5 8l4.5 4.5',
  forward: 'M6 3.5L10.5 8 6 12.5',
  theme: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h5M8 8h6M8 11h5',
} as const;

export function icon(name: keyof typeof ICON_PATHS): Markup {
  return html`<svg class="icon ${name}-icon" viewBox="0 0 16 16" aria-hidden="true"><path d="${ICON_PATHS[name]}"/></svg>`;
}

/** A verdict as a shape and a word, so that colour is never needed to read it. */
export function badge(verdict: BatchVerdict, word: string = verdict): Markup {
  return html`<span class="badge ${verdict}">${icon(verdict)}${word}</span>`;
}

/** The same, where there is no room for the word. */
export function stamp(verdict: BatchVerdict): Markup {
  return html`<span class="stamp ${verdict}" role="img" aria-label="${verdict}" title="${verdict}">${icon(verdict)}</span>`;
}

export function command(text: string, label = 'Copy'): Markup {
  return html`<div class="command"><code>${text}</code><button type="button" data-copy>${label}</button></div>`;
}

/** Terms and their values. A pair without a value is left out. */
export function facts(pairs: readonly [term: string, value: Content][], kind = 'facts'): Markup {
  const given = pairs.filter(([, value]) => value !== undefined && value !== null && value !== false && value !== '');
  return html`<dl class="${kind}">${given.map(([term, value]) => html`<div><dt>${term}</dt><dd>${value}</dd></div>`)}</dl>`;
}

export interface Column {
  title: Content;
  numeric?: boolean;
}

export const numeric = (title: Content): Column => ({ title, numeric: true });

/** A table that scrolls sideways by itself on a narrow screen. Each row's first cell heads it. */
export function table(label: string, columns: readonly (string | Column)[], rows: readonly Content[][]): Markup {
  const heads = columns.map((column): Column => (typeof column === 'string' ? { title: column } : column));
  const kind = (index: number): string => (heads[index].numeric ? 'number' : 'text');
  const cell = (content: Content, index: number): Markup =>
    index === 0
      ? html`<th scope="row" class="${kind(0)}">${content}</th>`
      : html`<td class="${kind(index)}">${content}</td>`;
  return html`<div class="scroller" tabindex="0" role="region" aria-label="${label}"><table>
    <thead><tr>${heads.map(({ title }, index) => html`<th scope="col" class="${kind(index)}">${title}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}

export function notes(sentences: readonly string[]): Content {
  return (
    sentences.length > 0 && html`<ul class="notes">${sentences.map((sentence) => html`<li>${sentence}</li>`)}</ul>`
  );
}

const MOST_SEEDS_SHOWN = 5;

/** Seeds that open their matches, at the stage that a gate's group may name. */
export function seedLinks(label: string, seeds: readonly number[], variant = '', gate = '', group = ''): Content {
  const link = (seed: number): Markup =>
    html`<button type="button" class="seed" data-seed="${seed}" data-variant="${variant}" data-of="${gate}" data-group="${group}" aria-label="Open seed ${seed}">${seed}</button>`;
  const more = seeds.length > MOST_SEEDS_SHOWN && html`<span>…</span>`;
  return (
    seeds.length > 0 &&
    html`<p class="seeds"><span>${label}</span>${seeds.slice(0, MOST_SEEDS_SHOWN).map(link)}${more}</p>`
  );
}

export function logBlock(log: string | null | undefined): Content {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: engines colour their logs.
  const text = log?.replace(/\u001b\[[\d;]*[a-z]/gi, '').trimEnd();
  return text && html`<pre class="log" tabindex="0" role="region" aria-label="The game's output">${text}</pre>`;
}
