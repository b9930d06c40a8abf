import { isAbove, isBelow } from '../gates/verdict.ts';
import { quantile } from '../statistics/intervals.ts';
import type { Observation, Target } from './candidate.ts';

/** Values within this many typical distances of the threshold keep their proportions. Further ones are drawn in. */
const PROPORTIONAL = 3;
/** The room that is made on either side of a threshold which values can reach but not clear. */
const ROOM = 0.25;

/** Puts one target's values on a scale of about unit size, with its thresholds near 0, and tames outliers. */
export class Scale {
  readonly band: readonly [number, number];
  private readonly target: Target;
  private readonly centre: number;
  private readonly unit: number;
  private readonly room: { below: number; above: number };

  constructor(observations: readonly Observation[]) {
    this.target = observations[0].target;
    const { atLeast, atMost } = this.target;
    this.centre = ((atLeast ?? atMost ?? 0) + (atMost ?? atLeast ?? 0)) / 2;
    const values = observations.flatMap(({ value }) => value ?? []);
    const distances = values.map((value) => Math.abs(value - this.centre)).filter((distance) => distance > 0);
    distances.sort((a, b) => a - b);
    this.unit = distances.length > 0 ? quantile(distances, 0.75) : Math.abs(this.centre) || 1;

    // "In every game" can be met only exactly, and that has to count as a clear pass.
    const room = (edge: number | undefined, furthest: number): number =>
      edge === furthest || atLeast === atMost ? ROOM : 0;
    this.room = { below: room(atLeast, Math.max(...values)), above: room(atMost, Math.min(...values)) };
    this.band = [this.place(atLeast ?? -Infinity) - this.room.below, this.place(atMost ?? Infinity) + this.room.above];
  }

  levelOf({ value, shortfall }: Observation): number {
    if (shortfall || value === null) {
      const beyond = ROOM + (shortfall?.size ?? 1);
      return shortfall?.side === 'above' ? this.band[1] + beyond : this.band[0] - beyond;
    }
    if (isBelow(value, this.target)) return this.place(value) - 2 * this.room.below;
    return this.place(value) + (isAbove(value, this.target) ? 2 * this.room.above : 0);
  }

  errorOf({ value, error, shortfall }: Observation): number | null {
    if (shortfall || value === null || error === null) return null;
    return (this.place(value + error) - this.place(value - error)) / 2;
  }

  private place(value: number): number {
    return PROPORTIONAL * Math.asinh((value - this.centre) / this.unit / PROPORTIONAL);
  }
}
