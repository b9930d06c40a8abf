import type { Comparison, Movement } from '../../../analysis/compare/results.ts';
import type { Effect } from '../../../analysis/studies/results.ts';
import { formatAmount, formatInterval, formatName, formatValue } from '../../figures.ts';
import { html } from '../../html/markup.ts';
import { notes } from '../../html/parts.ts';
import { figure } from '../charts/chart.ts';
import { FOREST_LEGEND, type ForestRow, forestChart } from '../charts/forest.ts';
import { box, make } from '../dom.ts';

const MOST_ROWS = 30;
/** Three levers have three pairs. With more, only the clear interactions are worth a row. */
const MOST_PAIRS_IN_FULL = 3;

function effectFigure(effects: readonly Effect[]): HTMLElement {
  const [first] = effects;
  const pairs = effects.filter(({ kind }) => kind === 'interaction');
  const shown = effects.filter(({ kind, clear }) => kind === 'main' || clear || pairs.length <= MOST_PAIRS_IN_FULL);
  const rows = shown.map((effect): ForestRow => {
    const change = { ...effect, change: 'absolute' as const };
    return {
      ...effect,
      label: effect.lever,
      figure: formatValue(change),
      tip: `${effect.lever}\n${formatValue(change)} (${formatInterval(change)})`,
    };
  });
  const remarks = [
    ...new Set(shown.flatMap((effect) => effect.notes)),
    ...(shown.length < effects.length ? ['Interactions that may be zero are left out.'] : []),
  ];
  return figure(
    {
      title: formatName({ name: first.gate, group: first.group }),
      note: `Change in its ${first.statistic}, with 95% intervals`,
      legend: FOREST_LEGEND,
    },
    forestChart(rows, first.statistic === 'share' ? '+.3~%' : undefined),
    ...(remarks.length > 0 ? [make(html`${notes(remarks)}`)] : []),
  );
}

export function effectsView(effects: readonly Effect[]): HTMLElement {
  const gateOf = ({ gate, group }: Effect): string => formatName({ name: gate, group });
  const gates = [...new Set(effects.map(gateOf))].slice(0, MOST_ROWS);
  return box('columns wide', ...gates.map((name) => effectFigure(effects.filter((effect) => gateOf(effect) === name))));
}

/** Figures in different units share an axis as changes relative to where they began. */
function movementFigure(title: string, movements: readonly Movement[], confidence: number): HTMLElement | false {
  const showVariant = new Set(movements.map(({ variant }) => variant)).size > 1;
  const rows = movements.flatMap((movement): ForestRow[] => {
    const { from, to, change, interval, moved, variant } = movement;
    if (!from || change === null) return [];
    const relative = (end: number | null): number | null => (end === null ? null : end / Math.abs(from));
    const hasTwin = movements.some(({ name, statistic }) => name === movement.name && statistic !== movement.statistic);
    const label = `${hasTwin ? `${movement.statistic} ` : ''}${formatName(movement)}${showVariant ? ` · ${variant}` : ''}`;
    const unit = { statistic: movement.statistic };
    return [
      {
        label,
        value: relative(change),
        interval: [relative(interval[0]), relative(interval[1])],
        clear: moved,
        figure: formatValue({ ...movement, change: 'relative', value: relative(change) }),
        tip: `${label}\n${formatAmount(unit, from)} → ${formatAmount(unit, to)}`,
      },
    ];
  });
  const shown = rows
    .toSorted((a, b) => Number(b.clear) - Number(a.clear) || Math.abs(b.value ?? 0) - Math.abs(a.value ?? 0))
    .slice(0, MOST_ROWS);
  const part = shown.length < movements.length ? ` ${shown.length} of ${movements.length} are drawn.` : '';
  const note = `Relative change. The intervals hold together at ${confidence * 100}%.${part}`;
  return shown.length > 0 && figure({ title, note, legend: FOREST_LEGEND }, forestChart(shown, '+.3~%'));
}

export function comparisonView({ gates, metrics, confidence }: Comparison): HTMLElement {
  return box('stack', movementFigure('Gates', gates, confidence), movementFigure('Metrics', metrics, confidence));
}
