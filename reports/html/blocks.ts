import type {
  Block,
  Chart,
  ChartBlock,
  CodeBlock,
  FactsBlock,
  Note,
  NoteBlock,
  TableBlock,
  TextBlock,
} from '../blocks.ts';
import { capitalised } from '../figures.ts';
import { drawGates } from './gates.ts';
import { type Content, html, type Markup } from './markup.ts';
import { command, facts, logBlock, seedLinks } from './parts.ts';
import { drawTable, isLive } from './table.ts';

/** The notes on one topic. */
const MOST_NOTES = 100;

/** What the browser needs of a page's blocks. Drawing adds to it. */
export interface Live {
  charts: Chart[];
  tables: TableBlock[];
}

/** An empty place that the browser code draws in. */
export function view(name: string): Markup {
  return html`<div data-view="${name}" aria-busy="true"><noscript>This part needs JavaScript.</noscript></div>`;
}

const fold = (summary: string, body: Content): Markup =>
  html`<details class="fold"><summary>${summary}</summary>${body}</details>`;

function drawProse(block: TextBlock | CodeBlock | FactsBlock): Markup {
  if (block.kind === 'facts') {
    return facts(
      block.facts.map(([term, ...values]) => [capitalised(term), values.map((value) => html`<p>${value}</p>`)]),
    );
  }
  const title = block.title && html`<h3>${block.title}</h3>`;
  if (block.kind === 'code') return html`<div>${title}${command(block.code)}</div>`;
  const { id, tone, paragraphs } = block;
  return html`<div class="paragraphs ${tone && `${tone}-text`}"${id && html` id="${id}"`}>${title}${paragraphs.map((paragraph) => html`<p>${paragraph}</p>`)}</div>`;
}

function drawNote({ tag, text, seeds = [], variant, log, advice, command: again }: Note): Markup {
  return html`<div class="finding"><p>${tag && html`<span class="tag">${tag}</span> `}${text}</p>${seedLinks('See seeds', seeds, variant)}</div>${logBlock(log)}${advice && html`<p>${advice}</p>`}${again && command(again)}`;
}

function drawTopic({ topic, status, notes }: NoteBlock): Markup {
  const title = capitalised(topic || (status ?? ''));
  const minor = notes.filter((note) => note.minor);
  const rest = minor.length > MOST_NOTES && html`<p class="aside">${minor.length - MOST_NOTES} more are in --json.</p>`;
  return html`<li${status && html` class="${status}"`}>${title && html`<h3>${title}</h3>`}<div>
    ${notes.filter((note) => !note.minor).map(drawNote)}
    ${minor.length > 0 && fold(`${minor.length} more like this`, [minor.slice(0, MOST_NOTES).map(drawNote), rest])}
  </div></li>`;
}

function drawNotes(blocks: readonly NoteBlock[]): Content {
  const card = (some: NoteBlock[]): Markup => html`<ul class="card flush findings">${some.map(drawTopic)}</ul>`;
  const minor = blocks.filter((block) => block.minor);
  return [card(blocks.filter((block) => !block.minor)), minor.length > 0 && fold(`${minor.length} more`, card(minor))];
}

const drawLiveTable = (table: TableBlock, { tables }: Live): Markup =>
  drawTable(table, isLive(table) ? tables.push(table) - 1 : undefined);

function drawChart({ chart, tables }: ChartBlock, live: Live): Content {
  const drawn = tables.map((table) => drawLiveTable(table, live));
  return [
    view(chart.type === 'view' ? chart.name : `chart-${live.charts.push(chart) - 1}`),
    tables.length > 0 && fold('As a table', html`<div class="stack">${drawn}</div>`),
  ];
}

/** Blocks of one group share a card, if they stand together. */
function groupOf(block: Block): 'notes' | 'prose' | undefined {
  if (block.kind === 'note') return 'notes';
  if (block.kind === 'text') return block.tone === 'quiet' && !block.title ? undefined : 'prose';
  return block.kind === 'code' || block.kind === 'facts' ? 'prose' : undefined;
}

function drawRun(run: readonly Block[], live: Live): Content {
  const [first] = run;
  switch (first.kind) {
    case 'note':
      return drawNotes(run as NoteBlock[]);
    case 'gate':
      return drawGates(first);
    case 'chart':
      return drawChart(first, live);
    case 'table': {
      const table = drawLiveTable(first, live);
      return first.more && first.rows.every(({ minor }) => minor) ? fold(first.more, table) : table;
    }
    default:
      return groupOf(first)
        ? html`<div class="card prose">${(run as TextBlock[]).map(drawProse)}</div>`
        : drawProse(first);
  }
}

export function drawBlocks(blocks: readonly Block[], live: Live): Markup {
  const runs: Block[][] = [];
  for (const block of blocks) {
    const last = runs.at(-1);
    if (last && groupOf(block) && groupOf(block) === groupOf(last[0])) last.push(block);
    else runs.push([block]);
  }
  return html`<div class="stack">${runs.map((run) => drawRun(run, live))}</div>`;
}
