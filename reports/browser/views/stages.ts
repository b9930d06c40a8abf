import type { StageCurve, StageCurves } from '../../../analysis/dashboard/data.ts';
import { figure, type LegendEntry } from '../charts/chart.ts';
import { stageChart } from '../charts/stage-curve.ts';
import { box, chooser } from '../dom.ts';
import { SEAT_COLORS, seatColor, seatDash } from '../theme.ts';

/** The difficulty curve, one metric beneath it, and then each gate that is judged by stage. */
export function stagesView({ stages, result, metrics, gates }: StageCurves, controls: HTMLElement): HTMLElement {
  const lineNames = [...new Set([...metrics, ...gates].flatMap(({ lines }) => lines.map(({ name }) => name)))];
  const figureOf = (curve: StageCurve, note: string): HTMLElement => {
    const own = curve.lines.map(({ name }) => name);
    // A line looks the same in every chart, if there are colours enough.
    const styleOf = (name: string): LegendEntry => {
      const index = (lineNames.length > SEAT_COLORS ? own : lineNames).indexOf(name);
      return { name, color: seatColor(index), dash: seatDash(index) };
    };
    const legend = lineNames.length > 1 || own[0] !== 'base' ? own.map(styleOf) : [];
    return figure({ title: curve.name, note, legend }, stageChart(curve, stages, styleOf));
  };

  const metric = box('stack');
  const show = (position: number): void =>
    metric.replaceChildren(figureOf(metrics[position], "The median at each stage's end, and the middle half."));
  const names = metrics.map(({ name }) => name);
  controls.append(chooser('Metric', names, show));
  show(0);

  const judged = box('columns wide');
  judged.append(
    ...gates.map((curve) => figureOf(curve, 'The green zones pass. A cross fails, and a diamond is inconclusive.')),
  );
  const view = box('stack');
  view.append(...(result ? [figureOf(result, 'With 95% intervals.')] : []), metric, judged);
  return view;
}
