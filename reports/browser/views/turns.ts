import type { Series, Timelines, VariantView } from '../../../analysis/dashboard/data.ts';
import { counted } from '../../../analysis/wording.ts';
import { html } from '../../html/markup.ts';
import { figure } from '../charts/chart.ts';
import { type Line, MOST_BANDS, runningChart, seriesChart } from '../charts/series.ts';
import { box, chooser, make } from '../dom.ts';
import { color, SEAT_COLORS, seatColor, seatDash } from '../theme.ts';

const SMALL_CHARTS = 3;
const SPLITS = ['seat', 'winner and loser'];

/** Kept when another variant is chosen. */
const choice: { metric: number; split?: number } = { metric: 0 };

function linesOf({ bySeat, byOutcome }: Timelines['metrics'][number]): Line[] {
  const [winners, losers] = byOutcome;
  const seatLine = (series: Series, seat: number): Line => ({
    ...series,
    name: `seat ${seat}`,
    color: seatColor(seat),
    dash: seatDash(seat),
  });
  const lines =
    choice.split === 0
      ? bySeat.map(seatLine)
      : [
          { ...winners, name: 'winners', color: color('seat-2'), dash: [1, 0] },
          { ...losers, name: 'losers', color: color('seat-3'), dash: [6, 3] },
        ];
  return lines.filter(({ median }) => median.some((value) => value !== null));
}

const moves = ({ bySeat }: Timelines['metrics'][number]): boolean =>
  new Set(bySeat.flatMap(({ median }) => median)).size > 2;

function charts({ turns, running, games, metrics }: Timelines): HTMLElement[] {
  const remark = (at: number): string => `${counted(running[at], 'game')} still running`;
  const main = metrics[choice.metric];
  const lines = linesOf(main);
  const spread = lines.length > MOST_BANDS ? 'Median' : 'Median and quartiles';
  const split = choice.split === 0 ? '' : '. Draws and games with no known winner count in neither line';
  const note =
    lines.length > 0 ? `${spread} by turn, over ${counted(games, 'game')}${split}` : 'There are no values to draw';
  const others = metrics.filter((metric) => metric !== main && moves(metric)).slice(0, SMALL_CHARTS);
  return [
    figure(
      { title: main.name, note, legend: lines },
      seriesChart(turns, lines, { height: 230, remark }),
      make(html`<p class="aside">Games still running</p>`),
      runningChart(turns, running),
    ),
    box(
      'columns',
      ...others.map((metric) =>
        figure({ title: metric.name }, seriesChart(turns, linesOf(metric), { height: 110, remark })),
      ),
    ),
  ];
}

export function turnsView({ timelines }: VariantView, controls: HTMLElement): HTMLElement {
  const view = box('stack');
  if (timelines.metrics.length === 0) return view;
  // With more seats than colours, their lines are a tangle.
  choice.split ??= Number(timelines.metrics[0].bySeat.length > SEAT_COLORS);
  const draw = (change: Partial<typeof choice>): void => {
    Object.assign(choice, change);
    view.replaceChildren(...charts(timelines));
  };
  controls.append(
    chooser(
      'Metric',
      timelines.metrics.map(({ name }) => name),
      (metric) => draw({ metric }),
      choice.metric,
    ),
    chooser('Split by', SPLITS, (split) => draw({ split }), choice.split),
  );
  draw({});
  return view;
}
