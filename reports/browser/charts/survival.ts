import type { SurvivalStep } from '../../../analysis/statistics/survival.ts';
import { counted } from '../../../analysis/wording.ts';
import { amount, hoverColumns, percent, quantity, type SpecForWidth, tooltip, wholeTicks } from './chart.ts';
import { BAR_COLORS } from './histogram.ts';

export function survivalChart(steps: readonly SurvivalStep[]): SpecForWidth {
  const points = steps.map(({ turn, survival, interval: [low, high], capped }) => ({
    turn,
    x: turn,
    survival,
    low,
    high,
    capped,
    tip: [
      `After turn ${amount(turn)}`,
      `${percent(survival)} still running (${percent(low)} to ${percent(high)})`,
      ...(capped > 0 ? [`${counted(capped, 'game')} stopped here, undecided`] : []),
    ].join('\n'),
  }));
  const y = quantity('survival');
  return (width) => {
    const x = { ...quantity('turn'), title: 'turn', axis: wholeTicks(width), scale: { nice: false } };
    return {
      height: 150,
      data: { values: [{ turn: 0, survival: 1, low: 1, high: 1, capped: 0 }, ...points] },
      layer: [
        {
          mark: { type: 'area', interpolate: 'step-after', color: BAR_COLORS.plain, opacity: 0.14 },
          encoding: {
            x,
            y: { ...quantity('low'), axis: { format: '.0%', values: [0, 0.25, 0.5, 0.75, 1] } },
            y2: { field: 'high' },
          },
        },
        {
          mark: { type: 'line', interpolate: 'step-after', color: BAR_COLORS.plain, strokeWidth: 2 },
          encoding: { x, y },
        },
        hoverColumns(points),
        {
          data: { values: points.filter(({ capped }) => capped > 0) },
          mark: { type: 'point', shape: 'diamond', filled: true, size: 90, opacity: 1, color: BAR_COLORS.capped },
          encoding: { x, y, tooltip },
        },
      ],
    };
  };
}
