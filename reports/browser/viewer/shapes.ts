import type { Mark, Piece } from '../../../sim/core/frame.ts';
import { type Point, polygon } from './layout.ts';

export function outline(corners: readonly Point[]): string {
  return `M${corners.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join('L')}Z`;
}

const CIRCLE = 'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0 -2 0Z';

/** SVG paths of about radius 1, which the board and its legend both draw. */
export const SHAPES: Readonly<Record<Piece['shape'] | Mark['shape'], string>> = {
  circle: CIRCLE,
  square: 'M-.65 -.9h1.3q.25 0 .25 .25v1.3q0 .25 -.25 .25h-1.3q-.25 0 -.25 -.25v-1.3q0 -.25 .25 -.25Z',
  triangle: outline(polygon(3, () => 1.3).map(([x, y]) => [x, y + 0.15])),
  diamond: outline(polygon(4, () => 1.2)),
  star: outline(polygon(10, (corner) => (corner % 2 === 0 ? 1.3 : 0.72))),
  burst: outline(polygon(16, (corner) => (corner % 2 === 0 ? 1.2 : 0.62))),
  ring: CIRCLE,
  area: CIRCLE,
  line: 'M-1 1L1 -1',
};
