import { STAGE_EVENT } from '../../sim/core/game.ts';
import type { MatchRecord, TurnRows } from './record.ts';

/** Keeps each seat's last row at or before every multiple of `every` and every stage's end, and its last of all. */
export function thinRows({ rows: { turn, seat, metrics }, events }: MatchRecord, every: number): TurnRows {
  const stageEnds = events.flatMap((event) => (event.kind === STAGE_EVENT ? [event.turn] : [])).sort((a, b) => a - b);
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
