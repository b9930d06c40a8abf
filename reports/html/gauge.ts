import type { GateResult } from '../../analysis/results.ts';
import { formatAmount } from '../figures.ts';
import { type Content, html } from './markup.ts';

/** Where a value lies along a gauge, from 0 to 100. */
export type GaugeScale = (value: number) => number;

const MARGIN = 0.18;
/** Labels nearer than this, in hundredths of the width, would run into each other. */
const LABEL_ROOM = 16;

/** One scale that holds the values, intervals and thresholds of all these results. */
export function gaugeScale(gates: readonly GateResult[]): GaugeScale {
  const known = gates
    .flatMap(({ value, interval, at_least, at_most }) => [value, ...interval, at_least, at_most])
    .filter((value) => typeof value === 'number');
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const margin = (most - least || Math.abs(most) || 1) * MARGIN;
  const isShare = gates[0].statistic === 'share' && gates[0].versus === undefined;
  const [low, high] = isShare
    ? [Math.max(0, least - margin), Math.min(1, most + margin)]
    : [least - margin, most + margin];
  return (value) => Math.round((1e4 * (value - low)) / (high - low)) / 100;
}

function thresholdLabels(gate: GateResult, scale: GaugeScale): Content {
  const limits = [gate.at_least, gate.at_most].filter((limit) => limit !== undefined);
  const areClose = limits.length === 2 && scale(limits[1]) - scale(limits[0]) < LABEL_ROOM;
  return limits.map((limit, index) => {
    const x = scale(limit);
    const apart = areClose ? ['end', 'start'][index] : 'middle';
    const anchor = x < LABEL_ROOM / 2 ? 'start' : x > 100 - LABEL_ROOM / 2 ? 'end' : apart;
    return html`<text x="${x}%" y="37" text-anchor="${anchor}">${formatAmount(gate, limit, 6)}</text>`;
  });
}

/** A value and its interval against the zone that passes. An end that is not known runs off the edge, dotted. */
export function gauge(gate: GateResult, scale: GaugeScale, labelled: boolean): Content {
  const { value, interval, at_least, at_most, verdict } = gate;
  const [from, to] = [at_least === undefined ? 0 : scale(at_least), at_most === undefined ? 100 : scale(at_most)];
  const limits = [at_least, at_most].filter((limit) => limit !== undefined);
  const reach = (end: number | null, edge: number): Content =>
    value !== null &&
    html`<line class="reach ${end === null && 'open'}" x1="${scale(value)}%" x2="${end === null ? edge : scale(end)}%" y1="12" y2="12"/>`;
  return html`<svg class="gauge ${verdict}" height="${labelled ? 40 : 24}" aria-hidden="true">
    <rect class="track" width="100%" y="5" height="14" rx="3"/>
    ${limits.length > 0 && html`<rect class="zone" x="${from}%" width="${(to - from).toFixed(2)}%" y="5" height="14"/>`}
    ${limits.map((limit) => html`<line class="limit" x1="${scale(limit)}%" x2="${scale(limit)}%" y1="1" y2="23"/>`)}
    ${reach(interval[0], 0)}${reach(interval[1], 100)}
    ${value !== null && html`<circle cx="${scale(value)}%" cy="12" r="5.5"/>`}
    ${labelled && thresholdLabels(gate, scale)}
  </svg>`;
}
