import type { StageCurve, StagePoint } from '../../../analysis/dashboard/data.ts';
import { fitLabels, widthOf } from '../labels.ts';
import { color } from '../theme.ts';
import {
  amount,
  hoverColumns,
  type LegendEntry,
  labelsParameter,
  percent,
  quantity,
  type SpecForWidth,
} from './chart.ts';
import { VERDICT_SHAPES } from './response.ts';

const SLANTED_LABEL = { length: 130, width: 13 };
/** The same for every chart, so that their stages line up. */
const AXIS_WIDTH = 44;
const HALF_BAND = 0.4;
/** With more lines, their bands would be mud. They get whiskers, and stand a little apart at each stage. */
const MOST_BANDS = 3;
const DODGE = 0.06;

const ink = (field: string) => ({ field, type: 'nominal', scale: null }) as const;

function tipOf({ isShare }: StageCurve, line: string, { value, interval, gate }: StagePoint): string {
  const spell = isShare ? percent : amount;
  return `${line}: ${gate ? `${gate.verdict}, ` : ''}${spell(value)} (${interval.map((end) => spell(end)).join(' to ')})`;
}

/** A line for each variant over the stages, with its spread. A gate's curve also shows each stage's passing zone. */
export function stageChart(
  curve: StageCurve,
  stages: readonly string[],
  styleOf: (line: string) => LegendEntry,
): SpecForWidth {
  const inkOf = (line: string): string => styleOf(line).color;
  const points = curve.lines.flatMap(({ name, points: own }) =>
    own.filter(({ stage, value }) => value !== null && stages.includes(stage)).map((point) => ({ line: name, point })),
  );
  const numbers = points
    .flatMap(({ point: { value, interval, gate } }) => [value, ...interval, gate?.at_least, gate?.at_most])
    .filter((number) => typeof number === 'number');
  const [bottom, top] = [Math.min(0, ...numbers), Math.max(curve.isShare ? 1 : 0, ...numbers)];
  const names = curve.lines.map(({ name }) => name);
  const hasBands = names.length <= MOST_BANDS && !points.some(({ point }) => point.gate);
  const values = points.map(({ line, point }) => ({
    line,
    x: stages.indexOf(point.stage) + (hasBands ? 0 : DODGE * (names.indexOf(line) - (names.length - 1) / 2)),
    value: point.value,
    low: point.interval[0] ?? point.value,
    high: point.interval[1] ?? point.value,
    ink: inkOf(line),
    dot: point.gate && point.gate.verdict !== 'pass' ? color(point.gate.verdict) : inkOf(line),
    size: point.gate && point.gate.verdict !== 'pass' ? 170 : 45,
    shape: VERDICT_SHAPES[point.gate?.verdict ?? 'pass'],
  }));
  const tips = stages.map((stage, x) => {
    const own = points.filter(({ point }) => point.stage === stage);
    return { x, tip: [stage, ...own.map(({ line, point }) => tipOf(curve, line, point))].join('\n') };
  });
  const dashes = { domain: names, range: names.map((name) => styleOf(name).dash ?? [1, 0]) };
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
    const isSlanted = stages.some((stage) => widthOf(stage) > room - 8) && room < SLANTED_LABEL.length;
    const every = Math.ceil(SLANTED_LABEL.width / room);
    const labels = fitLabels(stages, isSlanted ? SLANTED_LABEL.length : room - 8);
    const x = {
      ...quantity('x'),
      title: null,
      scale: { domain: [-0.5, stages.length - 0.5], nice: false, zero: false },
      axis: {
        values: [...stages.keys()].filter((place) => place % every === 0),
        labelExpr: 'labels[datum.value]',
        labelLimit: 0,
        labelFlush: false,
        labelOverlap: false,
        labelAngle: isSlanted ? (room < 2 * SLANTED_LABEL.width ? -90 : -45) : 0,
      },
    };
    const detail = { field: 'line' };
    return {
      height: 170,
      padding: { top: 6, right: 4, bottom: 4, left: 0 },
      params: [labelsParameter(labels)],
      data: { values },
      layer: [
        {
          data: { values: [...new Map(zones).values()] },
          mark: { type: 'rect', color: color('pass'), opacity: 0.14 },
          encoding: { x, x2: { field: 'to' }, y, y2: { field: 'high' } },
        },
        {
          // Beside zones, a second shading would be hard to tell from them.
          mark: hasBands ? { type: 'area', opacity: 0.14 } : { type: 'rule', strokeWidth: 1.5, opacity: 0.4 },
          encoding: { x, y: { ...y, field: 'low' }, y2: { field: 'high' }, color: ink('ink'), detail },
        },
        {
          mark: { type: 'line', strokeWidth: 2 },
          encoding: {
            x,
            y,
            stroke: ink('ink'),
            strokeDash: { ...detail, type: 'nominal', legend: null, scale: dashes },
          },
        },
        {
          mark: { type: 'point', filled: true, opacity: 1, stroke: color('surface'), strokeWidth: 1 },
          encoding: { x, y, fill: ink('dot'), size: { ...quantity('size'), scale: null }, shape: ink('shape') },
        },
        hoverColumns(tips, x.scale.domain),
      ],
    };
  };
}
