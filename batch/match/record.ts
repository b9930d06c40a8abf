import { type GameEvent, STAGE_EVENT } from '../../sim/core/game.ts';
import type { Seat } from '../../sim/core/rules.ts';

/** One row per recorded turn and seat, in order. NaN is a missing value. */
export interface TurnRows {
  turn: number[];
  seat: Seat[];
  metrics: Map<string, Float64Array | number[]>;
}

export type RecordedEvent = GameEvent & { readonly turn: number };

/** All that one match produced. */
export interface MatchRecord {
  turns: number;
  capped: boolean;
  reason: string;
  /** In ascending order. */
  winners: Seat[];
  /** The match's own metrics and labels. */
  readings: Map<string, number | string>;
  rows: TurnRows;
  /** By seat, the last value of each label that the game recorded. */
  labels: Map<string, string>[];
  events: RecordedEvent[];
  /** Set if search could not tell its actions apart. That is no part of the game, or of the digest. */
  isSearchBlind?: true;
}

/** The metric that is stored, as 1, for a match whose search was blind. */
export const BLIND_SEARCH_METRIC = 'blind_search';

/** What happened in a match, turn by turn. */
export type Timeline = Pick<MatchRecord, 'rows' | 'events'>;

/** Keeps each seat's last row at or before every multiple of `every` and every stage's end, and its last of all. */
export function thinRows({ rows: { turn, seat, metrics }, events }: MatchRecord, every: number): TurnRows {
  const stageEnds = events.filter(({ kind }) => kind === STAGE_EVENT).map((event) => event.turn);
  stageEnds.sort((a, b) => a - b);
  const kept: number[] = [];
  const laterStretch: number[] = [];
  for (let row = turn.length - 1; row >= 0; row--) {
    while (stageEnds.length > 0 && stageEnds[stageEnds.length - 1] >= turn[row]) stageEnds.pop();
    const stretch = Math.ceil(turn[row] / every) + stageEnds.length;
    if (laterStretch[seat[row]] !== stretch) kept.push(row);
    laterStretch[seat[row]] = stretch;
  }
  kept.reverse();
  const thin = (values: ArrayLike<number>): number[] => kept.map((row) => values[row]);
  return {
    turn: thin(turn),
    seat: thin(seat),
    metrics: new Map([...metrics].map(([name, values]) => [name, thin(values)])),
  };
}
