import type { MatchLine, Story } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { numeric, table } from '../../html/parts.ts';
import type { Film } from '../../html/payload.ts';
import { describeOutcome } from '../../replay-wording.ts';
import { amount, swatch } from '../charts/chart.ts';
import { box, fill, make } from '../dom.ts';
import { seatColor, seatDash } from '../theme.ts';
import { Board, boardKey } from './board.ts';
import { EventLog } from './event-log.ts';
import { MetricCharts } from './metric-charts.ts';
import { Transport } from './transport.ts';

const ROOMY_SEATS = 4;

export function describeEnding({ turns, openEnded, reason, winners }: MatchLine): string {
  return turns === null ? 'It crashed or hung.' : describeOutcome({ turns, capped: openEnded, reason, winners });
}

/** Each seat, with its last value of each charted metric at or before a turn. */
function seatTable({ seats, winners }: MatchLine, story: Story, chosen: readonly number[], turn: number): Content {
  const metrics = chosen.map((position) => story.metrics[position]);
  const rows = seats.map((player, seat) => [
    html`${swatch({ color: seatColor(seat), dash: seatDash(seat) })}seat ${seat}${winners.includes(seat) && html` <span class="tag">wins</span>`}<small>${player}</small>`,
    ...metrics.map((metric) =>
      amount(metric.seats[seat].findLast((value, at) => value !== null && story.turns[at] <= turn)),
    ),
  ]);
  return table(
    'Seats',
    ['Seat', ...metrics.map(({ name }) => numeric(html`<span title="${name}">${name}</span>`))],
    rows,
  );
}

/** One match: its map if it has frames, its seats, events and charts, all following one scrubber. */
export function mountViewer(holder: Element, line: MatchLine, { story, stills, stride }: Film): void {
  const turns = stills.length > 0 ? stills.map(({ turn }) => turn) : story.turns;
  if (turns.length === 0) return;
  const board = stills.length > 0 ? new Board() : undefined;
  // Its room is kept in every frame, or the map would jump.
  const caption = make(html`<p class="caption" ${!stills.some(({ frame }) => frame.caption) && 'hidden'}></p>`);
  const seats = box(`card flush seats ${line.seats.length > ROOMY_SEATS ? 'crowded' : ''}`);
  const log = story.events.length > 0 ? new EventLog(story, (turn) => transport.stopAtTurn(turn)) : undefined;
  const charts = new MetricCharts(story, () => show(transport.step));
  const show = (step: number): void => {
    const turn = turns[step];
    board?.show(stills[step].frame);
    log?.follow(turn);
    caption.textContent = stills[step]?.frame.caption ?? '';
    fill(seats, seatTable(line, story, charts.chosen, turn));
    charts.follow(turn);
  };
  const transport = new Transport(turns, show);

  if (board) {
    board.explainOnHover();
    const thinned = stride > 1 && html`<p class="aside">One frame in ${stride} is kept, to save room.</p>`;
    const key = make(html`<div class="key">${boardKey(stills.map(({ frame }) => frame))}${thinned}</div>`);
    const map = box('card map', caption, board.canvas, transport.element, key);
    holder.append(box('viewer stack', box('stage', map, box('side', seats, log?.element)), charts.element));
  } else {
    holder.append(
      box(
        'viewer stack',
        charts.element,
        box('card', transport.element),
        box('columns wide mapless', seats, log?.element),
      ),
    );
  }
  // A match that broke is opened where it broke.
  transport.stopAt(board && line.error === undefined ? 0 : turns.length - 1);
}
