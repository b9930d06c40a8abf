import type { Verdict } from '../../../analysis/gates/verdict.ts';
import type { Interval } from '../../../analysis/statistics/intervals.ts';
import { color } from '../theme.ts';
import { type Design, type Layer, labelsParameter, quantity, tooltip } from './chart.ts';

/** A gate's value at one position along the x axis. */
export interface ResponsePoint {
  position: number;
  value: number | null;
  interval: Interval;
  verdict: Verdict;
  tip: string;
}

export interface Response {
  labels: readonly string[];
  /** Where each label stands, if they are not evenly spaced. */
  places?: readonly number[];
  axis?: string;
  points: readonly ResponsePoint[];
  isShare: boolean;
  at_least?: number;
  at_most?: number;
}

const SHAPES = {
  pass: 'circle',
  fail: 'M-1 -.6L-.6 -1L0 -.4L.6 -1L1 -.6L.4 0L1 .6L.6 1L0 .4L-.6 1L-1 .6L-.4 0Z',
  inconclusive: 'diamond',
};

function padded(values: readonly number[], share: number): [number, number] {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const margin = (most - least || Math.abs(most) || 1) * share;
  return [least - margin, most + margin];
}

/** A gate along something that varies, such as a knob or the commits: its values, their intervals, and its zone. */
export function responseChart({
  labels,
  places = labels.map((_, at) => at),
  axis,
  points,
  isShare,
  at_least,
  at_most,
}: Response): Design {
  const known = points.filter(({ value }) => value !== null);
  const numbers = [...known.flatMap(({ value, interval }) => [value, ...interval]), at_least, at_most];
  const [bottom, top] = padded(
    numbers.filter((number) => typeof number === 'number'),
    0.12,
  );
  const values = known.map(({ position, value, interval: [low, high], verdict, tip }) => ({
    x: places[position],
    value,
    low: low ?? bottom,
    high: high ?? top,
    ink: color(verdict),
    shape: SHAPES[verdict],
    tip,
  }));
  const x = {
    ...quantity('x'),
    title: null,
    scale: { domain: padded(places, 0.5 / Math.max(4, places.length)), nice: false, zero: false },
    axis: {
      values: [...places],
      labelExpr: 'labels[indexof(places, datum.value)]',
      labelLimit: 90,
      labelFlush: false,
      title: axis ? ({ expr: 'title' } as never) : null,
    },
  };
  const y = {
    ...quantity('value'),
    scale: { domain: [bottom, top], nice: false, zero: false },
    axis: isShare ? { format: '.3~%' } : {},
  };
  const limits = [at_least, at_most].filter((limit) => limit !== undefined);
  const zone: Layer = {
    data: { values: limits.length > 0 ? [{ value: at_least ?? bottom, to: at_most ?? top }] : [] },
    mark: { type: 'rect', color: color('pass'), opacity: 0.1 },
    encoding: { y, y2: { field: 'to' } },
  };
  return () => ({
    height: 150,
    params: [labelsParameter(labels), { name: 'places', value: places }, { name: 'title', value: axis ?? '' }],
    data: { values },
    layer: [
      zone,
      {
        data: { values: limits.map((value) => ({ value })) },
        mark: { type: 'rule', color: color('pass'), strokeDash: [4, 3] },
        encoding: { y },
      },
      {
        mark: { type: 'rule', color: color('faint'), strokeWidth: 2 },
        encoding: { x, y: quantity('low'), y2: { field: 'high' } },
      },
      { mark: { type: 'line', color: color('muted'), strokeWidth: 1.25 }, encoding: { x, y } },
      {
        mark: { type: 'point', filled: true, size: 110, opacity: 1, stroke: color('surface'), strokeWidth: 1 },
        encoding: {
          x,
          y,
          fill: { field: 'ink', type: 'nominal', scale: null },
          shape: { field: 'shape', type: 'nominal', scale: null },
          tooltip,
        },
      },
    ],
  });
}
