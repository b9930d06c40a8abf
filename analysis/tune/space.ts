import type { KnobRange } from '../../batch/experiment/experiment.ts';
import type { Knob, KnobValue, KnobValues } from '../../sim/core/knobs.ts';

/** One setting of the tuned knobs: for each axis, a position in its `values`. */
export type Point = readonly number[];

export interface Axis {
  name: string;
  /** What may be tried, ascending. */
  values: KnobValue[];
  /** The value before tuning, which may lie outside the range. */
  current: KnobValue;
}

/** A knob without a step is cut into at least this many, at round numbers. */
const LEAST_STEPS = 200;
const MOST_STEPS = 2000;

/** The largest of 1, 2, 5, 10, 20 and so on, or their tenths, that is at most `size`. */
function roundDown(size: number): number {
  const [digits, exponent] = size.toExponential().split('e');
  return Number(`${[5, 2, 1].find((digit) => digit <= Number(digits))}e${exponent}`);
}

function multiples(origin: number, step: number, low: number, high: number): number[] {
  const spacing = step * Math.ceil((high - low) / step / MOST_STEPS);
  const first = Math.ceil((low - origin) / spacing - 1e-9);
  const last = Math.floor((high - origin) / spacing + 1e-9);
  const decimals = Math.min(100, Math.max(0, 9 - Math.floor(Math.log10(spacing))));
  // Rounded, so that three steps of 0.1 are written 0.3.
  const valueAt = (steps: number): number =>
    Number(Number((origin + steps * spacing).toFixed(decimals)).toPrecision(15));
  return Array.from({ length: last - first + 1 }, (_, index) => Math.min(high, Math.max(low, valueAt(first + index))));
}

function valuesOf(range: KnobRange, knob: Knob, current: KnobValue): KnobValue[] {
  if (typeof current === 'boolean') return [false, true];
  const [low, high] = [Number(range.low), Number(range.high)];
  // A data file's 1 may mean 1.0, and a range such as [0.5, 1.5] says so.
  const wantsFractions = knob.step === 1 && !knob.integer && !(Number.isInteger(low) && Number.isInteger(high));
  let stepped: number[] = [];
  if (range.step !== undefined) stepped = multiples(low, range.step, low, high);
  else if (knob.step !== undefined && !wantsFractions) stepped = multiples(Number(knob.default), knob.step, low, high);
  else {
    const step = Math.max(roundDown((high - low) / LEAST_STEPS), knob.integer ? 1 : 0);
    stepped = [low, ...multiples(0, step, low, high), high];
  }
  const usable = stepped.filter((value) => !knob.integer || Number.isInteger(value));
  const values = [
    ...(usable.length > 0 ? usable : [low, high]),
    ...(current >= low && current <= high ? [current] : []),
  ];
  return [...new Set(values)].sort((a, b) => a - b);
}

export function axisOf(range: KnobRange, knob: Knob, current: KnobValue): Axis {
  return { name: range.name, values: valuesOf(range, knob, current), current };
}

/** Where a value lies on an axis, with 0 and 1 at its ends. */
function shareOf({ values }: Axis, value: KnobValue): number {
  return (Number(value) - Number(values[0])) / (Number(values.at(-1)) - Number(values[0]) || 1);
}

/** The settings that `tune` may try. */
export class Space {
  /** The point nearest to the values before tuning. */
  readonly start: Point;
  /** Those values themselves. One that lies outside its range has the position -1. */
  readonly present: Point;

  constructor(
    readonly axes: readonly Axis[],
    /** Whether the game accepts these values together. */
    private readonly accepts: (set: KnobValues) => boolean = () => true,
  ) {
    this.present = axes.map(({ values, current }) => values.indexOf(current));
    this.start = axes.map((axis) => {
      const above = axis.values.findIndex((value) => value >= axis.current);
      return above < 0 ? axis.values.length - 1 : above;
    });
  }

  setOf(point: Point): KnobValues {
    return Object.fromEntries(
      this.axes.map(({ name, values, current }, index) => [name, values[point[index]] ?? current]),
    );
  }

  allows(point: Point): boolean {
    return this.accepts(this.setOf(point));
  }

  /** The position on an axis whose value lies nearest to this share of the way along it. */
  nearestTo(axis: number, share: number): number {
    const distances = this.axes[axis].values.map((value) => Math.abs(shareOf(this.axes[axis], value) - share));
    return distances.indexOf(Math.min(...distances));
  }

  /** A point, but with any knob whose move the game refuses left at the start. */
  allowedToward(wanted: Point): Point {
    if (this.allows(wanted)) return wanted;
    return wanted.reduce<Point>(
      (point, position, axis) => (this.allows(point.with(axis, position)) ? point.with(axis, position) : point),
      this.start,
    );
  }

  /** The point's place in the unit cube. */
  coordinatesOf(point: Point): number[] {
    return this.axes.map((axis, index) => shareOf(axis, axis.values[point[index]]));
  }

  /** The point that lies these shares of the way along the axes. */
  pointAt(shares: readonly number[]): Point {
    return this.axes.map(({ values }, index) => Math.floor(shares[index] * values.length));
  }

  /** How far each knob has moved, as a share of its range. */
  movesTo(point: Point): number[] {
    return this.coordinatesOf(point).map((share, index) =>
      Math.abs(share - shareOf(this.axes[index], this.axes[index].current)),
    );
  }
}

export const keyOf = (point: Point): string => point.join();
