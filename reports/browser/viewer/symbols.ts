// How pieces and marks look, which the board and its key both draw.
import type { Frame, Mark, Piece } from '../../../sim/core/frame.ts';
import { color, seatColor } from '../theme.ts';
import { type Point, polygon } from './layout.ts';

export function outline(corners: readonly Point[]): string {
  return `M${corners.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join('L')}Z`;
}

const CIRCLE = 'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0 -2 0Z';

/** SVG paths of about radius 1. */
export const SHAPES: Readonly<Record<Piece['shape'] | Mark['shape'], string>> = {
  circle: CIRCLE,
  square: 'M-.65 -.9h1.3q.25 0 .25 .25v1.3q0 .25 -.25 .25h-1.3q-.25 0 -.25 -.25v-1.3q0 -.25 .25 -.25Z',
  triangle: outline(polygon(3, () => 1.3).map(([x, y]) => [x, y + 0.15])),
  diamond: outline(polygon(4, () => 1.2)),
  star: outline(polygon(10, (corner) => (corner % 2 === 0 ? 1.3 : 0.72))),
  burst: outline(polygon(16, (corner) => (corner % 2 === 0 ? 1.2 : 0.62))),
  ring: CIRCLE,
  area: CIRCLE,
  line: 'M-1.4 1.4L1.4 -1.4',
};

/** Pieces stand on ground of any colour, so these do not follow the theme. */
export const INK = { halo: '#ffffff', shade: '#14171c', hurt: '#ffb020', healthy: '#ffffff' };
const BURST_COLORS = ['#ffd23f', '#ff8c42', '#ffffff', '#7ee0d0', '#e0a3ff'];
const NEUTRAL_COLORS = ['#7a3fd1', '#b07a00', '#0a8f9c', '#4a4f5a', '#c2408f', '#5c8a12', '#8a5a3c'];
/** In pixels. */
const DASHES = [[], [6, 5], [0.5, 4.5], [10, 4, 0.5, 4], [2.5, 7], [14, 5]];

export type Owner = 'seat' | NonNullable<Piece['side']> | 'neutral';

export const ownerOf = ({ seat, side }: Piece | Mark): Owner => (seat === undefined ? (side ?? 'neutral') : 'seat');

export function colorOf({ seat, side }: Piece | Mark): string {
  return seat === undefined ? color(side ?? 'environment') : seatColor(seat);
}

/** An enemy's rim is dark, so that colour is not the only sign of it. */
export const rimOf = (piece: Piece): string => (ownerOf(piece) === 'enemy' ? INK.shade : INK.halo);

export type MarkStyle = (mark: Mark) => { color: string; dash: number[] };

/** Tells apart the marks of one shape and owner, by name: by their dashes, and by colour where that shows no owner. */
export function markStyleOf(frames: readonly Frame[]): MarkStyle {
  const familyOf = (mark: Mark): string => (mark.shape === 'burst' ? 'burst' : `${mark.shape} ${ownerOf(mark)}`);
  const families = new Map<string, Map<string, number>>();
  for (const mark of frames.flatMap(({ marks = [] }) => marks)) {
    const names = families.get(familyOf(mark)) ?? new Map<string, number>();
    families.set(familyOf(mark), names.set(mark.name, names.get(mark.name) ?? names.size));
  }
  return (mark) => {
    const index = families.get(familyOf(mark))?.get(mark.name) ?? 0;
    if (mark.shape === 'burst') return { color: BURST_COLORS[index % BURST_COLORS.length], dash: [] };
    const isNeutral = ownerOf(mark) === 'neutral';
    return {
      color: isNeutral ? NEUTRAL_COLORS[index % NEUTRAL_COLORS.length] : colorOf(mark),
      dash: DASHES[index % DASHES.length],
    };
  };
}
