import type { View } from 'vega';
import type { MatchDetail } from '../../../analysis/dashboard/data.ts';
import { html } from '../../html/markup.ts';
import { chart } from '../charts/chart.ts';
import { seriesChart } from '../charts/series.ts';
import { box, chooser, make } from '../dom.ts';
import { seatColor, seatDash } from '../theme.ts';

const CHARTS = 3;
const ROOM_FOR_NAME = 200;

/** A few charts of one match, each of a metric that the reader may change, with a rule at the turn shown. */
export class MetricCharts {
  readonly element: HTMLElement;
  /** The position in the detail of each chart's metric. */
  readonly chosen: number[];
  private readonly views: View[] = [];
  private turn = 0;

  constructor(
    private readonly detail: MatchDetail,
    private readonly onChoice: () => void,
  ) {
    this.chosen = detail.metrics.slice(0, CHARTS).map((_, position) => position);
    this.element = box('columns', ...this.chosen.map((slot) => this.card(slot)));
  }

  follow(turn: number): void {
    this.turn = turn;
    const { turns } = this.detail;
    const within = Math.max(turns[0], Math.min(turn, turns[turns.length - 1]));
    this.views.forEach((view, slot) => {
      const cursor = this.element.children[slot].querySelector('.cursor') as HTMLElement;
      cursor.style.left = `${view.origin()[0] + view.scale('x')(within)}px`;
      cursor.style.top = `${view.origin()[1]}px`;
      cursor.style.height = `${view.height()}px`;
    });
  }

  private card(slot: number): HTMLElement {
    const holder = box('holder', this.chart(slot), box('cursor'));
    const choose = (position: number): void => {
      this.chosen[slot] = position;
      holder.firstElementChild?.replaceWith(this.chart(slot));
      this.onChoice();
    };
    const card = make(html`<figure class="card metric"></figure>`);
    card.append(
      chooser(
        `Metric of chart ${slot + 1}`,
        this.detail.metrics.map(({ name }) => name),
        choose,
        slot,
        ROOM_FOR_NAME,
      ),
      holder,
    );
    return card;
  }

  private chart(slot: number): HTMLElement {
    const { name, seats } = this.detail.metrics[this.chosen[slot]];
    const lines = seats.map((median, seat) => ({
      name: `seat ${seat}`,
      median,
      color: seatColor(seat),
      dash: seatDash(seat),
    }));
    return chart(name, seriesChart(this.detail.turns, lines, { height: 96 }), (view) => {
      this.views[slot] = view;
      this.follow(this.turn);
    });
  }
}
