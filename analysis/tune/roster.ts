// Balances a roster, in which each group of a gate has a knob of its own. Mirrored probes find what a knob does, on
// average over all the groups. Then each round takes a Newton step for every group at once, from all the games so far.

import type { Band, Gate } from '../../batch/experiment/experiment.ts';
import { Random } from '../../sim/core/random.ts';
import { measure } from '../gates/measurement.ts';
import { bandOf } from '../gates/verdict.ts';
import { groupBy } from '../group-by.ts';
import { studentCritical } from '../statistics/distributions.ts';
import { median, sum } from '../statistics/intervals.ts';
import { shrink } from '../statistics/shrinkage.ts';
import type { GateSamples } from './ledger.ts';
import { type Noisy, pooled } from './names.ts';
import type { Point, Space } from './space.ts';

const READ_AT = 0.8;
/** The probes' sizes, as shares of a knob's range. A larger one is tried only if the last showed too little. */
export const PROBES = [0.1, 0.25, 0.5];
const SURE_SLOPE_ERRORS = 4;
const LEAST_SLOPE_ERRORS = 2.5;
/** How far one group's slope may be from the common one, as a share of it. So games at nearer values count for more. */
const SLOPE_DOUBT = 0.3;
/** A group that is beyond a lone threshold is taken this many of a round's errors inside it. */
const MARGIN_ERRORS = 2;
const LEAST_ERROR = 1e-9;

/** A group's error from a few seeds is itself noisy, so it is blended with this many seeds' worth of the usual one. */
const PRIOR_SEEDS = 20;

function figuresOfSamples(gate: Gate, samples: GateSamples['samples']): [string, Noisy][] {
  const own = samples.flatMap((sample) => {
    const { value, readings, seeds, games } = measure(gate, sample, READ_AT);
    const [low, high] = readings[0].interval;
    if (sample.group === undefined || value === null || low === null || high === null || seeds < 2) return [];
    const error = (high - low) / 2 / studentCritical(READ_AT, seeds);
    return { group: sample.group, value, seeds, games, variance: error * error * games };
  });
  const usual = sum(own.map(({ variance }) => variance)) / own.length;
  return own.map(({ group, value, seeds, games, variance }) => {
    const blended = (seeds * variance + PRIOR_SEEDS * usual) / (seeds + PRIOR_SEEDS);
    return [group, { value, error: Math.max(LEAST_ERROR, Math.sqrt(blended / games)) }];
  });
}

/** Each group's figure under one setting, over all the variants. */
export function figuresByGroup({ gate, samples }: GateSamples): Map<string, Noisy> {
  const all = gate.content ? samples.flatMap(({ names = [] }) => [...names]) : figuresOfSamples(gate, samples);
  const byGroup = [...groupBy(all, ([group]) => group)];
  return new Map(byGroup.map(([group, own]) => [group, pooled(own.map(([, figure]) => figure))]));
}

/** Two settings: half the knobs up and half down, and the reverse. */
export function probeOf(space: Space, size: number): Point[] {
  const random = new Random(Math.round(100 * size), 'roster');
  const order = space.axes.map((_, knob) => ({ knob, lot: random.float() })).sort((a, b) => a.lot - b.lot);
  const signs = new Map(order.map(({ knob }, rank) => [knob, rank % 2 ? 1 : -1]));
  return [1, -1].map((way) => {
    const wanted = space.start.map((position, knob) => {
      const last = space.axes[knob].values.length - 1;
      return Math.max(0, Math.min(last, position + way * Number(signs.get(knob)) * Math.ceil(size * last)));
    });
    return space.allowedToward(wanted);
  });
}

interface Played {
  /** By knob: its place in its range, and its group's figure if it had one. */
  places: number[];
  figures: (Noisy | undefined)[];
}

export class RosterModel {
  private readonly rounds: Played[] = [];
  private readonly slopes: Noisy[] = [];
  /** The point that is thought best so far. */
  point: Point;

  /**
   * @param groups By knob.
   * @param isZeroSum Whether one group's gain is the others' loss, so that only their differences can be changed.
   */
  constructor(
    private readonly space: Space,
    private readonly gate: Gate,
    private readonly groups: readonly string[],
    private readonly isZeroSum: boolean,
  ) {
    this.point = space.present;
  }

  /** The change in a group's figure over the whole range of its knob. */
  get slope(): Noisy {
    return this.slopes.length > 0 ? pooled(this.slopes) : { value: 0, error: Infinity };
  }

  get isSlopeSure(): boolean {
    return Math.abs(this.slope.value) >= SURE_SLOPE_ERRORS * this.slope.error;
  }

  get hasSlope(): boolean {
    return Math.abs(this.slope.value) >= LEAST_SLOPE_ERRORS * this.slope.error;
  }

  record(point: Point, figures: ReadonlyMap<string, Noisy>): void {
    const own = this.groups.map((group) => figures.get(group));
    const mean = this.isZeroSum && figures.size > 0 ? pooled([...figures.values()]).value : 0;
    const places = this.space.coordinatesOf(point);
    // What all the knobs do alike, as when each has risen, changes nobody's share.
    const shift = this.isZeroSum ? this.meanMove(places, figures.size) : 0;
    this.rounds.push({
      places: places.map((place) => place - shift),
      figures: own.map((figure) => figure && { ...figure, value: figure.value - mean }),
    });
  }

  /** Learns the slope from the last two settings, which were a probe. Later ones follow the luck, and would bias it. */
  learnSlope(): void {
    const [a, b] = this.rounds.slice(-2);
    // A figure that is extreme by luck has a small error, which must not give it the last word.
    const usual = [a, b].map(({ figures }) => median(figures.flatMap((figure) => figure?.error ?? [])));
    for (const knob of this.groups.keys()) {
      const [from, to, run] = [a.figures[knob], b.figures[knob], b.places[knob] - a.places[knob]];
      if (!from || !to || Math.abs(run) < LEAST_ERROR) continue;
      const errors = [Math.max(from.error, usual[0]), Math.max(to.error, usual[1])];
      this.slopes.push({ value: (to.value - from.value) / run, error: Math.hypot(...errors) / Math.abs(run) });
    }
  }

  /** By knob, its group's figure at the values before tuning, as the games near the present point suggest. */
  private estimates(): (Noisy | undefined)[] {
    const [start, now] = [this.space.start, this.point === this.space.present ? this.space.start : this.point].map(
      (point) => this.space.coordinatesOf(point),
    );
    const { value: slope } = this.slope;
    return this.groups.map((_, knob) => {
      const seen = this.rounds.flatMap(({ places, figures }) => {
        const figure = figures[knob];
        if (!figure) return [];
        const error = Math.hypot(figure.error, SLOPE_DOUBT * slope * (places[knob] - now[knob]));
        return { value: figure.value - slope * (places[knob] - start[knob]), error };
      });
      return seen.length > 0 ? pooled(seen) : undefined;
    });
  }

  /** Moves every knob by as much of its group's distance from the aim as is not luck. */
  step(): Point {
    const estimates = this.estimates();
    const known = [...estimates.keys()].filter((knob) => estimates[knob]);
    const gaps = known.map((knob) => this.gapOf(estimates[knob] as Noisy, knob));
    const shrunk = shrink(
      gaps,
      known.map((knob) => (estimates[knob] as Noisy).error),
    );
    const start = this.space.coordinatesOf(this.space.start);
    const wanted = [...this.space.start];
    for (const [at, knob] of known.entries())
      wanted[knob] = this.space.nearestTo(knob, start[knob] - shrunk[at] / this.slope.value);
    this.point = this.space.allowedToward(wanted);
    return this.point;
  }

  private meanMove(places: readonly number[], groups: number): number {
    const start = this.space.coordinatesOf(this.space.start);
    return places.reduce((total, place, knob) => total + place - start[knob], 0) / Math.max(groups, places.length);
  }

  /** How far a figure is above its aim: the middle of its band, or a margin inside a lone threshold. */
  private gapOf({ value }: Noisy, knob: number): number {
    const middleOf = ({ atLeast, atMost }: Band): number | undefined =>
      atLeast === undefined || atMost === undefined ? undefined : (atLeast + atMost) / 2;
    const band = bandOf(this.gate, this.groups[knob]);
    const middle = middleOf(band);
    if (band.atLeast === undefined && band.atMost === undefined) return 0;
    if (this.isZeroSum) return value - (middle === undefined ? 0 : middle - (middleOf(this.gate) ?? middle));
    if (middle !== undefined) return value - middle;
    const margin = MARGIN_ERRORS * (this.rounds[0].figures[knob]?.error ?? 0);
    return (
      Math.max(0, value - (band.atMost ?? Infinity) + margin) +
      Math.min(0, value - (band.atLeast ?? -Infinity) - margin)
    );
  }
}
