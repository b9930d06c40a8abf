import type { VariantView } from '../../../analysis/dashboard/data.ts';
import type { BatchResult } from '../../../analysis/results.ts';
import { counted } from '../../../analysis/wording.ts';
import { html } from '../../html/markup.ts';
import { figure } from '../charts/chart.ts';
import { BAR_COLORS, histogram, thresholdLegend } from '../charts/histogram.ts';
import { shareChart } from '../charts/rows.ts';
import { survivalChart } from '../charts/survival.ts';
import { box } from '../dom.ts';
import { seatColor } from '../theme.ts';
import { leadFigure } from './lead.ts';

const LEFT_OUT = { name: 'left out', color: BAR_COLORS.leftOut };

export function outcomesView(
  { name: variant, games, lengths, survival, reasons, wins }: VariantView,
  { gates, leads, games: counts }: BatchResult,
): HTMLElement {
  const undecided = lengths.bins.reduce((total, { marked }) => total + marked, 0);
  // Imported games may just stop, without having reached a turn limit.
  const marked = { name: undecided > counts.capped ? 'undecided' : 'capped', color: BAR_COLORS.capped };
  const legend = undecided > 0 ? [marked] : [];
  const thresholds = gates
    .filter(({ expression, versus }) => expression.toLowerCase() === 'turns' && versus === undefined)
    .flatMap(({ at_least, at_most }) => [at_least, at_most])
    .filter((limit) => limit !== undefined);
  const lead = leads.find((other) => other.variant === variant && other.curve.length > 1);
  return box(
    'stack',
    box(
      'columns wide',
      figure(
        {
          title: 'Game length',
          note: counted(games, 'game'),
          legend: [...legend, ...thresholdLegend(lengths, thresholds)],
        },
        histogram(lengths, { axis: 'turns', marked, thresholds: [...new Set(thresholds)] }),
      ),
      figure(
        { title: 'Games still running', note: 'Kaplan–Meier curve, with its 95% interval', legend },
        survivalChart(survival),
      ),
      lead && leadFigure(lead),
    ),
    box(
      'columns',
      figure(
        { title: 'How games end', note: 'Share of games, with 95% intervals' },
        shareChart(reasons, ({ name }) => (name === 'capped' ? BAR_COLORS.capped : BAR_COLORS.plain)),
      ),
      ...wins.map(({ by, shares }) =>
        figure(
          { title: `Wins by ${by}`, note: 'Share of its games won, with 95% intervals' },
          shareChart(shares, (_, row) => (by === 'seat' ? seatColor(row) : BAR_COLORS.plain)),
        ),
      ),
    ),
  );
}

export function distributionsView({ distributions }: VariantView): HTMLElement {
  const figures = distributions.map((distribution) => {
    const { name, detail, thresholds, bins } = distribution;
    const limit = thresholdLegend(distribution, thresholds);
    return figure(
      {
        title: name,
        note: detail && html`<code>${detail}</code>`,
        legend: bins.some(({ marked }) => marked > 0) ? [LEFT_OUT, ...limit] : limit,
      },
      histogram(distribution, { axis: null, marked: LEFT_OUT, thresholds }),
    );
  });
  return box('columns', ...figures);
}
