import type { View } from 'vega';
import type embed from 'vega-embed';
import type { Config, TopLevelSpec } from 'vega-lite';
import { formatNumber } from '../../figures.ts';
import { type Content, html } from '../../html/markup.ts';
import { make } from '../dom.ts';
import { color } from '../theme.ts';
import { showTooltip } from '../tooltip.ts';

/** The page carries the library in a script of its own. */
declare const vegaEmbed: typeof embed;

export type Spec = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Spec['layer'][number];

/** A chart for a given width. Users' text goes only in its data, never in a field's name or an expression. */
export type SpecForWidth = (width: number) => Spec;

export interface LegendEntry {
  name: string;
  color: string;
  /** For a line. */
  dash?: number[];
  /** For a point, an SVG path of radius 1. Without either, the swatch is a block. */
  shape?: string;
  isHollow?: boolean;
}

const USUAL_WIDTH = 400;
const AXIS_HEIGHT = 30;

const CONFIG: Config = {
  background: 'transparent',
  font: 'inherit',
  padding: { top: 6, right: 4, bottom: 3, left: 1 },
  view: { stroke: null },
  aria: false,
  axis: {
    domain: false,
    ticks: false,
    labelColor: color('muted'),
    labelFontSize: 11,
    labelPadding: 7,
    titleColor: color('muted'),
    titleFontSize: 11,
    titleFontWeight: 500,
    titlePadding: 7,
    gridColor: color('grid'),
  },
  axisX: {
    grid: false,
    domain: true,
    domainColor: color('line-strong'),
    ticks: true,
    tickSize: 4,
    tickColor: color('line-strong'),
    labelPadding: 4,
    labelAngle: 0,
    labelOverlap: 'greedy',
    labelSeparation: 10,
  },
  axisY: { tickCount: 3, title: null },
  text: { color: color('ink'), fontSize: 12 },
};

export const percent = (share: number | null): string => (share === null ? '?' : `${formatNumber(share * 100, 2)}%`);
export const amount = (value: number | null | undefined): string =>
  typeof value === 'number' ? formatNumber(value) : '–';
export const tooltip = { field: 'tip' } as const;
export const quantity = (field: string) => ({ field, type: 'quantitative' }) as const;

/** Turns and counts have no ticks between whole numbers. */
export const wholeTicks = (width: number) => ({
  tickCount: Math.max(2, Math.floor(width / 80)),
  tickMinStep: 1,
  format: ',d',
});

/** Axis labels by position, since two may be alike and any may be long. */
export const labelsParameter = (labels: readonly string[], name = 'labels') => ({ name, value: labels });

/** Unseen columns that show the tooltip of the nearest point, so that a finger need not hit one. */
export function hoverColumns(
  points: readonly { x: number; tip: string }[],
  [first, last]: readonly number[] = [],
): Layer {
  const between = (at: number, other: number, edge = points[at].x): number =>
    points[other] ? (points[at].x + points[other].x) / 2 : edge;
  const values = points.map(({ tip }, at) => ({
    from: between(at, at - 1, first),
    to: between(at, at + 1, last),
    tip,
  }));
  return {
    name: 'hover',
    data: { values },
    mark: { type: 'rect', color: 'transparent' },
    encoding: { x: quantity('from'), x2: { field: 'to' }, tooltip },
  };
}

/** An element that draws a chart, and draws it again when its width changes. */
export function chart(label: string, specFor: SpecForWidth, onDrawn?: (view: View) => void): HTMLElement {
  const element = make(html`<div class="chart" role="img" aria-label="${label}" aria-busy="true"></div>`);
  // Room is kept for the chart, so that the page does not jump when it comes.
  element.style.minHeight = `${Number(specFor(USUAL_WIDTH).height) + AXIS_HEIGHT}px`;
  let drawnWidth = 0;
  let latest: Promise<View | undefined> = Promise.resolve(undefined);
  const draw = async (width: number): Promise<View> => {
    const autosize = { type: 'fit-x', contains: 'padding' } as const;
    // Measuring text needs the font's real name.
    const config = { ...CONFIG, font: getComputedStyle(document.body).fontFamily };
    const holder = document.createElement('div');
    const { view } = await vegaEmbed(
      holder,
      { width, autosize, config, ...specFor(width) },
      {
        mode: 'vega-lite',
        renderer: 'svg',
        actions: false,
        defaultStyle: false,
        // Errors only: Vega warns of every layer that happens to be empty.
        logLevel: 1,
        // Interprets expressions, which the page's policy forbids compiling.
        ast: true,
        tooltip: (_handler, event, _item, value) => showTooltip(event, value),
      },
    );
    // A finger cannot hover.
    view.addEventListener('click', (event, item) =>
      showTooltip(event as MouseEvent, (item as { tooltip?: string })?.tooltip),
    );
    element.replaceChildren(holder);
    element.style.minHeight = '';
    element.removeAttribute('aria-busy');
    onDrawn?.(view);
    return view;
  };
  const observer = new ResizeObserver(() => {
    const width = element.clientWidth;
    if (width === drawnWidth) return;
    drawnWidth = width;
    if (!element.isConnected) observer.disconnect();
    latest = latest.then(async (old) => {
      old?.finalize();
      // A turn for the browser between charts keeps the page responsive.
      await new Promise((resolve) => setTimeout(resolve));
      return width > 0 && width === drawnWidth ? draw(width) : undefined;
    });
  });
  observer.observe(element);
  return element;
}

export function swatch({ color: ink, dash, shape, isHollow }: Omit<LegendEntry, 'name'>): Content {
  if (shape) {
    return html`<svg class="swatch" width="11" height="11" viewBox="-1.2 -1.2 2.4 2.4" aria-hidden="true"><path d="${shape}" fill="${isHollow ? 'none' : ink}" stroke="${ink}" stroke-width="${isHollow ? 0.3 : 0}"/></svg>`;
  }
  return dash
    ? html`<svg class="swatch" width="18" height="10" aria-hidden="true"><path d="M0 5h18" stroke="${ink}" stroke-width="2" stroke-dasharray="${dash.join(' ')}"/></svg>`
    : html`<svg class="swatch" width="10" height="10" aria-hidden="true"><rect width="10" height="10" rx="2" fill="${ink}"/></svg>`;
}

export function legend(entries: readonly LegendEntry[]): Content {
  return (
    entries.length > 0 &&
    html`<ul class="legend">${entries.map((entry) => html`<li>${swatch(entry)}${entry.name}</li>`)}</ul>`
  );
}

export interface Caption {
  title: string;
  note?: Content;
  legend?: readonly LegendEntry[];
}

/** A card with a title over its content, or over a chart. */
export function figure(
  { title, note, legend: entries = [] }: Caption,
  ...content: (SpecForWidth | Element)[]
): HTMLElement {
  const card = make(html`<figure class="card">
    <figcaption><div><h3>${title}</h3>${note && html`<p>${note}</p>`}</div>${legend(entries)}</figcaption>
  </figure>`);
  card.append(...content.map((part) => (part instanceof Element ? part : chart(title, part))));
  return card;
}
