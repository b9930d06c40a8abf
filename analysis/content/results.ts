import type { Interval } from '../statistics/intervals.ts';

// These are part of what `--json` prints. Fields are only ever added.

export type Lean = 'strong' | 'weak' | null;

/** One name of one kind of event, such as a card that is drawn. */
export interface ContentRow {
  kind: string;
  name: string;
  /** How many seats had it, over all the games, and their share of all seats. */
  seats: number;
  pick_rate: number;
  /** The mean points of those seats. */
  win_rate: number | null;
  /** The points gained by having it, other things equal, shrunk toward 0. Null when the games cannot tell. */
  lift: number | null;
  unshrunk_lift: number | null;
  /** The 95% interval of the lift before shrinking, widened to hold `lift` and any ending of the capped games. */
  interval: Interval;
  /** Set when the lift is beyond luck, allowing for the number of names. */
  lean: Lean;
  /** Without a lean: about how many games in all would show a lift of this size, or else rule out one of 5 points. */
  games_needed?: number;
  /** The median turn on which a seat first had it. */
  first_turn: number | null;
  /** Why it has no lift. */
  note?: string;
}

export interface ContentPair {
  kind: string;
  names: [string, string];
  /** How many sides had both. */
  seats: number;
  /** The points gained by having both, beyond the sum of their lifts. */
  synergy: number;
  interval: Interval;
  lean: Lean;
}

declare module '../results.ts' {
  interface BatchResult extends Partial<ContentTable> {
    /** Set when the table rests on a sample: the games in that. */
    content_sample?: number;
  }
}

export interface ContentTable {
  /** Kind by kind, from the highest lift to the lowest. */
  content: ContentRow[];
  /** What a reader must know to trust the table, in sentences. */
  content_notes: string[];
}

/** What `autoplay content` gives. */
export interface ContentResult extends ContentTable {
  batch: string;
  /** The games that were read. */
  games: number;
  /** With `pairs`, the pairs that stand out most. */
  pairs: ContentPair[];
  /** The path of the HTML report, if one was written. */
  report?: string;
}
