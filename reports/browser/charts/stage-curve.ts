import type { StageCurve, StagePoint } from '../../../analysis/dashboard/stage-curves.ts';
import { color } from '../theme.ts';
import { amount, type Design, labelsParameter, percent, quantity, tooltip } from './chart.ts';

const LABEL_WIDTH = 84;
const UPRIGHT_LABEL_WIDTH = 16;
/** The same for every chart, so that their stages line up. */
const AXIS_WIDTH = 44;
const HALF_BAND = 0.4;

const ink = (field: string) => ({ field, type: 'nominal', scale: null }) as const;

function tipOf({ isShare }: StageCurve, line: string, { stage, value, interval, gate }: StagePoint): string {
  const spell = isShare ? percent : amount;
  return `${stage} · ${line}\n${gate ? `${gate.verdict}: ` : ''}${spell(value)} (${interval.map((end) => spell(end)).join(' to ')})`;
}

/** A line for each variant over the stages, with its spread. A gate's curve also shows each stage's passing zone. */
export function stageChart(curve: StageCurve, stages: readonly string[], inkOf: (line: string) => string): Design {
  const points = curve.lines.flatMap(({ name, points: own }) =>
    own.filter(({ stage, value }) => value !== null && stages.includes(stage)).map((point) => ({ line: name, point })),
  );
  const numbers = points
    .flatMap(({ point: { value, interval, gate } }) => [value, ...interval, gate?.at_least, gate?.at_most])
    .filter((number) => typeof number === 'number');
  const [bottom, top] = [Math.min(0, ...numbers), Math.max(curve.isShare ? 1 : 0, ...numbers)];
  const values = points.map(({ line, point }) => ({
    line,
    x: stages.indexOf(point.stage),
    value: point.value,
    low: point.interval[0] ?? point.value,
    high: point.interval[1] ?? point.value,
    ink: inkOf(line),
    dot: point.gate && point.gate.verdict !== 'pass' ? color(point.gate.verdict) : inkOf(line),
    size: point.gate && point.gate.verdict !== 'pass' ? 170 : 45,
    tip: tipOf(curve, line, point),
  }));
  const zones = points.flatMap(({ point: { stage, gate } }) => {
    const x = stages.indexOf(stage);
    const zone = { x: x - HALF_BAND, to: x + HALF_BAND, value: gate?.at_least ?? bottom, high: gate?.at_most ?? top };
    return gate ? [[JSON.stringify(zone), zone] as const] : [];
  });
  const y = {
    ...quantity('value'),
    scale: { domain: [bottom, top > bottom ? top : bottom + 1], nice: !curve.isShare },
    axis: { minExtent: AXIS_WIDTH, tickCount: 4, ...(curve.isShare && { format: '.3~%' }) },
  };
  return (width) => {
    const room = (width - AXIS_WIDTH) / stages.length;
    const every = Math.ceil(UPRIGHT_LABEL_WIDTH / room);
    const x = {
      ...quantity('x'),
      title: null,
      scale: { domain: [-0.5, stages.length - 0.5], nice: false, zero: false },
      axis: {
        values: [...stages.keys()].filter((place) => place % every === 0),
        labelExpr: 'labels[datum.value]',
        labelLimit: LABEL_WIDTH,
        labelFlush: false,
        labelOverlap: false,
        labelAngle: room < LABEL_WIDTH ? -45 : 0,
      },
    };
    const detail = { field: 'line' };
    return {
      height: 170,
      padding: { top: 6, right: 4, bottom: 4, left: 0 },
      params: [labelsParameter(stages)],
      data: { values },
      layer: [
        {
          data: { values: [...new Map(zones).values()] },
          mark: { type: 'rect', color: color('pass'), opacity: 0.14 },
          encoding: { x, x2: { field: 'to' }, y, y2: { field: 'high' } },
        },
        {
          // Beside zones, a second shading would be hard to tell from them.
          mark: zones.length > 0 ? { type: 'rule', strokeWidth: 2, opacity: 0.45 } : { type: 'area', opacity: 0.14 },
          encoding: { x, y: { ...y, field: 'low' }, y2: { field: 'high' }, color: ink('ink'), detail },
        },
        { mark: { type: 'line', strokeWidth: 2 }, encoding: { x, y, stroke: ink('ink'), detail } },
        {
          mark: { type: 'point', filled: true, opacity: 1, stroke: color('surface'), strokeWidth: 1 },
          encoding: { x, y, fill: ink('dot'), size: { ...quantity('size'), scale: null }, tooltip },
        },
      ],
    };
  };
}
