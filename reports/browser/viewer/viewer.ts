import type { MatchDetail, MatchLine } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { numeric, table } from '../../html/parts.ts';
import type { Replay } from '../../html/payload.ts';
import { describeOutcome } from '../../replay-wording.ts';
import { amount, swatch } from '../charts/chart.ts';
import { box, chooser, fill, find, make } from '../dom.ts';
import { seatColor, seatDash } from '../theme.ts';
import { Board } from './board.ts';
import { EventLog } from './event-log.ts';
import { boardKey } from './key.ts';
import { MetricCharts } from './metric-charts.ts';
import { type Opening, type Stage, stageFor, stagesOf } from './stages.ts';
import { markStyleOf } from './symbols.ts';
import { Transport } from './transport.ts';

const ROOMY_SEATS = 4;
const ROOM_FOR_STAGE = 150;

export function describeEnding({ turns, openEnded, reason, winners, outcome }: MatchLine): string {
  if (turns === null) return 'It crashed or hung.';
  if (outcome === 'unknown' && !openEnded) return `Ended on turn ${turns}. Its winner is not recorded.`;
  return describeOutcome({ turns, capped: openEnded, reason, winners, lost: outcome === 'lost' });
}

/** Each seat, with its last value of each charted metric at or before a turn. */
function seatTable(
  { seats, winners }: MatchLine,
  detail: MatchDetail,
  chosen: readonly number[],
  turn: number,
): Content {
  const metrics = chosen.map((position) => detail.metrics[position]);
  const rows = seats.map((player, seat) => [
    html`${swatch({ color: seatColor(seat), dash: seatDash(seat) })}seat ${seat}${winners.includes(seat) && html` <span class="tag">wins</span>`}<small>${player}</small>`,
    ...metrics.map((metric) =>
      amount(metric.seats[seat].findLast((value, at) => value !== null && detail.turns[at] <= turn)),
    ),
  ]);
  return table('Seats', ['Seat', ...metrics.map(({ name }) => numeric(name))], rows);
}

/** One match: its map if it has frames, its seats, events and charts, all following one scrubber. */
export function mountViewer(
  holder: Element,
  line: MatchLine,
  { detail, frames, stride }: Replay,
  opening: Opening = {},
): void {
  const turns = frames.length > 0 ? frames.map(({ turn }) => turn) : detail.turns;
  if (turns.length === 0) return;
  const styleOf = markStyleOf(frames.map(({ frame }) => frame));
  const board = frames.length > 0 ? new Board(styleOf) : undefined;
  // Its room is kept in every frame, or the map would jump.
  const caption = make(html`<p class="caption" ${!frames.some(({ frame }) => frame.caption) && 'hidden'}></p>`);
  const seats = box(`card flush seats ${line.seats.length > ROOMY_SEATS ? 'crowded' : ''}`);
  const log = detail.events.length > 0 ? new EventLog(detail, (turn) => transport.stopAtTurn(turn)) : undefined;
  const charts = new MetricCharts(detail, () => show(transport.step));
  const stages = stagesOf(detail);
  // A replay is watched from a stage's start. Without one, its figures at the end are what there is to see.
  const goToStage = ({ first, last }: Stage): void => transport.stopAtTurn(board ? first : last);
  const names = stages.map(({ name }) => name);
  const stageChooser =
    stages.length > 1 ? chooser('Stage', names, (at) => goToStage(stages[at]), 0, ROOM_FOR_STAGE) : undefined;
  // A campaign's key is of one stage at a time, which keeps it short.
  const key = box('legends');
  let keyedStage: number | undefined;
  const showKey = (at: number): void => {
    const { first = (stages.at(-1)?.last ?? -Infinity) + 1, last = Infinity } = stages[at] ?? {};
    const own = frames.filter(({ turn }) => turn > first - 1 && turn <= last).map(({ frame }) => frame);
    fill(key, boardKey(own, styleOf, line.seats.length));
    keyedStage = at;
  };
  const show = (step: number): void => {
    const turn = turns[step];
    board?.show(frames[step].frame);
    log?.follow(turn);
    caption.textContent = frames[step]?.frame.caption ?? '';
    fill(seats, seatTable(line, detail, charts.chosen, turn));
    charts.follow(turn);
    const at = stages.findIndex(({ last }) => last >= turn);
    if (stageChooser) find<HTMLSelectElement>(stageChooser, 'select').selectedIndex = at;
    if (board && at !== keyedStage) showKey(at);
  };
  const transport = new Transport(turns, show);
  if (stageChooser) transport.element.append(stageChooser);
  const aside = (isShown: boolean, text: string) => isShown && make(html`<p class="aside">${text}</p>`);
  const thinned = aside(
    detail.isThinned,
    `The charts keep ${amount(detail.turns.length)} turns: stage ends, rare events, the ending, and evenly spaced ones between.`,
  );

  if (board) {
    board.explainOnHover();
    const strided = aside(stride > 1, `One frame in ${stride} is kept, to save room.`);
    const map = box('card map', caption, board.canvas, transport.element, key, strided);
    holder.append(box('viewer stack', box('stage', map, box('side', seats, log?.element)), charts.element, thinned));
  } else {
    holder.append(
      box(
        'viewer stack',
        charts.element,
        thinned,
        box('card', transport.element),
        box('columns wide mapless', seats, log?.element),
      ),
    );
  }
  const stage = stageFor(stages, opening);
  if (stage) goToStage(stage);
  // A match that broke is opened where it broke.
  else transport.stopAt(board && line.error === undefined ? 0 : turns.length - 1);
}
