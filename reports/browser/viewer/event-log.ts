import type { Story } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { amount, swatch } from '../charts/chart.ts';
import { chooser, fill, find, make, onClick } from '../dom.ts';
import { seatColor } from '../theme.ts';

type StoryEvent = Story['events'][number];

function entry({ turn, seat, kind, name, value }: StoryEvent): Content {
  const owner = seat !== undefined && html`${swatch({ color: seatColor(seat) })}seat ${seat}`;
  return html`<li data-turn="${turn}"><span>${turn}</span><span>${owner}</span>
    <span>${kind} <strong>${name}</strong>${value !== undefined && html` <small>${amount(value)}</small>`}</span></li>`;
}

/** A match's events, which follow the scrubber. A click on one goes to its turn. */
export class EventLog {
  readonly element: HTMLElement;
  private readonly list: HTMLElement;
  private shown: StoryEvent[] = [];
  private turn = 0;

  constructor({ events, moreEvents }: Story, onPick: (turn: number) => void) {
    this.element = make(html`<div class="card events">
      <header><h3>Events${moreEvents && html` <small>the first ${amount(events.length)}</small>`}</h3></header>
      <ol tabindex="0" aria-label="Events"></ol>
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
    onClick(this.list, 'li', ({ dataset }) => onPick(Number(dataset.turn)));
    show(0);
  }

  follow(turn: number): void {
    this.turn = turn;
    const entries = this.list.children as HTMLCollectionOf<HTMLElement>;
    this.shown.forEach((event, at) => {
      const when = event.turn > turn ? 'later' : event.turn === turn ? 'now' : '';
      if (entries[at].className !== when) entries[at].className = when;
    });
    const latest = entries[this.shown.findLastIndex((event) => event.turn <= turn)];
    this.list.scrollTop = latest ? latest.offsetTop - this.list.clientHeight * 0.6 : 0;
  }
}
