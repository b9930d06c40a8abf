import type { Verdict } from '../../../analysis/gates/verdict.ts';
import type { Interval } from '../../../analysis/statistics/intervals.ts';
import { color } from '../theme.ts';
import { hoverColumns, type Layer, type LegendEntry, labelsParameter, quantity, type SpecForWidth } from './chart.ts';

/** A gate's value at one position along the x axis. */
export interface ResponsePoint {
  position: number;
  value: number | null;
  interval: Interval;
  bound?: 'lower' | 'upper';
  verdict: Verdict;
  /** How many of its matches crashed or hung. */
  errored?: number;
  /** Set when it was played with another set-up than the rest, so that no line joins it to them. */
  isUnlike?: boolean;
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

export const VERDICT_SHAPES = {
  pass: 'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0 -2 0Z',
  fail: 'M-1 -.6L-.6 -1L0 -.4L.6 -1L1 -.6L.4 0L1 .6L.6 1L0 .4L-.6 1L-1 .6L-.4 0Z',
  inconclusive: 'M0 -1.15L1.15 0L0 1.15L-1.15 0Z',
  error: 'M0 -1.15L1.2 1H-1.2Z',
};
/** Beside a point whose true value lies further that way. */
const ARROWS = { lower: 'M-.9 -1.5L0 -2.6L.9 -1.5Z', upper: 'M-.9 1.5L0 2.6L.9 1.5Z' };

/** What the points that are no plain verdict stand for. */
export function responseLegend(points: readonly ResponsePoint[]): LegendEntry[] {
  const entries: (LegendEntry | false)[] = [
    points.some(({ errored }) => errored) && {
      name: 'matches crashed',
      color: color('fail'),
      shape: VERDICT_SHAPES.error,
    },
    points.some(({ isUnlike }) => isUnlike) && {
      name: 'other players or limits',
      color: color('muted'),
      shape: VERDICT_SHAPES.pass,
      isHollow: true,
    },
    points.some(({ bound }) => bound) && {
      name: 'a bound: some games are undecided',
      color: color('ink'),
      shape: 'M-.9 .5L0 -.6L.9 .5Z',
    },
  ];
  return entries.filter((entry) => entry !== false);
}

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
}: Response): SpecForWidth {
  const known = points.filter(({ value }) => value !== null);
  const numbers = [...known.flatMap(({ value, interval }) => [value, ...interval]), at_least, at_most];
  const [bottom, top] = padded(
    numbers.filter((number) => typeof number === 'number'),
    0.12,
  );
  const values = known.map(({ position, value, interval: [low, high], bound, verdict, errored, isUnlike }) => {
    const ink = color(errored ? 'fail' : isUnlike ? 'muted' : verdict);
    return {
      x: places[position],
      value,
      low: low ?? bottom,
      high: high ?? top,
      joined: isUnlike || errored ? null : value,
      fill: isUnlike ? color('surface') : ink,
      rim: isUnlike ? ink : color('surface'),
      shape: VERDICT_SHAPES[errored ? 'error' : verdict],
      arrow: bound && ARROWS[bound],
    };
  });
  const domain = padded(places, 0.5 / Math.max(4, places.length));
  const tips = points.map(({ position, tip }) => ({ x: places[position], tip })).sort((a, b) => a.x - b.x);
  const given = (field: string) => ({ field, type: 'nominal', scale: null }) as const;
  const x = {
    ...quantity('x'),
    title: null,
    scale: { domain, nice: false, zero: false },
    axis: {
      values: [...places],
      labelExpr: 'labels[indexof(places, datum.value)]',
      labelLimit: 120,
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
      { mark: { type: 'line', color: color('muted'), strokeWidth: 1.25 }, encoding: { x, y: quantity('joined') } },
      {
        name: 'points',
        mark: { type: 'point', filled: true, size: 140, opacity: 1, strokeWidth: 1.25 },
        encoding: { x, y, fill: given('fill'), stroke: given('rim'), shape: given('shape') },
      },
      {
        data: { values: values.filter(({ arrow }) => arrow) },
        mark: { type: 'point', filled: true, size: 110, opacity: 1, color: color('ink') },
        encoding: { x, y, shape: given('arrow') },
      },
      hoverColumns(tips, domain),
    ],
  });
}
