import { type Fixed, ONE, toFixed } from '../core/fixed.ts';

export const MISS = -1;

export function length(x: Fixed, y: Fixed): Fixed {
  return Math.sqrt(x * x + y * y) | 0;
}

export function isWithin(x: Fixed, y: Fixed, reach: Fixed): boolean {
  return x * x + y * y <= reach * reach;
}

/** One coordinate of a vector of length `from`, once the vector has length `to`. */
export function resized(coordinate: Fixed, from: Fixed, to: Fixed): Fixed {
  return from === 0 ? 0 : ((coordinate * to) / from) | 0;
}

/** By its series, because the engines' own cosines differ in their last bits. */
export function cosine(degrees: number): Fixed {
  const radians = ((Math.abs(degrees) % 360) * Math.PI) / 180;
  let term = 1;
  let sum = 1;
  for (let power = 2; power <= 24; power += 2) {
    term *= -(radians * radians) / (power * (power - 1));
    sum += term;
  }
  return toFixed(sum);
}

export function sine(degrees: number): Fixed {
  return cosine(degrees - 90);
}

/**
 * How far a point that moves by (stepX, stepY) goes before it touches a circle at (x, y) from its start, or MISS.
 * The whole path is tested, so nothing is fast enough to pass through.
 */
export function sweep(stepX: Fixed, stepY: Fixed, x: Fixed, y: Fixed, radius: Fixed): Fixed {
  if (Math.abs(x) > Math.abs(stepX) + radius || Math.abs(y) > Math.abs(stepY) + radius) return MISS;
  if (isWithin(x, y, radius)) return 0;
  const ahead = x * stepX + y * stepY;
  if (ahead <= 0) return MISS;
  const step = Math.sqrt(stepX * stepX + stepY * stepY);
  const aside = (x * stepY - y * stepX) / step;
  if (Math.abs(aside) > radius) return MISS;
  const entry = ahead / step - Math.sqrt(radius * radius - aside * aside);
  return entry <= step ? entry | 0 : MISS;
}

/** Whether (x, y) lies within the angle whose cosine is `least`, to either side of the aim. */
export function isInCone(aimX: Fixed, aimY: Fixed, x: Fixed, y: Fixed, least: Fixed): boolean {
  return (x * aimX + y * aimY) * ONE >= least * length(x, y) * length(aimX, aimY);
}
