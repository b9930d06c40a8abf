import type { StageCurve, StageCurves } from '../../../analysis/dashboard/stage-curves.ts';
import { figure } from '../charts/chart.ts';
import { stageChart } from '../charts/stage-curve.ts';
import { box, chooser } from '../dom.ts';
import { seatColor } from '../theme.ts';

/** The difficulty curve, one metric beneath it, and then each gate that is judged by stage. */
export function stagesView({ stages, result, metrics, gates }: StageCurves, controls: HTMLElement): HTMLElement {
  const lineNames = [...new Set([...metrics, ...gates].flatMap(({ lines }) => lines.map(({ name }) => name)))];
  const inkOf = (line: string): string => seatColor(lineNames.indexOf(line));
  const figureOf = (curve: StageCurve, note: string): HTMLElement => {
    const legend = lineNames.length > 1 ? curve.lines.map(({ name }) => ({ name, color: inkOf(name) })) : [];
    return figure({ title: curve.name, note, legend }, stageChart(curve, stages, inkOf));
  };

  const metric = box('stack');
  const show = (position: number): void =>
    metric.replaceChildren(figureOf(metrics[position], "The median at each stage's end, and the middle half."));
  const names = metrics.map(({ name }) => name);
  controls.append(chooser('Metric', names, show));
  show(0);

  const judged = box('columns wide');
  judged.append(...gates.map((curve) => figureOf(curve, 'The green zones pass.')));
  const view = box('stack');
  view.append(...(result ? [figureOf(result, 'With 95% intervals.')] : []), metric, judged);
  return view;
}
