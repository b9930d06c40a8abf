import type { Random } from '../../sim/core/random.ts';
import type { Point, Space } from './space.ts';

const STEPS_PER_KNOB = 150;
/** A step's greatest size, as a share of the axis. */
const STRIDES = [0.01, 0.03, 0.1, 0.3];

/** A Latin hypercube: points that between them cover every part of every axis. */
export function scatter(space: Space, count: number, random: Random): Point[] {
  const slices = space.axes.map(() =>
    Array.from({ length: count }, (_, slice) => ({ slice, order: random.float() })).sort((a, b) => a.order - b.order),
  );
  return Array.from({ length: count }, (_, index) =>
    space.pointAt(slices.map((shuffled) => (shuffled[index].slice + random.float()) / count)),
  );
}

/** Moves a few knobs, or puts them back where they were before tuning. */
function nudge(space: Space, point: Point, random: Random): Point {
  const stride = STRIDES[random.int(STRIDES.length)];
  const chosen = random.int(point.length);
  return point.map((position, axis) => {
    if (axis !== chosen && random.int(point.length) > 0) return position;
    if (random.int(8) === 0) return space.start[axis];
    const last = space.axes[axis].values.length - 1;
    const step = (1 + random.int(Math.ceil(stride * last))) * (random.int(2) === 0 ? -1 : 1);
    return Math.min(last, Math.max(0, position + step));
  });
}

/** The best point that the game accepts, found by climbing from the best of `starts`. It plays no games. */
export function climb(
  space: Space,
  starts: readonly Point[],
  score: (point: Point) => number,
  random: Random,
): Point | undefined {
  let best: Point | undefined;
  let bestScore = -Infinity;
  const consider = (point: Point): void => {
    const own = score(point);
    if (own > bestScore && space.allows(point)) [best, bestScore] = [point, own];
  };
  starts.forEach(consider);
  for (let step = 0; best && step < STEPS_PER_KNOB * space.axes.length; step++) consider(nudge(space, best, random));
  return best;
}
