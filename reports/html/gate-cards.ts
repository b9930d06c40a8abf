import type { BatchVerdict, GateResult } from '../../analysis/results.ts';
import {
  formatAmount,
  formatFlipRisk,
  formatGames,
  formatInterval,
  formatNumber,
  formatThreshold,
  formatValue,
} from '../figures.ts';
import { gauge, gaugeScale } from './gauge.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, facts, notes, seedLinks, stamp } from './parts.ts';

const URGENCY: readonly BatchVerdict[] = ['fail', 'inconclusive', 'pass'];
const ROWS_UNFOLDED = 16;
/** When no more rows than this need a look, their seeds are shown at once. */
const ROWS_OPENED = 2;
/** Over all the cards. */
const MOST_ROWS = 1200;

const urgencyOf = ({ verdict }: GateResult): number => URGENCY.indexOf(verdict);
const intervalTitle = ({ confidence = 0.95 }: GateResult): string => `${formatNumber(confidence * 100)}% interval`;

function definition({ statistic, expression, where, versus }: GateResult, by = ''): Markup {
  return html`<p class="definition">
    ${versus !== undefined && 'change in '}${statistic} of <code>${expression}</code>${by && ` by ${by}`}
    ${where && html`where <code>${where}</code>`}${versus !== undefined && html` against ${versus}`}
  </p>`;
}

function remarksOf(gate: GateResult): string[] {
  const { baseline, notes: own } = gate;
  const before = baseline && `On the baseline: ${formatAmount(gate, baseline.value)}, ${baseline.verdict}.`;
  return before ? [...own, before] : own;
}

function singleCard(gate: GateResult, showVariant: boolean): Markup {
  const { name, variant, group, verdict, blocking } = gate;
  const tags = [showVariant && variant, group, !blocking && 'not blocking'].filter(Boolean);
  return html`<article class="card gate ${verdict} ${blocking && 'blocking'}" data-gate="${name}">
    <header><h3>${name}${tags.map((tag) => html` <span class="tag">${tag}</span>`)}</h3>${badge(verdict)}</header>
    ${definition(gate)}
    <p class="reading"><strong class="value">${formatValue(gate)}</strong> <span>needs ${formatThreshold(gate) || 'a band'}</span></p>
    ${gauge(gate, gaugeScale([gate]), true)}
    ${facts([
      [intervalTitle(gate), formatInterval(gate)],
      ['Games used', formatGames(gate)],
      ['Flip risk', formatFlipRisk(gate)],
    ])}
    <div class="remarks">${notes(remarksOf(gate))}${seedLinks('Seeds', gate.seeds, variant)}</div>
  </article>`;
}

function groupCard(all: readonly GateResult[], showVariant: boolean, mostRows: number, by = ''): Markup {
  const worstFirst = all.toSorted((a, b) => urgencyOf(a) - urgencyOf(b));
  const gates = (all.length > ROWS_UNFOLDED ? worstFirst : all).slice(0, mostRows);
  const [first] = gates;
  const scale = gaugeScale(gates);
  const isBrief = all.filter(({ verdict, blocking }) => verdict !== 'pass' || !blocking).length <= ROWS_OPENED;
  const shared = first.notes.filter((note) => all.every((gate) => gate.notes.includes(note)));
  const thresholds = new Set(all.map(formatThreshold));
  const row = (gate: GateResult): Markup => {
    const own = remarksOf(gate).filter((note) => !shared.includes(note));
    const label = [showVariant && gate.variant, by === 'seat' && gate.group ? `seat ${gate.group}` : gate.group]
      .filter(Boolean)
      .join(' · ');
    const remarks =
      own.length + gate.seeds.length > 0 &&
      html`<div class="remarks">${notes(own)}${seedLinks('Seeds', gate.seeds, gate.variant)}</div>`;
    const cells = html`<span class="label">${stamp(gate.verdict)}<span>${label}${thresholds.size > 1 && html` <small>needs ${formatThreshold(gate) || 'a band'}</small>`}</span></span>
      <strong class="value">${formatValue(gate)}</strong>${gauge(gate, scale, false)}
      <span class="more">${formatInterval(gate)}</span><span class="more">${formatGames(gate)}</span><span class="more">${formatFlipRisk(gate)}</span>`;
    return remarks
      ? html`<details ${isBrief && gate.verdict !== 'pass' && 'open'}><summary class="row">${cells}</summary>${remarks}</details>`
      : html`<div class="row">${cells}</div>`;
  };
  const { verdict } = worstFirst[0];
  const count = all.filter((gate) => gate.verdict === verdict).length;
  const isBlocking = all.some(({ blocking }) => blocking);
  const folded = gates.slice(ROWS_UNFOLDED);
  return html`<article class="card gate grouped ${verdict} ${isBlocking && 'blocking'}" data-gate="${first.name}">
    <header>
      <h3>${first.name}${thresholds.size === 1 && html` <small>needs ${formatThreshold(first)}</small>`}${!isBlocking && html` <span class="tag">not blocking</span>`}</h3>
      ${badge(verdict, `${count} of ${all.length} ${verdict}`)}
    </header>
    ${definition(first, by)}
    <div class="row titles"><span></span><span class="value">Value</span><span></span><span class="more">${intervalTitle(first)}</span><span class="more">Games used</span><span class="more">Flip risk</span></div>
    ${gates.slice(0, ROWS_UNFOLDED).map(row)}
    ${folded.length > 0 && html`<details class="fold"><summary>${folded.length} more</summary>${folded.map(row)}</details>`}
    <div class="remarks">${notes([...shared, ...(all.length > gates.length ? [`${all.length - gates.length} more are left out. "autoplay gate" lists all.`] : [])])}</div>
  </article>`;
}

/** A card for each gate, those that do not pass first. A gate with several variants or groups has a row for each. */
export function gateCards(gates: readonly GateResult[], groupings: ReadonlyMap<string, string>): Content {
  const names = [...new Set(gates.map(({ name }) => name))];
  const showVariant = new Set(gates.map(({ variant }) => variant)).size > 1;
  const worstOf = (results: GateResult[]): number => Math.min(...results.map(urgencyOf));
  const cards = names.map((name) => gates.filter((gate) => gate.name === name)).sort((a, b) => worstOf(a) - worstOf(b));
  const mostRows = Math.max(ROWS_UNFOLDED, Math.floor(MOST_ROWS / names.length));
  const singles = cards.filter((results) => results.length === 1).map(([gate]) => singleCard(gate, showVariant));
  return html`<div class="stack">
    ${singles.length > 0 && html`<div class="gates count-${singles.length % 4 === 0 ? 4 : Math.min(3, singles.length)}">${singles}</div>`}
    ${cards.filter((results) => results.length > 1).map((results) => groupCard(results, showVariant, mostRows, groupings.get(results[0].name)))}
  </div>`;
}
