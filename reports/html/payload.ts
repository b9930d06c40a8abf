import type { Dashboard, MatchDetail, MatchLine } from '../../analysis/dashboard/data.ts';
import type { TurnFrame } from '../../batch/match/trace.ts';
import type { Frame } from '../../sim/core/frame.ts';
import type { Chart, TableBlock } from '../blocks.ts';

// What a page carries for its script. Each block is packed apart, and unpacked only when it is needed.

export interface Payload {
  dashboard?: Omit<Dashboard, 'details'>;
  /** The matches with a block of their own. */
  replays: { line: MatchLine; why: string; poster?: Frame }[];
  /** By the number in each one's `data-view` or `data-table`. */
  charts: Chart[];
  tables: TableBlock[];
}

export interface Replay {
  detail: MatchDetail;
  /** One frame in this many is here. */
  stride: number;
  frames: TurnFrame[];
}

/** A frame's layers that are packed only when they differ from the frame before. `same` names those that do not. */
export const LAYERS = ['terrains', 'terrain', 'territory'] as const;

export interface PackedReplay extends Replay {
  frames: (TurnFrame & { same: (typeof LAYERS)[number][] })[];
}

export const BLOCKS = { payload: 'payload', details: 'details', replay: (matchId: number) => `replay-${matchId}` };
