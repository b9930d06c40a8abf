import type { Interval } from './intervals.ts';

// The interval of a difference or a ratio, recovered from the intervals of its two parts (Zou and Donner's MOVER).
// For means that is the paired t interval and Fieller's; for shares, Newcombe's.

/** A value and its interval. */
export interface Part {
  value: number;
  interval: Interval;
}

type Direction = -1 | 1;

const MOST_DOUBLINGS = 80;
const HALVINGS = 60;

function reachOf({ value, interval }: Part, direction: Direction): number {
  return Math.abs((interval[direction < 0 ? 0 : 1] ?? Infinity) - value);
}

/** One end of the interval of `a - weight * b`. */
function endOf(a: Part, b: Part, weight: number, correlation: number, direction: Direction): number {
  const ofA = reachOf(a, direction);
  const ofB = weight * reachOf(b, (weight < 0 ? direction : -direction) as Direction);
  if (!Number.isFinite(ofA + ofB)) return direction * Infinity;
  return a.value - weight * b.value + direction * Math.sqrt((ofA - ofB) ** 2 + 2 * (1 - correlation) * ofA * ofB);
}

const known = (end: number): number | null => (Number.isFinite(end) ? end : null);

export function differenceInterval(a: Part, b: Part, correlation: number): Interval {
  return [known(endOf(a, b, 1, correlation, -1)), known(endOf(a, b, 1, correlation, 1))];
}

/** The interval of `(a - b) / |b|`: each change for which the interval of `a - (1 ± change) * b` holds zero. */
export function relativeInterval(a: Part, b: Part, correlation: number): Interval {
  const value = (a.value - b.value) / Math.abs(b.value);
  const end = (direction: Direction): number | null => {
    const isPlausible = (distance: number): boolean =>
      direction * endOf(a, b, 1 + Math.sign(b.value) * (value + direction * distance), correlation, direction) >= 0;
    let [inside, outside] = [0, 1e-6];
    for (let doublings = 0; isPlausible(outside); doublings++) {
      if (doublings === MOST_DOUBLINGS) return null;
      [inside, outside] = [outside, outside * 2];
    }
    for (let halvings = 0; halvings < HALVINGS; halvings++) {
      const middle = (inside + outside) / 2;
      if (isPlausible(middle)) inside = middle;
      else outside = middle;
    }
    return value + direction * inside;
  };
  // A divisor that may be zero allows any ratio.
  return reachOf(b, b.value > 0 ? -1 : 1) >= Math.abs(b.value) ? [null, null] : [end(-1), end(1)];
}
