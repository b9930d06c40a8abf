import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { BatchVerdict } from '../../analysis/results.ts';
import { harnessVersion } from '../../batch/harness-version.ts';
import { type Content, html, Markup } from './markup.ts';
import { icon } from './parts.ts';

const CHART_LIBRARIES = ['vega', 'vega-lite', 'vega-embed'];

export interface Section {
  id: string;
  title: string;
  /** Its name in the bar at the top, if it belongs there. */
  link?: string;
  lead?: Content;
  body: Content;
}

export interface Page {
  title: string;
  /** What stands above the sections. */
  top: Markup;
  sections: (Section | false | undefined)[];
  /** Packed data, by id. */
  blocks: Record<string, string>;
}

/** The libraries' own browser builds, which their packages do not export. None of them runs in Node. */
function readLibrary(name: string): string {
  const folder = dirname(createRequire(import.meta.url).resolve(name));
  return readFileSync(join(folder, `${name}.min.js`), 'utf8').replace(/\/\/# sourceMappingURL=.*\s*$/, '');
}

const readBundle = (name: string): string => readFileSync(new URL(`../browser/${name}`, import.meta.url), 'utf8');

/** A browser hashes what its parser gives it, in which every line ends in LF. */
const asParsed = (code: string): string => code.replace(/\r\n?/g, '\n');
const hashOf = (code: string): string => `'sha256-${createHash('sha256').update(code).digest('base64')}'`;

/** The head of a page: what it is about, and how it came out. */
export function banner(
  verdict: BatchVerdict | undefined,
  word: string,
  subject: Content,
  sentence: string,
  more: Content,
): Markup {
  return html`<header class="banner ${verdict ?? 'neutral'}">
    <p class="subject">${subject}</p>
    <div class="headline">
      ${verdict && html`<span class="seal">${icon(verdict)}</span>`}
      <h1>${word && html`<span class="word">${word}</span> `}${sentence}</h1>
    </div>
    ${more}
  </header>`;
}

/** An empty place that the browser code draws in. */
export function view(name: string): Markup {
  return html`<div data-view="${name}" aria-busy="true"><noscript>This part needs JavaScript.</noscript></div>`;
}

function section({ id, title, lead, body }: Section): Markup {
  return html`<section id="${id}" aria-labelledby="${id}-title">
    <header><div><h2 id="${id}-title">${title}</h2>${lead && html`<p class="lead">${lead}</p>`}</div></header>
    ${body}
  </section>`;
}

/** One file that needs no other, and whose policy lets it load nothing and run only its own code. */
export function renderPage({ title, top, sections, blocks }: Page): string {
  const style = asParsed(readBundle('page.css'));
  const scripts = [...CHART_LIBRARIES.map(readLibrary), readBundle('page.js')].map(asParsed);
  const policy = `default-src 'none'; script-src ${scripts.map(hashOf).join(' ')}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`;
  const shown = sections.filter((part) => typeof part === 'object');
  return html`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${title} · autoplay</title>
      <style>${new Markup(style)}</style>
    </head>
    <body>
      <div class="bar"><div>
        <a class="brand" href="#top">${icon('play')}autoplay</a>
        <nav aria-label="Sections">${shown.map(({ id, link }) => link && html`<a href="#${id}">${link}</a>`)}</nav>
        <button type="button" class="quiet" data-theme-switch aria-label="Switch between light and dark">${icon('theme')}</button>
      </div></div>
      <main>${top}${shown.map(section)}</main>
      <footer>Written by autoplay ${harnessVersion}. Charts by Vega and Vega-Lite, © University of Washington Interactive Data Lab, under the BSD 3-Clause licence.</footer>
      ${Object.entries(blocks).map(([id, packed]) => html`<script type="application/octet-stream" id="${id}">${new Markup(packed)}</script>\n`)}
      ${scripts.map((code) => html`<script>${new Markup(code)}</script>\n`)}
    </body>
    </html>
  `.text;
}
