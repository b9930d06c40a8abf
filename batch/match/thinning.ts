import type { TurnRows } from './record.ts';

/** Keeps each seat's last row at or before every multiple of `every`, and its last of all. */
export function thinRows({ turn, seat, metrics }: TurnRows, every: number): TurnRows {
  const kept: number[] = [];
  const laterStretch: number[] = [];
  for (let row = turn.length - 1; row >= 0; row--) {
    const stretch = Math.ceil(turn[row] / every);
    if (laterStretch[seat[row]] !== stretch) kept.push(row);
    laterStretch[seat[row]] = stretch;
  }
  kept.reverse();
  const thin = (values: number[]): number[] => kept.map((row) => values[row]);
  return {
    turn: thin(turn),
    seat: thin(seat),
    metrics: new Map([...metrics].map(([name, values]) => [name, thin(values)])),
  };
}
