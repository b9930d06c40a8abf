import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import stringWidth from 'string-width';
import type { Dashboard, MatchLine } from '../../analysis/dashboard/data.ts';
import { harnessVersion } from '../../batch/run/provenance.ts';
import { type Headline, type Report, type Section, wordOf } from '../blocks.ts';
import { drawBlocks, type Live, view } from './blocks.ts';
import { GATES_KEY } from './gates.ts';
import { html, Markup } from './markup.ts';
import { pack, packReplay } from './packing.ts';
import { facts, icon, notes } from './parts.ts';
import { BLOCKS, type Payload, type Replay } from './payload.ts';

const BYTES_FOR_REPLAYS = 1_500_000;
const BYTES_FOR_A_VIEWER = 20_000_000;
/** Late enough to show how the game went, and early enough that both sides are still there. */
const POSTER_MOMENT = 0.75;
/** A longer sentence is set smaller. */
const LONGEST_HEADLINE = 80;

export interface EmbeddedReplay extends Replay {
  line: MatchLine;
  why: string;
}

/** What the browser draws from, beside a report's blocks. Replays without a dashboard make the page a viewer of the first. */
export interface PageData {
  dashboard?: Dashboard;
  replays: readonly EmbeddedReplay[];
}

const readBundle = (name: string): string => readFileSync(new URL(`../browser/${name}`, import.meta.url), 'utf8');

/** A browser hashes what its parser gives it, in which every line ends in LF. */
const asParsed = (code: string): string => code.replace(/\r\n?/g, '\n');
const hashOf = (code: string): string => `'sha256-${createHash('sha256').update(code).digest('base64')}'`;

/** The head of a page: what it is about, and how it came out. */
function banner(headline: Headline): Markup {
  const { subject, about, totals, verdict, sentence, notes: remarks = [] } = headline;
  const word = wordOf(headline);
  return html`<header class="banner ${verdict ?? 'none'}">
    <p class="subject"><strong>${subject}</strong>${about.map((fact) => html`<span>${fact}</span>`)}</p>
    <div class="headline">
      ${verdict && html`<span class="seal">${icon(verdict)}</span>`}
      <div>
        <h1${stringWidth(sentence) > LONGEST_HEADLINE && html` class="long"`}>${word && html`<span class="word">${word}</span> `}${sentence}</h1>
        ${remarks.map((note) => html`<p class="lead">${note}</p>`)}
      </div>
    </div>
    ${facts(
      totals.map(({ term, value }) => [term, value]),
      'totals',
    )}
  </header>`;
}

function section({ id, title, lead: own, omissions = [], blocks }: Section, live: Live): Markup {
  const lead = own ?? (blocks[0]?.kind === 'gate' && GATES_KEY);
  return html`<section id="${id}" aria-labelledby="${id}-title">
    <header><div><h2 id="${id}-title">${title}</h2>${lead && html`<p class="lead">${lead}</p>`}</div></header>
    ${omissions.length > 0 && html`<div class="omissions">${notes(omissions)}</div>`}
    ${drawBlocks(blocks, live)}
  </section>`;
}

/** Packed data, by id. */
function packData(live: Live, { dashboard, replays }: PageData): [id: string, packed: string][] {
  const { details, ...charted } = dashboard ?? {};
  const payload: Payload = {
    ...live,
    dashboard: dashboard && (charted as Payload['dashboard']),
    replays: replays.map(({ line, why, frames }) => ({
      line,
      why,
      poster: dashboard && frames[Math.floor(frames.length * POSTER_MOMENT)].frame,
    })),
  };
  const bytes = dashboard ? BYTES_FOR_REPLAYS / replays.length : BYTES_FOR_A_VIEWER;
  return [
    [BLOCKS.payload, pack(payload)],
    [BLOCKS.details, pack(details ?? {})],
    ...replays.map((replay): [string, string] => [BLOCKS.replay(replay.line.id), packReplay(replay, bytes)]),
  ];
}

/** One file that needs no other, and whose policy lets it load nothing and run only its own code. */
export function drawPage({ headline, sections }: Report, data: PageData = { replays: [] }): string {
  const style = asParsed(readBundle('page.css'));
  const scripts = ['charts.js', 'page.js'].map(readBundle).map(asParsed);
  const policy = `default-src 'none'; script-src ${scripts.map(hashOf).join(' ')}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`;
  const title = headline && [headline.subject, wordOf(headline)].filter(Boolean).join(': ');
  const live: Live = { charts: [], tables: [] };
  const top = headline && banner(headline);
  const isViewer = !data.dashboard && data.replays.length > 0;
  const body = sections.map((one) => section(one, live));
  // The viewer follows only what belongs beside the verdict.
  if (isViewer) body.splice(sections.filter(({ besideVerdict }) => besideVerdict).length, 0, view('viewer'));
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
        <nav aria-label="Sections">${sections.map(({ id, link }) => link && html`<a href="#${id}">${link}</a>`)}</nav>
        <button type="button" class="quiet" data-theme-switch aria-label="Switch between light and dark">${icon('theme')}</button>
      </div></div>
      <main>${isViewer ? html`<div class="compact">${top}</div>` : top}${body}</main>
      <footer>Written by autoplay ${harnessVersion}. Charts by Vega and Vega-Lite, © University of Washington Interactive Data Lab, under the BSD 3-Clause licence.</footer>
      ${packData(live, data).map(([id, packed]) => html`<script type="application/octet-stream" id="${id}">${new Markup(packed)}</script>\n`)}
      ${scripts.map((code) => html`<script>${new Markup(code)}</script>\n`)}
    </body>
    </html>
  `.text;
}
