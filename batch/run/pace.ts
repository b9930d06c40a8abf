import type { Effort } from '../store/origins.ts';

/** How fast matches are being played. */
export interface Pace {
  matchSeconds: number;
  atOnce: number;
}

/** Until each worker has finished this many, the clock says more about who began when than about a match. */
const WAVES_BEFORE_CLOCK = 4;

export const paceOf = ({ matches, milliseconds }: Effort, atOnce: number): Pace | undefined =>
  matches > 0 ? { matchSeconds: milliseconds / matches / 1000, atOnce: Math.max(1, atOnce) } : undefined;

/** A last match takes as long as a whole wave of them. */
export const secondsFor = (matches: number, { matchSeconds, atOnce }: Pace): number =>
  Math.ceil(matches / atOnce) * matchSeconds;

/** The pace of a batch so far. The clock also counts what no match does, such as storing. */
export function paceSoFar(own: Effort, elapsed: number, atOnce: number, earlier?: Effort): Pace | undefined {
  if (own.matches < WAVES_BEFORE_CLOCK * Math.max(1, atOnce))
    return paceOf(own.matches ? own : (earlier ?? own), atOnce);
  return paceOf({ matches: Math.ceil(own.matches / Math.max(1, atOnce)), milliseconds: elapsed }, atOnce);
}

export const addEfforts = (efforts: readonly Effort[]): Effort => ({
  matches: efforts.reduce((sum, { matches }) => sum + matches, 0),
  milliseconds: efforts.reduce((sum, { milliseconds }) => sum + milliseconds, 0),
});

/** Adds up how long some matches take. */
export class Stopwatch {
  private readonly start = performance.now();
  private effort: Effort = { matches: 0, milliseconds: 0 };
  private lapped = this.effort;

  add(timings: readonly Effort[]): void {
    this.effort = addEfforts([this.effort, ...timings]);
  }

  pace(atOnce: number, earlier?: Effort): Pace | undefined {
    return paceSoFar(this.effort, performance.now() - this.start, atOnce, earlier);
  }

  /** The play since the last lap. */
  lap(): Effort {
    const { effort, lapped } = this;
    this.lapped = effort;
    return { matches: effort.matches - lapped.matches, milliseconds: effort.milliseconds - lapped.milliseconds };
  }
}

export function describeDuration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
