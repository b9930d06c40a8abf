import type { Comparison } from '../../analysis/compare/results.ts';
import type { Dashboard, MatchLine, Story } from '../../analysis/dashboard/data.ts';
import type { TuneResult } from '../../analysis/tune/results.ts';
import type { Still } from '../../batch/replay/frames.ts';
import type { Frame } from '../../sim/core/frame.ts';

// What a page carries for its script. Each block is packed apart, and unpacked only when it is needed.

export interface Payload {
  dashboard?: Omit<Dashboard, 'stories'>;
  /** The matches with a block of their own. */
  replays: { line: MatchLine; why: string; poster?: Frame }[];
  comparison?: Comparison;
  tune?: TuneResult;
}

export interface Film {
  story: Story;
  /** One frame in this many is here. */
  stride: number;
  stills: Still[];
}

/** A frame's layers that are packed only when they differ from the frame before. `same` names those that do not. */
export const LAYERS = ['terrains', 'terrain', 'territory'] as const;

export interface PackedFilm extends Film {
  stills: (Still & { same: (typeof LAYERS)[number][] })[];
}

export const BLOCKS = { payload: 'payload', stories: 'stories', film: (matchId: number) => `film-${matchId}` };
