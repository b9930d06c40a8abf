import type { MatchDetail } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { amount, swatch } from '../charts/chart.ts';
import { chooser, fill, find, make, onClick } from '../dom.ts';
import { seatColor } from '../theme.ts';

type LoggedEvent = MatchDetail['events'][number];

const KEY_STEPS = new Map(
  Object.entries({ ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity }),
);

function entry({ turn, seat, kind, name, value }: LoggedEvent, index: number): Content {
  const owner = seat !== undefined && html`${swatch({ color: seatColor(seat) })}seat ${seat}`;
  return html`<li role="option" id="event-${index}" data-index="${index}"><span>${turn}</span><span>${owner}</span>
    <span>${kind} <strong>${name}</strong>${value !== undefined && html` <small>${amount(value)}</small>`}</span></li>`;
}

/** A match's events, which follow the scrubber. Picking one, by pointer or by the arrow keys, goes to its turn. */
export class EventLog {
  readonly element: HTMLElement;
  private readonly list: HTMLElement;
  private shown: LoggedEvent[] = [];
  private turn = 0;
  /** The one that was picked, or else the latest so far. */
  private current = -1;

  constructor(
    { events, eventCount }: MatchDetail,
    private readonly onPick: (turn: number) => void,
  ) {
    const isThinned = eventCount > events.length;
    this.element = make(html`<div class="card events">
      <header><h3>Events${isThinned && html` <small>${amount(events.length)} of ${amount(eventCount)}</small>`}</h3></header>
      <ol tabindex="0" role="listbox" aria-label="Events"></ol>
      ${isThinned && html`<p class="aside">Common events are thinned. Rare ones, stage ends and the ending are kept.</p>`}
    </div>`);
    this.list = find(this.element, 'ol');
    const inOrder = events.toSorted((a, b) => a.turn - b.turn);
    const kinds = [...new Set(events.map(({ kind }) => kind))].sort();
    const show = (position: number): void => {
      this.shown = inOrder.filter(({ kind }) => position === 0 || kind === kinds[position - 1]);
      fill(this.list, this.shown.map(entry));
      this.follow(this.turn);
    };
    if (kinds.length > 1) find(this.element, 'header').append(chooser('Kind', ['all', ...kinds], show));
    onClick(this.list, 'li', ({ dataset }) => this.pick(Number(dataset.index)));
    this.list.addEventListener('keydown', (event) => {
      const step = KEY_STEPS.get(event.key);
      if (step === undefined) return;
      event.preventDefault();
      this.pick(Math.max(0, Math.min(this.shown.length - 1, this.current + step)));
    });
    show(0);
  }

  follow(turn: number, current = this.shown.findLastIndex((event) => event.turn <= turn)): void {
    this.turn = turn;
    const entries = this.list.children as HTMLCollectionOf<HTMLElement>;
    this.shown.forEach((event, at) => {
      const when = event.turn > turn ? 'later' : event.turn === turn ? 'now' : '';
      if (entries[at].className !== when) entries[at].className = when;
    });
    entries[this.current]?.removeAttribute('aria-selected');
    this.current = current;
    entries[current]?.setAttribute('aria-selected', 'true');
    this.list.setAttribute('aria-activedescendant', entries[current]?.id ?? '');
    this.list.scrollTop = current < 0 ? 0 : entries[current].offsetTop - this.list.clientHeight * 0.6;
  }

  private pick(index: number): void {
    const { turn } = this.shown[index];
    this.onPick(turn);
    this.follow(turn, index);
  }
}
