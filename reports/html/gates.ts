import { WORST_FIRST } from '../../analysis/gates/verdict.ts';
import type { Gate, GateBlock, GateRow } from '../blocks.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, facts, notes, seedLinks, stamp } from './parts.ts';

export const GATES_KEY =
  'The dot is the value, the line its interval, and the shaded zone passes. Flip risk is the chance that fresh seeds give another verdict.';

const ROWS_UNFOLDED = 16;
/** When no more rows than this need a look, their seeds are shown at once. */
const ROWS_OPENED = 2;
/** Over all the cards. */
const MOST_ROWS = 1200;
const MARGIN = 0.18;
/** Labels nearer than this, in hundredths of a gauge's width, would run into each other. */
const LABEL_ROOM = 16;

/** Where a value lies along a gauge, from 0 to 100. */
type Scale = (value: number) => number;

/** One scale that holds the values, intervals and thresholds of all these rows. */
function scaleOf({ isShare }: Gate, rows: readonly GateRow[]): Scale {
  const known = rows
    .flatMap(({ gauge: { value, interval, atLeast, atMost } }) => [value, ...interval, atLeast, atMost])
    .filter((value) => typeof value === 'number');
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const margin = (most - least || Math.abs(most) || 1) * MARGIN;
  const [low, high] = isShare
    ? [Math.max(0, least - margin), Math.min(1, most + margin)]
    : [least - margin, most + margin];
  return (value) => Math.round((1e4 * (value - low)) / (high - low)) / 100;
}

function limitLabels(places: readonly number[], labels: readonly string[]): Content {
  const areClose = places.length === 2 && places[1] - places[0] < LABEL_ROOM;
  return places.map((x, index) => {
    const apart = areClose ? ['end', 'start'][index] : 'middle';
    const anchor = x < LABEL_ROOM / 2 ? 'start' : x > 100 - LABEL_ROOM / 2 ? 'end' : apart;
    return html`<text x="${x}%" y="37" text-anchor="${anchor}">${labels[index]}</text>`;
  });
}

/** A value and its interval against the zone that passes. An end that is not known runs off the edge, dotted. */
function gauge({ verdict, gauge: own }: GateRow, scale: Scale, labelled: boolean): Content {
  const { value, interval, atLeast, atMost, limits } = own;
  const [from, to] = [atLeast === undefined ? 0 : scale(atLeast), atMost === undefined ? 100 : scale(atMost)];
  const places = [atLeast, atMost].filter((limit) => limit !== undefined).map(scale);
  const whisker = (end: number | null, edge: number): Content =>
    value !== null &&
    html`<line class="whisker ${end === null && 'open'}" x1="${scale(value)}%" x2="${end === null ? edge : scale(end)}%" y1="12" y2="12"/>`;
  return html`<svg class="gauge ${verdict}" height="${labelled ? 40 : 24}" aria-hidden="true">
    <rect class="track" width="100%" y="5" height="14" rx="3"/>
    ${places.length > 0 && html`<rect class="zone" x="${from}%" width="${(to - from).toFixed(2)}%" y="5" height="14"/>`}
    ${places.map((x) => html`<line class="limit" x1="${x}%" x2="${x}%" y1="1" y2="23"/>`)}
    ${whisker(interval[0], 0)}${whisker(interval[1], 100)}
    ${value !== null && html`<circle cx="${scale(value)}%" cy="12" r="5.5"/>`}
    ${labelled && limitLabels(places, limits)}
  </svg>`;
}

function definition({ definition: parts }: Gate): Markup {
  return html`<p class="definition">${parts.map((part, index) => (index % 2 === 0 ? part : html` <code>${part}</code> `))}</p>`;
}

const seedsOf = ({ name }: Gate, { seeds, variant, group }: GateRow): Content =>
  seedLinks('Seeds', seeds, variant, name, group);

function singleCard(gate: Gate): Markup {
  const [row] = gate.rows;
  const { label, verdict, blocking } = row;
  const tags = [label, !blocking && 'not blocking'].filter(Boolean);
  return html`<article class="card gate ${verdict} ${blocking && 'blocking'}" data-gate="${gate.name}">
    <header><h3>${gate.name}${tags.map((tag) => html` <span class="tag">${tag}</span>`)}</h3>${badge(verdict)}</header>
    ${definition(gate)}
    <p class="reading"><strong class="value">${row.value}</strong> <span>needs ${row.needs || 'a band'}</span></p>
    ${gauge(row, scaleOf(gate, [row]), true)}
    ${facts([
      [gate.intervalTitle, row.interval],
      ['Games used', row.games],
      ['Flip risk', row.flipRisk],
    ])}
    <div class="remarks">${notes(row.notes)}${seedsOf(gate, row)}</div>
  </article>`;
}

function groupCard(gate: Gate, room: number): Markup {
  const all = gate.rows;
  const rows = all.slice(0, room);
  const [first] = rows;
  const scale = scaleOf(gate, rows);
  const isBrief = all.filter(({ verdict, blocking }) => verdict !== 'pass' || !blocking).length <= ROWS_OPENED;
  const shared = first.notes.filter((note) => all.every((row) => row.notes.includes(note)));
  const needsAlike = all.every(({ needs }) => needs === first.needs);
  const drawRow = (row: GateRow): Markup => {
    const own = row.notes.filter((note) => !shared.includes(note));
    const cells = html`<span class="label">${stamp(row.verdict)}<span>${row.label}${!needsAlike && html` <small>needs ${row.needs || 'a band'}</small>`}</span></span>
      <strong class="value">${row.value}</strong>${gauge(row, scale, false)}
      <span class="more">${row.interval}</span><span class="more">${row.games}</span><span class="more">${row.flipRisk}</span>`;
    if (own.length + row.seeds.length === 0) return html`<div class="row">${cells}</div>`;
    return html`<details ${isBrief && row.verdict !== 'pass' && 'open'}><summary class="row">${cells}</summary><div class="remarks">${notes(own)}${seedsOf(gate, row)}</div></details>`;
  };
  const countOf = (verdict: string, some = all): number => some.filter((row) => row.verdict === verdict).length;
  const tally = (some: GateRow[]): string =>
    WORST_FIRST.flatMap((verdict) => (countOf(verdict, some) > 0 ? `${countOf(verdict, some)} ${verdict}` : [])).join(
      ', ',
    );
  const verdict = WORST_FIRST.find((one) => countOf(one) > 0) as GateRow['verdict'];
  const isBlocking = all.some(({ blocking }) => blocking);
  const [folded, rest] = [rows.slice(ROWS_UNFOLDED), all.slice(room)];
  const leftOut =
    rest.length > 0 ? [`No room here for the rest: ${tally(rest)}. "autoplay gate --all" lists them.`] : [];
  return html`<article class="card gate grouped ${verdict} ${isBlocking && 'blocking'}" data-gate="${gate.name}">
    <header>
      <h3>${gate.name}${needsAlike && html` <small>needs ${first.needs}</small>`}${!isBlocking && html` <span class="tag">not blocking</span>`}</h3>
      ${badge(verdict, `${countOf(verdict)} of ${all.length} ${verdict}`)}
    </header>
    ${definition(gate)}
    <div class="row titles"><span></span><span class="value">Value</span><span></span><span class="more">${gate.intervalTitle}</span><span class="more">Games used</span><span class="more">Flip risk</span></div>
    ${rows.slice(0, ROWS_UNFOLDED).map(drawRow)}
    ${folded.length > 0 && html`<details class="fold"><summary>${folded.length} more: ${tally(folded)}</summary>${folded.map(drawRow)}</details>`}
    <div class="remarks">${notes([...shared, ...leftOut])}</div>
  </article>`;
}

/** A card for each gate, in order. Those of one row stand side by side, and the others have a line for each row. */
export function drawGates({ gates }: GateBlock): Content {
  const room = Math.max(ROWS_UNFOLDED, Math.floor(MOST_ROWS / gates.filter(({ rows }) => rows.length > 1).length));
  const runs: Gate[][] = [];
  for (const gate of gates) {
    const last = runs.at(-1);
    if (last?.[0].rows.length === 1 && gate.rows.length === 1) last.push(gate);
    else runs.push([gate]);
  }
  return runs.map((run) =>
    run[0].rows.length > 1
      ? groupCard(run[0], room)
      : html`<div class="gates count-${run.length % 4 === 0 ? 4 : Math.min(3, run.length)}">${run.map(singleCard)}</div>`,
  );
}
