import type { VariantView } from '../../../analysis/dashboard/data.ts';
import type { BatchResult } from '../../../analysis/results.ts';
import { counted } from '../../../analysis/wording.ts';
import { html } from '../../html/markup.ts';
import { amount, figure } from '../charts/chart.ts';
import { BAR_COLORS, histogram, thresholdLegend } from '../charts/histogram.ts';
import { shareChart, UNKNOWN_WINNER } from '../charts/rows.ts';
import { survivalChart } from '../charts/survival.ts';
import { box } from '../dom.ts';
import { seatColor } from '../theme.ts';
import { leadFigure } from './lead.ts';

/** With more groups than this, they are ranked. */
const UNRANKED_GROUPS = 8;

function winsFigure({ by, shares, omitted }: VariantView['wins'][number]): HTMLElement {
  const isRanked = by !== 'seat' && shares.length > UNRANKED_GROUPS;
  const rest = `. These are the ${shares.length} that fail a gate or lie furthest from the mean, of ${amount(shares.length + omitted)}`;
  return figure(
    {
      title: `Wins by ${by}`,
      note: `Share of its games won, with 95% intervals${omitted > 0 ? rest : ''}`,
      legend: shares.some(({ couldReach }) => couldReach !== undefined) ? [UNKNOWN_WINNER] : [],
    },
    shareChart(isRanked ? shares.toSorted((a, b) => b.value - a.value) : shares, (_, row) =>
      by === 'seat' ? seatColor(row) : BAR_COLORS.plain,
    ),
  );
}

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
  const shares = wins.map(winsFigure);
  // A long list beside a short one would leave a tall, empty card.
  const isLong = (_: HTMLElement, at: number): boolean => wins[at].shares.length > 2 * UNRANKED_GROUPS;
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
      ...shares.filter((card, at) => !isLong(card, at)),
    ),
    box('columns wide', ...shares.filter(isLong)),
  );
}

export function distributionsView({ distributions }: VariantView): HTMLElement {
  const figures = distributions.map((distribution) => {
    const { name, detail, thresholds, markedAs } = distribution;
    const marked = { name: markedAs, color: markedAs === 'undecided' ? BAR_COLORS.capped : BAR_COLORS.leftOut };
    const limit = thresholdLegend(distribution, thresholds);
    return figure(
      {
        title: name,
        note: detail && html`<code>${detail}</code>`,
        legend: markedAs ? [marked, ...limit] : limit,
      },
      histogram(distribution, { axis: null, marked, thresholds }),
    );
  });
  return box('columns', ...figures);
}
