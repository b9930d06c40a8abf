import type { PastBatch } from '../../../analysis/dashboard/data.ts';
import { urgencyOf } from '../../../analysis/dashboard/omissions.ts';
import type { GateResult } from '../../../analysis/results.ts';
import { counted } from '../../../analysis/wording.ts';
import {
  formatGames,
  formatInterval,
  formatName,
  formatThreshold,
  formatTime,
  formatValue,
  isPercent,
} from '../../figures.ts';
import { type Content, html } from '../../html/markup.ts';
import { badge, table } from '../../html/parts.ts';
import { amount, figure } from '../charts/chart.ts';
import { type ResponsePoint, responseChart, responseLegend } from '../charts/response.ts';
import { box, fillInSteps, make } from '../dom.ts';

const CHARTS_AT_ONCE = 8;
const CHANGES_UNFOLDED = 4;

/** A commit names a batch, unless another batch shares it. */
function labelOf({ id, commit }: PastBatch, history: readonly PastBatch[]): string {
  const isAlone = history.filter((other) => other.commit === commit).length === 1;
  return [commit?.slice(0, 7), (!commit || !isAlone) && `#${id}`].filter(Boolean).join(' ');
}

/** What has changed since the batch before. */
function changesOf({ changes }: PastBatch): string[] {
  return [
    ...(changes?.knobs ?? []).map(
      ({ knob, variant, from, to }) =>
        `${knob}${variant === undefined ? '' : ` (in ${variant})`}: ${from ?? '–'} → ${to ?? '–'}`,
    ),
    ...(changes?.settings ?? []).map(({ setting, from, to }) => `${setting}: ${from} → ${to}`),
  ];
}

const describeUnlike = ({ unlike }: PastBatch): string => `Differs from the latest batch in ${unlike.join(', ')}`;

function gateFigure(gate: GateResult, history: readonly PastBatch[], showVariant: boolean): HTMLElement {
  const points = history.flatMap((batch, position): ResponsePoint[] => {
    const { name, createdAt, games, gates, unlike } = batch;
    const past = gates.find(
      (other) => other.name === gate.name && other.variant === gate.variant && other.group === gate.group,
    );
    if (!past) return [];
    const changes = changesOf(batch);
    const tip = [
      `${name}, ${formatTime(createdAt)}`,
      games.errored > 0 && `${counted(games.errored, 'match', 'matches')} crashed or hung. Of the rest:`,
      `${past.verdict}: ${formatValue(past)} (${formatInterval(past)}), games: ${formatGames(past)}`,
      unlike.length > 0 && describeUnlike(batch),
      ...changes.slice(0, CHANGES_UNFOLDED),
      changes.length > CHANGES_UNFOLDED && `and ${changes.length - CHANGES_UNFOLDED} more changes`,
    ];
    return [
      { ...past, position, errored: games.errored, isUnlike: unlike.length > 0, tip: tip.filter(Boolean).join('\n') },
    ];
  });
  const alike = points.filter(({ isUnlike }) => !isUnlike);
  const passes = alike.filter(({ verdict, errored }) => verdict === 'pass' && !errored).length;
  return figure(
    {
      title: `${formatName(gate)}${showVariant ? ` · ${gate.variant}` : ''}`,
      note: `Needs ${formatThreshold(gate)}; passes in ${passes} of ${alike.length}${alike.length < points.length ? ' with this set-up' : ''}`,
      legend: responseLegend(points),
    },
    responseChart({
      ...gate,
      labels: history.map((batch) => labelOf(batch, history)),
      points,
      isShare: isPercent(gate),
    }),
  );
}

function changeList(batch: PastBatch): Content {
  const items = changesOf(batch).map((change) => html`<code>${change}</code>`);
  if (items.length === 0) return html`<small>${batch.changes ? 'No knob or setting' : 'The first batch'}</small>`;
  const folded = items.splice(CHANGES_UNFOLDED);
  return html`<p class="knobs">${items}</p>${folded.length > 0 && html`<details class="fold"><summary>${folded.length} more</summary><p class="knobs">${folded}</p></details>`}`;
}

function batchTable(history: readonly PastBatch[]): HTMLElement {
  const rows = history.toReversed().map((batch) => {
    const { name, createdAt, dirty, games, unlike } = batch;
    return [
      html`${labelOf(batch, history)}${dirty && ' with changes'} ${games.errored > 0 && badge('error', `${amount(games.errored)} crashed`)}
        <small>${name}, ${formatTime(createdAt)}, ${counted(games.played, 'game')}</small>`,
      html`${changeList(batch)}${unlike.length > 0 && html`<small>${describeUnlike(batch)}, so its figures do not compare.</small>`}`,
    ];
  });
  const columns = ['Batch', 'Changed since the batch before'];
  return make(html`<div class="card flush batches">${table('Batches', columns, rows)}</div>`);
}

export function historyView(history: readonly PastBatch[]): HTMLElement {
  const { gates } = history[history.length - 1];
  const showVariant = new Set(gates.map(({ variant }) => variant)).size > 1;
  const charts = box('columns wide');
  fillInSteps(
    charts,
    gates.toSorted((a, b) => urgencyOf([a]) - urgencyOf([b])),
    CHARTS_AT_ONCE,
    'charts, those that fail first',
    (gate) => gateFigure(gate, history, showVariant),
  );
  return box('stack', charts, batchTable(history));
}
