import type { PastBatch } from '../../../analysis/dashboard/data.ts';
import type { GateResult } from '../../../analysis/results.ts';
import { formatGames, formatInterval, formatName, formatThreshold, formatValue } from '../../figures.ts';
import { formatTime } from '../../html/parts.ts';
import { figure } from '../charts/chart.ts';
import { type ResponsePoint, responseChart } from '../charts/response.ts';
import { box, chooser } from '../dom.ts';

const CHARTS_AT_ONCE = 8;

/** A commit names a batch, unless another batch shares it. */
function labelOf({ id, commit }: PastBatch, history: readonly PastBatch[]): string {
  const isAlone = history.filter((other) => other.commit === commit).length === 1;
  return [commit?.slice(0, 7), (!commit || !isAlone) && `#${id}`].filter(Boolean).join(' ');
}

function gateFigure(gate: GateResult, history: readonly PastBatch[], showVariant: boolean): HTMLElement {
  const points = history.flatMap(({ name, createdAt, commit, dirty, gates }, position): ResponsePoint[] => {
    const past = gates.find(
      (other) => other.name === gate.name && other.variant === gate.variant && other.group === gate.group,
    );
    if (!past) return [];
    const tip = [
      `${name}, ${formatTime(createdAt)}`,
      ...(commit ? [`commit ${commit.slice(0, 12)}${dirty ? ' with changes' : ''}`] : []),
      `${past.verdict}: ${formatValue(past)} (${formatInterval(past)}), games: ${formatGames(past)}`,
    ].join('\n');
    return [{ ...past, position, tip }];
  });
  const passes = points.filter(({ verdict }) => verdict === 'pass').length;
  return figure(
    {
      title: `${formatName(gate)}${showVariant ? ` · ${gate.variant}` : ''}`,
      note: `Needs ${formatThreshold(gate)}; passes in ${passes} of ${points.length}`,
    },
    responseChart({
      ...gate,
      labels: history.map((batch) => labelOf(batch, history)),
      points,
      isShare: gate.statistic === 'share' || gate.change === 'relative',
    }),
  );
}

export function historyView(history: readonly PastBatch[], controls: HTMLElement): HTMLElement {
  const { gates } = history[history.length - 1];
  const showVariant = new Set(gates.map(({ variant }) => variant)).size > 1;
  const names = [...new Set(gates.map(({ name }) => name))];
  const isFew = gates.length <= CHARTS_AT_ONCE;
  const view = box('columns wide');
  const draw = (position: number): void => {
    const shown = gates.filter(({ name }) => isFew || name === names[position]).slice(0, 3 * CHARTS_AT_ONCE);
    view.replaceChildren(...shown.map((gate) => gateFigure(gate, history, showVariant)));
  };
  if (!isFew) controls.append(chooser('Gate', names, draw));
  draw(0);
  return view;
}
